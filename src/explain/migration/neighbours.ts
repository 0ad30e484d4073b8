import type { Finding } from '../../model/finding.js'
import type { Catalogue } from '../../model/catalogue.js'
import { isIngress } from '../../model/records.js'
import { concat, distinct, groupBy } from '../../util/collections.js'
import type { Behaviour } from './behaviour.js'
import { change, type Reason } from './reason.js'

/** The reasons that come from looking at many Ingresses together. */

export interface Charge {
  /** Of an Ingress. */
  readonly key: string
  readonly reason: Reason
}

/** A conflict counts against both parties, since the one that moves may be the one that wins. */
export function findingCharges(findings: readonly Finding[], catalogue: Catalogue): Charge[] {
  return concat(findings, ({ rule, object, other, message, fix }) => {
    const { summary = rule, impact } = catalogue.ruleById.get(rule) ?? {}
    const reason = {
      ...change(rule, summary, [`${object.key}: ${message}`], fix),
      protection: impact === 'unprotected',
      rule,
    }
    return [object, other].filter(isIngress).map(({ key }) => ({ key, reason }))
  })
}

/** No rule can say so of a GatewayClass, as there are no routes yet. */
export function sharedPathCharges(all: readonly Behaviour[]): Charge[] {
  const uses = concat(all, ({ bound: { ingress }, balancer }) =>
    ingress.paths.map(({ host, path, pathType }) => ({
      key: ingress.key,
      url: host + (path || '/'),
      isExact: pathType === 'Exact',
      balancer,
    })),
  )
  const problem =
    'An Ingress on another load balancer has the same host and path. On one Gateway, only one route is served.'
  return [...groupBy(uses, ({ url, isExact }) => `${String(isExact)} ${url}`).values()]
    .filter(same => distinct(same.map(({ balancer }) => balancer)).length > 1)
    .flat()
    .map(({ key, url }) => ({ key, reason: change('shared-path', problem, [url], 'Keep them on two Gateways.') }))
}
