import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Locate } from '../input/documents.js'
import { Unbuildable } from './declaration.js'
import { isFolderIn } from './declared-files.js'
import type { Repository } from './repository.js'
import type { KustomizationSource, Mapping } from './sources.js'

export function componentsIn(
  repository: Repository,
  folder: string,
  {
    components,
    ignoreMissingComponents,
  }: { components: string[]; ignoreMissingComponents?: boolean | null | undefined },
): string[] {
  const wanted = components.filter(path => !ignoreMissingComponents || existsSync(join(folder, path)))
  if (wanted.every(path => !path.startsWith('/') && isFolderIn(repository, join(folder, path)))) return wanted
  throw new Unbuildable('A declaration adds a kustomize component that is not in this checkout. Correct its path.')
}

/** A folder with the fields that a deploy tool lays over it. Empty fields are left out. */
export function overlaid(folder: string, all: Mapping, locate: Locate): KustomizationSource {
  const set = Object.entries(all).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : Boolean(value)))
  return {
    type: 'kustomization',
    folder,
    overlay: set.length > 0 ? { fields: Object.fromEntries(set), locate } : undefined,
  }
}
