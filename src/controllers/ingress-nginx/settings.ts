import type { Ingress } from '../../model/resources.js'
import { isGoTrue } from '../../model/values.js'

export const ID = 'ingress-nginx'
export const PREFIX = 'nginx.ingress.kubernetes.io/'

export function isCanary({ annotations }: Ingress): boolean {
  return isGoTrue(annotations.get(`${PREFIX}canary`))
}

/** Whether this path turns every location of its host into a regular expression. */
export function forcesRegex({ annotations }: Ingress, path: string): boolean {
  const target = annotations.get(`${PREFIX}rewrite-target`)
  return isGoTrue(annotations.get(`${PREFIX}use-regex`)) || (Boolean(target) && target !== (path || '/'))
}
