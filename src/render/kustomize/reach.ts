import { existsSync } from 'node:fs'
import type { Kustomization } from '../../input/kustomization.js'
import type { KustomizationSource } from '../sources.js'
import { documentsOf } from './documents.js'
import { filesOfPlugin } from './built-in.js'
import { kustomizationAt, topKustomization } from './top.js'

function readByPlugins(kustomization: Kustomization): string[] {
  return ['generators.*', 'transformers.*']
    .flatMap(pattern => documentsOf(kustomization, pattern))
    .flatMap(({ value, locate }) => filesOfPlugin({ folder: kustomization.folder, fields: value, locate }))
    .map(({ path }) => path)
}

/** Every local file and folder that a build reads, at any depth, without the source's own folder. No tool is run. */
export function reachedBy(source: KustomizationSource): string[] {
  const reached = new Set<string>()
  const visit = (kustomization: Kustomization | undefined): void => {
    if (!kustomization || reached.has(kustomization.file)) return
    const { file, folder, resources, patches, otherFiles } = kustomization
    reached.add(file).add(folder)
    for (const path of [...resources, ...patches, ...otherFiles, ...readByPlugins(kustomization)]) {
      if (!existsSync(path)) continue
      visit(kustomizationAt(path))
      reached.add(path)
    }
  }
  visit(topKustomization(source))
  reached.delete(source.folder)
  return [...reached]
}
