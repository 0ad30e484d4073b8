import { annotationField } from '../../model/field.js'
import type { Ingress } from '../../model/resources.js'
import { isGoTrue } from '../../model/values.js'

export const ID = 'ingress-nginx'
export const PREFIX = 'nginx.ingress.kubernetes.io/'

/** The text of an annotation, trimmed as the controller does. An empty one counts as absent. */
export function setting({ annotations }: Ingress, name: string): string | undefined {
  const text = annotations.get(PREFIX + name)?.trim()
  return text === '' ? undefined : text
}

export function isOn({ annotations }: Ingress, name: string): boolean {
  return isGoTrue(annotations.get(PREFIX + name))
}

export function fieldOf(name: string): string {
  return annotationField(PREFIX + name)
}

export function isCanary(ingress: Ingress): boolean {
  return isOn(ingress, 'canary')
}

const CANARY_SETTINGS = [
  'canary-weight',
  'canary-by-header',
  'canary-by-header-value',
  'canary-by-header-pattern',
  'canary-by-cookie',
]

/** A canary's setting on an Ingress that lacks `canary`. An explicit "false" is how rollout tools park one. */
export function idleCanarySetting(ingress: Ingress): string | undefined {
  if (setting(ingress, 'canary')) return undefined
  return CANARY_SETTINGS.find(name => (setting(ingress, name) ?? '0') !== '0')
}

/** The order in which the controller reads Ingresses. The first to ask for something gets it. */
export function byAge(a: Ingress, b: Ingress): number {
  return a.createdAt - b.createdAt || (a.key > b.key ? -1 : Number(a.key < b.key))
}
