import { settingsKind } from '../../kinds/settings.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Protection, ProtectionType } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { contentOf, otherAnnotations } from '../../toolkit/hops/controls.js'
import { itemsAt, textAt, textsAt, valueAt } from '../../toolkit/hops/spec-values.js'
import { concat, mapDefined } from '../../util/collections.js'
import { OLD_PREFIX, PREFIX, setting } from './annotations.js'

export const trafficPolicyKind = settingsKind(
  'ngrok.k8s.ngrok.com/v1alpha1',
  'NgrokTrafficPolicy',
  'ngroktrafficpolicies',
)

const COVERAGE = { modelled: /^(traffic-policy|description|metadata|mapping-strategy)$/, tuning: /^pooling-enabled$/ }
const ACTIONS = new Map<string, ProtectionType>([
  ['basic-auth', 'basic-auth'],
  ['oauth', 'token-auth'],
  ['openid-connect', 'token-auth'],
  ['jwt-validation', 'token-auth'],
  ['rate-limit', 'rate-limit'],
  ['owasp-crs-request', 'waf'],
])

/** Only those of the rules without a condition, which every request meets. */
function protectionsOf(policy: unknown, field: string): Protection[] {
  const rules = concat(['on_tcp_connect', 'on_http_request', 'inbound'], phase => itemsAt(policy, phase))
  const actions = concat(rules, rule => (itemsAt(rule, 'expressions').length > 0 ? [] : itemsAt(rule, 'actions')))
  return concat(actions, (action): Protection[] => {
    const name = textAt(action, 'type')
    const [type, reason] = [ACTIONS.get(name), { because: `its traffic policy has ${name}`, field }]
    if (valueAt(action, 'config.enforce') === false) return []
    if (name !== 'restrict-ips') return type ? [{ type, ...reason }] : []
    return mapDefined(['allow', 'deny'] as const, list => {
      const ranges = textsAt(action, `config.${list}`)
      return ranges.length > 0 ? { type: `${list}-list`, ranges, ...reason } : undefined
    })
  })
}

export function controls({ ingress }: BoundIngress, route: Route, _arrival: Arrival, cluster: ClusterView): Controls {
  const { text, field } = setting(ingress, 'traffic-policy')
  const backend = ingress.paths.find(path => path.field === route.field)?.backend
  const names = mapDefined([text?.trim(), backend?.type === 'resource' ? backend.name : ''], name => name || undefined)
  const policies = names.map(
    name => valueAt(cluster.find(trafficPolicyKind, ingress.namespace, name)?.content, 'spec.policy') ?? name,
  )
  return {
    protections: concat(policies, policy => protectionsOf(policy, field)),
    limits: {},
    unmodelled: [
      ...policies.map(policy => ({ what: 'its NgrokTrafficPolicy', content: contentOf(policy), mayDecide: true })),
      ...otherAnnotations(ingress, [PREFIX, OLD_PREFIX], COVERAGE),
    ],
  }
}
