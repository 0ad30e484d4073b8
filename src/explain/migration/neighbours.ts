import type { Finding } from '../../model/finding.js'
import type { Catalogue } from '../../model/catalogue.js'
import { isIngress } from '../../model/records.js'
import { concat, distinct, groupBy } from '../../util/collections.js'
import type { Pair } from './behaviour.js'
import { change, type Reason } from './reason.js'

/** The reasons that come from looking at many Ingresses together. */

export interface Charge {
  /** Of an Ingress. */
  readonly key: string
  readonly reason: Reason
}

/** A conflict counts against both parties, since the one that moves may be the one that wins. */
function findingCharges(findings: readonly Finding[], catalogue: Catalogue): Charge[] {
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

/** A host whose Ingresses would be parted, or for a GatewayClass a path whose Ingresses would meet. */
function balancerCharges(pairs: readonly Pair[]): Charge[] {
  const uses = concat(pairs, ({ before, after }) =>
    before.bound.ingress.paths.map(({ host, path, pathType }) => ({
      key: before.bound.ingress.key,
      subject: after ? host : host + (path || '/'),
      group: after ? `${before.balancer} ${host}` : `${String(pathType === 'Exact')} ${host}${path || '/'}`,
      balancer: (after ?? before).balancer,
      isParted: after !== undefined,
    })),
  )
  const mixed = [...groupBy(uses, ({ group }) => group).values()].filter(
    same => distinct(same.map(({ balancer }) => balancer)).length > 1,
  )
  return mixed.flat().map(({ key, subject, isParted }) => ({
    key,
    reason: isParted
      ? change(
          'split-host',
          'Ingresses that share a host get a load balancer each, and DNS can name only one.',
          [subject || 'any host'],
          'Put them in one group, or merge them into one Ingress.',
        )
      : change(
          'shared-path',
          'An Ingress on another load balancer has the same host and path. On one Gateway, only one route is served.',
          [subject],
          'Keep them on two Gateways.',
        ),
  }))
}

export function chargesOf(pairs: readonly Pair[], findings: readonly Finding[], catalogue: Catalogue): Charge[] {
  // Some controllers have a rule of their own for a parted host.
  const inConflict = new Set(concat(findings, ({ object, other }) => (isIngress(other) ? [object.key, other.key] : [])))
  return [...findingCharges(findings, catalogue), ...balancerCharges(pairs).filter(({ key }) => !inConflict.has(key))]
}
