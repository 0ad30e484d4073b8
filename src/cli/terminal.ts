import { inert } from './formats/escape.js'

/** NO_COLOR outranks FORCE_COLOR, which outranks what the output is. */
export function wantsColour(isTerminal: boolean, { NO_COLOR, FORCE_COLOR, TERM }: NodeJS.ProcessEnv): boolean {
  if (NO_COLOR) return false
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false'
  return isTerminal && TERM !== 'dumb'
}

let showsProgress = false

/** One line on a terminal that each call replaces. An empty text removes it. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || process.env['TERM'] === 'dumb' || (!text && !showsProgress)) return
  process.stderr.write(`\r\u001b[K${text}`)
  showsProgress = text !== ''
}

/** A line for standard error. File names and causes quote users' text. */
export function complain(line: string): void {
  showProgress('')
  process.stderr.write(`${inert(line)}\n`)
}
