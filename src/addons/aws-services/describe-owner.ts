import type { ServiceOwner } from '../../model/plugin.js'
import type { Service } from '../../model/records.js'
import type { Exposed } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { quote } from '../../util/text.js'
import { balancerPort } from './balancer-port.js'
import { nodeKinds } from '../../toolkit/shared/aws-nodes.js'
import { isLegacy, OWNER_NAMES, ownershipOf, type Owner } from './ownership.js'
import { isLegacyInternal, planOf, schemeOf } from './plan.js'
import { at, named, setting } from './settings.js'

const NOBODY = {
  evidence: 'The legacy provider leaves type "external" alone, and the Load Balancer Controller wants a target type.',
  fix: 'Set aws-load-balancer-nlb-target-type to ip or instance.',
}

function whyThisOwner(service: Service): string {
  if (service.spec.loadBalancerClass) return `Its loadBalancerClass is ${service.spec.loadBalancerClass}.`
  const type = setting(service, 'type')
  return `It has no loadBalancerClass, and aws-load-balancer-type is ${type === undefined ? 'not set' : quote(type)}.`
}

function exposureUnder(owner: Owner, service: Service, cluster: ClusterView): Exposed | undefined {
  if (owner === 'nobody') return undefined
  const internal = named('internal')
  if (isLegacy(owner)) {
    const because = `The legacy provider makes a load balancer public unless ${internal} is set.`
    return isLegacyInternal(service) ? undefined : { field: 'spec.type', because, instead: `Set ${internal}: "true"` }
  }
  const asked = schemeOf(service)
  const instead = `Set ${named('scheme')}: internal`
  if (asked === 'internet-facing') {
    const { field } = at(service, setting(service, 'scheme') === undefined ? 'internal' : 'scheme')
    return { field, because: 'Its load balancer is internet-facing.', instead }
  }
  if (asked !== 'default') return undefined
  const { defaultScheme, controllers } = planOf(service, owner, cluster)
  // Of several installations that take it, one is enough.
  if (![defaultScheme, ...controllers.map(found => found.defaultScheme)].includes('internet-facing')) return undefined
  const because = "Its load balancer is internet-facing by the controller's --default-load-balancer-scheme."
  return { field: at(service, 'scheme').field, because, instead }
}

export function describeOwner(service: Service, cluster: ClusterView): ServiceOwner | undefined {
  const ownership = ownershipOf(service, cluster)
  if (!ownership) return undefined
  const { owner, ifMutated, refusal } = ownership
  const exposedIfMutated = !ifMutated || exposureUnder(ifMutated, service, cluster)
  const kinds = nodeKinds(cluster)
  return {
    title: OWNER_NAMES[owner],
    why: whyThisOwner(service),
    present: isLegacy(owner) && (kinds.has('ec2') || kinds.has('fargate')),
    nobody: owner === 'nobody' ? NOBODY : refusal,
    exposed: exposedIfMutated && exposureUnder(owner, service, cluster),
    mayBePublic: () =>
      [owner, ifMutated ?? owner].some(
        possible =>
          exposureUnder(possible, service, cluster) ??
          (!isLegacy(possible) &&
            schemeOf(service) === 'default' &&
            planOf(service, possible, cluster).controllers.length === 0),
      ),
    balancerPort: port => balancerPort(service, port, ownership, cluster),
  }
}
