import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { Fault } from '../../model/finding.js'
import type { RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress } from '../../toolkit/examples.js'
import { limitFor, matchesAny } from '../../toolkit/policy-scope.js'
import { namedClasses } from '../../toolkit/routing/classes.js'
import { NONE } from '../../util/collections.js'
import { listOf, quote } from '../../util/text.js'
import { servedByAll } from './reach.js'
import { ASK, GUARDRAIL } from './shared.js'

function faultsOf(set: RouteSet, classes: readonly { name: string; field: string }[], cluster: ClusterView): Fault[] {
  const { namespace, kind } = set.object
  const allowed = limitFor('allowedClasses', namespace, cluster)
  if (!allowed) return []
  return classes
    .filter(({ name }) => !matchesAny(allowed, name))
    .map(({ name, field }) => ({
      subject: name,
      reach: servedByAll(set, cluster),
      field,
      message: `The policy does not let namespace ${namespace} ${name ? `use class ${quote(name)}` : 'leave out the class'}.`,
      fix: `${allowed.length > 0 ? `Set ingressClassName to ${listOf(allowed, 'or')}` : `Remove the ${kind}`}, ${ASK}`,
    }))
}

export const classNotAllowed = defineRule({
  id: 'class-not-allowed',
  ...GUARDRAIL,
  summary: 'An Ingress, IngressRoute, HTTPProxy or VirtualServer uses a class that its namespace may not use.',
  why: 'The field and the class annotations all count. An Ingress without a class is refused too, as some controllers serve it.',
  examples: () => ({
    policy: { guardrails: [{ namespaces: ['shop'], allowedClasses: ['nginx'] }] },
    bad: [ingress('shop/site', { className: 'traefik' })],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  *ingress(bound, cluster) {
    if (!limitFor('allowedClasses', bound.ingress.namespace, cluster)) return
    // Without a cluster, the default class that a new Ingress would get is unknown.
    const known = namedClasses(bound, cluster).filter(({ name }) => name !== '' || cluster.knows('IngressClass'))
    yield* faultsOf(routesOfIngress(bound), known, cluster)
  },
  routes: (set, cluster) => (set.ingressClass ? faultsOf(set, [set.ingressClass], cluster) : NONE),
})
