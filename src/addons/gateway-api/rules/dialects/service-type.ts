import type { Fault } from '../../../../model/finding.js'
import type { Service } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { service } from '../../../../toolkit/examples.js'
import { concat, mapDefined } from '../../../../util/collections.js'
import { route } from '../../examples.js'
import { externalNameRefusal, isResolved } from '../../external-name.js'
import type { Implementation } from '../../implementations.js'
import { isService, type GatewayRoute } from '../../records.js'
import { configurationsByTarget, getsInstanceTargets } from '../../target-groups.js'
import { servedBy, TRAEFIK, withRule } from './examples.js'
import { onAllServers, serversOf, subjectOf } from './servers.js'

type Complaint = Pick<Fault, 'message' | 'fix' | 'sharedCause'>

function complaintAbout(
  backend: Service,
  user: GatewayRoute,
  implementation: Implementation,
  cluster: ClusterView,
): Complaint | undefined {
  const { hasInstanceTargets, title } = implementation
  const { key, spec } = backend
  const refusal = spec.type === 'ExternalName' && externalNameRefusal(user, implementation, cluster)
  if (refusal) {
    const unless = refusal.unless ? ` unless ${refusal.unless}` : ''
    return {
      message: `Service ${key} is of type ExternalName, which ${title} refuses as a backend${unless}. Its requests fail.`,
      fix: refusal.fix,
    }
  }
  if (spec.type !== 'ClusterIP' || !hasInstanceTargets || isResolved(user)) return undefined
  if (!getsInstanceTargets(backend, cluster)) return undefined
  return {
    sharedCause: 'instance targets by default',
    message: `${subjectOf(implementation)} sends to node ports unless a TargetGroupConfiguration says ip, and Service ${key} has none.`,
    fix: 'Set targetType: ip in a TargetGroupConfiguration, or make the Service a NodePort.',
  }
}

function mayBeUnfit(user: GatewayRoute, cluster: ClusterView): boolean {
  return (
    serversOf(user, cluster).some(({ implementation }) => implementation.hasInstanceTargets) ||
    user.spec.rules.some(({ backends }) =>
      backends.some(({ namespace, name }) => cluster.service(namespace, name)?.spec.type === 'ExternalName'),
    )
  )
}

export const serviceType = defineRule({
  id: 'gateway-backend-service-type',
  severity: 'warn',
  harms: 'self',
  rechecksOn: ['Service'],
  indexes: [configurationsByTarget],
  summary: 'A backend is a Service of a type that the controller cannot send to.',
  why:
    'Envoy Gateway and Traefik refuse ExternalName, and NGINX Gateway Fabric needs a resolver for it. ' +
    'The instance targets of AWS need node ports.',
  source:
    'envoyproxy/gateway internal/gatewayapi/validate.go; traefik/traefik pkg/provider/kubernetes/gateway/kubernetes.go; ' +
    'kubernetes-sigs/aws-load-balancer-controller pkg/gateway/model/model_build_target_group.go',
  examples: () => ({
    given: [
      ...servedBy(TRAEFIK),
      service('shop/docs', { type: 'ExternalName', spec: { externalName: 'shop.example.com', selector: undefined } }),
    ],
    bad: [withRule({ backendRefs: [{ name: 'docs', port: 80 }] })],
    good: [route('shop/site')],
  }),
  wakesOn: { gatewayRoute: [mayBeUnfit] },
  gatewayRoute(user, cluster) {
    const backends = concat(user.spec.rules, rule => rule.backends).filter(
      found => isService(found) && found.weight > 0,
    )
    return onAllServers(user, cluster, ({ implementation }) =>
      mapDefined(backends, ({ namespace, name, field }) => {
        const found = cluster.service(namespace, name)
        const complaint = found && complaintAbout(found, user, implementation, cluster)
        return complaint && { subject: found.key, field, onDependency: { field: 'spec.type' }, ...complaint }
      }),
    )
  },
})
