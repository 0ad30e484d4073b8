/** What `generators` and `transformers` list: settings for kustomize's own plugins, or for programs. */
import { referencesAt, textAt, type Reference } from '../../input/kustomization.js'
import type { Settings } from './documents.js'

const PATH_FIELDS = ['path', 'paths.*', 'replacements.*.path', 'targetFilePath', 'files.*', 'envs.*', 'env']
const FUNCTION_ANNOTATION = /config\.(kubernetes|k8s)\.io\/function/

/** Whether kustomize does the work itself, without running a program. */
export function isBuiltIn({ fields }: Settings): boolean {
  return (
    textAt(fields, 'apiVersion') === 'builtin' &&
    textAt(fields, 'kind') !== 'HelmChartInflationGenerator' &&
    !FUNCTION_ANNOTATION.test(JSON.stringify(fields))
  )
}

export function filesOfPlugin({ folder, fields }: Settings): Reference[] {
  return referencesAt(folder, fields, 'setting', PATH_FIELDS)
}
