import { isAbsolute, relative, sep } from 'node:path'

/** Whether a path is the folder, or lies below it. Links are not followed. */
export function isInFolder(folder: string, path: string): boolean {
  const steps = relative(folder, path)
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps)
}
