import { join, relative } from 'node:path'
import { readDocuments } from '../../src/input/documents.js'
import type { Declared, Deployed, Deployer } from '../../src/render/deployer.js'
import { Repository } from '../../src/render/repository.js'
import type { Mapping } from '../../src/render/sources.js'
import { isMapping } from '../../src/util/collections.js'
import { folderWith } from './folder.js'

export const HERE = 'https://git.example.com/team/deploy.git'
export const ELSEWHERE = 'https://git.example.com/team/other.git'

export function deployed(kind: string, name: string, fields: Mapping, namespace = 'ops'): Deployed {
  const [document] = readDocuments('app.yaml', JSON.stringify({ kind, metadata: { name }, ...fields }, null, 1))
  if (!document || 'error' in document || !isMapping(document.value)) throw new Error('not an object')
  return { kind, name, namespace, group: '', value: document.value, locate: document.locate }
}

/** A checkout of HERE with these files, and the deployers that read objects in it. */
export function checkout(deployers: readonly Deployer[], files: Record<string, string>) {
  const root = relative('.', folderWith(files))
  const repository = new Repository(root, [HERE], [])
  return {
    at: (path: string): string => join(root, path),
    read(object: Deployed, others: readonly Deployed[] = []): Declared {
      const find = (kind: string, namespace: string, name: string): Deployed | undefined =>
        others.find(other => other.kind === kind && other.namespace === namespace && other.name === name)
      const deployer = deployers.find(({ kind }) => kind === object.kind)
      if (!deployer) throw new Error(`no deployer reads ${object.kind}`)
      return deployer.read(object, { repository, find })
    },
  }
}
