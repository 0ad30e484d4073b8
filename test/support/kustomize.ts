import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { stringify } from 'yaml'
import { buildKustomization } from '../../src/render/kustomize/build.js'
import { Repository } from '../../src/render/repository.js'
import { Workspace } from '../../src/render/workspace.js'
import { folderWith } from './folder.js'
import { findTool } from './tools.js'

export const yaml = (...documents) => documents.map(value => stringify(value, { lineWidth: 0 })).join('---\n')
export const kustomization = (fields, files = {}) => ({ 'kustomization.yaml': yaml(fields), ...files })
export const component = (fields, files = {}) =>
  kustomization({ apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', ...fields }, files)

export const service = (name, spec = { ports: [{ port: 80 }] }) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec,
})
export const ingress = (name, spec = {}, metadata = {}) => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name, ...metadata },
  spec,
})

/** A repository with a file beside it. Its paths are relative, as the user's are, and hold a space. */
export function checkout(t, files, { tools = ['kustomize', 'helm'], offline = true, timeoutSeconds = 120 } = {}) {
  const root = relative('.', join(folderWith({ 'my repo': files, 'other.yaml': yaml(service('other')) }), 'my repo'))
  const workspace = new Workspace(new Repository(root, [], []), { offline, timeoutSeconds })
  workspace.findTool = name => (tools.includes(name) ? findTool(name) : undefined)
  t.teardown(() => workspace.close())
  const short = text => text.replaceAll(`${root}/`, '')
  const build = (folder, overlay = undefined) =>
    buildKustomization({ type: 'kustomization', folder: join(root, folder), overlay }, workspace)
  return {
    root,
    workspace,
    short,
    build,
    /** The names that were built, and each path that was left out with its reason. */
    async outcome(folder) {
      const { objects, omissions } = await build(folder)
      return {
        names: objects.map(({ value }) => value.metadata.name).sort(),
        left: Object.fromEntries(omissions.map(({ path, reason }) => [short(path), reason])),
      }
    },
    contents: () =>
      readdirSync(root, { recursive: true, withFileTypes: true }).map(entry => {
        const path = join(entry.parentPath, entry.name)
        return [path, entry.isFile() && readFileSync(path, 'latin1')]
      }),
  }
}
