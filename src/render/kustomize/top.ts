import { realpathSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import type { Locate } from '../../input/documents.js'
import { isFolder } from '../../input/files.js'
import { kustomizationOf, readKustomization, type Kustomization } from '../../input/kustomization.js'
import { isMapping } from '../../util/collections.js'
import type { KustomizationSource } from '../sources.js'
import { manifestsBelow } from './scan.js'

/** kustomize follows a symbolic link to a folder before it reads the `..` in the paths there. */
export function kustomizationAt(folder: string): Kustomization | undefined {
  if (!isFolder(folder)) return undefined
  const real = realpathSync.native(folder)
  return readKustomization(real === resolve(folder) ? folder : relative('.', real) || '.')
}

function madeUp(folder: string): Kustomization {
  const resources = manifestsBelow(folder).map(path => `./${relative(folder, path)}`)
  const locate: Locate = () => ({ file: folder, line: 1, column: 1, source: '' })
  return kustomizationOf({ folder, file: folder, fields: { resources }, locate })
}

function merged(own: unknown, laid: unknown): unknown {
  if (Array.isArray(own) && Array.isArray(laid)) return own.concat(laid)
  return isMapping(own) && isMapping(laid) ? { ...own, ...laid } : (laid ?? own)
}

/** Flux and Argo CD edit the kustomization itself: their prefix replaces its own, and their patches come last. */
function withOverlay(own: Kustomization, overlay: NonNullable<KustomizationSource['overlay']>): Kustomization {
  const fields = { ...own.fields }
  for (const [key, value] of Object.entries(overlay.fields)) fields[key] = merged(fields[key], value)
  const locate: Locate = steps => {
    const [key = '', next, ...rest] = steps
    const [mine, laid] = [own.fields[key], overlay.fields[key]]
    if (laid === undefined || laid === null) return own.locate(steps)
    if (next === undefined) return overlay.locate(steps)
    if (!Array.isArray(mine)) return isMapping(laid) && !(next in laid) ? own.locate(steps) : overlay.locate(steps)
    const index = Number(next) - mine.length
    return index < 0 ? own.locate(steps) : overlay.locate([key, `${index}`, ...rest])
  }
  return kustomizationOf({ folder: own.folder, file: own.file, fields, locate })
}

/** The kustomization that a build starts from. Undefined if there is no such folder. */
export function topKustomization({ folder, overlay }: KustomizationSource): Kustomization | undefined {
  if (!isFolder(folder)) return undefined
  const own = kustomizationAt(folder) ?? madeUp(folder)
  return overlay && !own.problem ? withOverlay(own, overlay) : own
}
