/** Mistakes that only a file can have, because the API server refuses them before it asks a webhook. */
import { groupOfApiVersion } from '../kinds/define.js'
import { ingressKind } from '../kinds/ingress/index.js'
import { DecodeError } from '../kinds/schema.js'
import { serviceKind } from '../kinds/service.js'
import type { Catalogue } from '../model/catalogue.js'
import { apiVersionOf, versionsOf, type ResourceKind, type ReviewedKind } from '../model/kind.js'
import { isMapping } from '../util/collections.js'
import { fieldPath } from '../util/field.js'
import { quote } from '../util/text.js'
import { UNRENDERED } from './templates.js'

const RETIRED_INGRESS_VERSIONS = new Set(['extensions/v1beta1', 'networking.k8s.io/v1beta1'])
const HOW_TO_UPGRADE =
  'Use networking.k8s.io/v1: give each path a pathType, write backends as service.name and service.port, ' +
  'and rename spec.backend to spec.defaultBackend.'
const RETIRED_FIELDS = new Map([
  ['serviceName', 'service.name'],
  ['servicePort', 'service.port.number or service.port.name'],
])

/** A custom resource's group has a dot, and those below k8s.io are reserved. */
function isBuiltIn(apiVersion: string): boolean {
  const [group = ''] = apiVersion.toLowerCase().split('/')
  return !group.includes('.') || group.endsWith('.k8s.io') || group.includes('{{')
}

/** The reviewed kinds whose name this is, however it is mangled. */
export function reviewedKindsLike(kind: unknown, { reviewedKinds }: Catalogue): ReviewedKind[] {
  if (typeof kind !== 'string') return []
  const letters = kind.normalize('NFKC').replace(/\P{L}/gu, '').toLowerCase()
  return reviewedKinds.filter(candidate => candidate.kind.toLowerCase() === letters)
}

/** What is wrong with the type of an object that is meant as one of a reviewed kind. */
export function typeMistake(
  apiVersion: string,
  kind: string,
  catalogue: Catalogue,
): { field: string; cause: string } | undefined {
  const similar = reviewedKindsLike(kind, catalogue)
  const group = groupOfApiVersion(apiVersion)
  const meant = similar.find(candidate => candidate.group === group) ?? (isBuiltIn(apiVersion) ? similar[0] : undefined)
  if (!meant) return undefined
  if (kind !== meant.kind) return { field: 'kind', cause: `there is no kind ${quote(kind)}; write ${meant.kind}` }
  if (versionsOf(meant).some(version => apiVersion === apiVersionOf({ group: meant.group, version }))) return undefined
  const field = 'apiVersion'
  if (apiVersion.includes('{{')) return { field, cause: UNRENDERED }
  if (meant === ingressKind && RETIRED_INGRESS_VERSIONS.has(apiVersion))
    return { field, cause: `${apiVersion} Ingresses were removed in Kubernetes 1.22. ${HOW_TO_UPGRADE}` }
  const namesakes = group === meant.group ? [] : similar.filter(({ isAlwaysQualified }) => isAlwaysQualified)
  const choices = [meant, ...namesakes].map(apiVersionOf).join(' or ')
  return { field, cause: `there is no ${kind} in apiVersion ${quote(apiVersion)}; write ${choices}` }
}

function refuseTemplate(value: unknown, steps: readonly (string | number)[]): void {
  if (typeof value === 'string' && value.includes('{{')) throw new DecodeError(fieldPath(steps), UNRENDERED)
}

function checkSpec(value: unknown, steps: readonly (string | number)[]): void {
  refuseTemplate(value, steps)
  if (Array.isArray(value)) for (const [index, item] of value.entries()) checkSpec(item, [...steps, index])
  if (!isMapping(value)) return
  for (const [key, item] of Object.entries(value)) {
    const successor = /backend$/i.test(String(steps.at(-1))) && RETIRED_FIELDS.get(key)
    if (successor) throw new DecodeError(fieldPath([...steps, key]), `is a v1beta1 field; in v1 write ${successor}`)
    // Braces are legal in a path.
    if (key !== 'path') checkSpec(item, [...steps, key])
  }
}

/** Throws a DecodeError for a template where none can be meant, and for the fields of a v1beta1 Ingress. */
export function refuseFieldMistakes(kind: ResourceKind, { metadata, spec }: Record<string, unknown>): void {
  const meta = isMapping(metadata) ? metadata : {}
  for (const key of ['name', 'generateName', 'namespace']) refuseTemplate(meta[key], ['metadata', key])
  if (kind === ingressKind) {
    const key = 'kubernetes.io/ingress.class'
    if (isMapping(meta.annotations)) refuseTemplate(meta.annotations[key], ['metadata', 'annotations', key])
    if (isMapping(spec) && spec.backend)
      throw new DecodeError('spec.backend', 'is a v1beta1 field; in v1 write spec.defaultBackend')
  }
  // A custom resource may well hold templates of its own.
  if (kind === ingressKind || kind === serviceKind) checkSpec(spec, ['spec'])
}
