/** What `generators` and `transformers` list: settings for kustomize's own plugins, or for programs. */
import { referencesAt, textAt, type Reference } from '../../input/kustomization.js'
import type { Settings } from './documents.js'

const PATH_FIELDS = ['path', 'paths.*', 'replacements.*.path', 'targetFilePath', 'files.*', 'envs.*', 'env']
const FUNCTION_ANNOTATION = /config\.(kubernetes|k8s)\.io\/function/

/** Whether kustomize does the work itself, without running a program. */
export function isBuiltIn({ fields }: Settings): boolean {
  const kind = textAt(fields, 'kind') ?? ''
  return (
    textAt(fields, 'apiVersion') === 'builtin' &&
    // kustomize unpacks a list, and the paths in its items would go unchecked.
    !kind.endsWith('List') &&
    kind !== 'HelmChartInflationGenerator' &&
    !FUNCTION_ANNOTATION.test(JSON.stringify(fields))
  )
}

export function filesOfPlugin({ folder, fields }: Settings): Reference[] {
  return referencesAt(folder, fields, 'setting', PATH_FIELDS)
}
