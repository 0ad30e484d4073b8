import type { KeyPair } from '../../../model/hops.js'
import { isKind } from '../../../model/kind.js'
import type { Reviewed } from '../../../model/resource.js'
import type { Exposed, Front, TlsGap } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { findSecret } from '../../../toolkit/certificates/secrets.js'
import { hostPattern } from '../../../toolkit/routing/host-patterns.js'
import { concat, distinctBy, mapDefined, NONE } from '../../../util/collections.js'
import { findGateway, gatewayNames, isPattern, withPatterns } from './lookups.js'
import { proxiesOf, proxyNamespaceOf, selectorText, waysTo } from './proxies.js'
import { MESH, type IstioGateway, type Match } from './records.js'
import { matchesOn, type Seat } from './seats.js'

/** What the guardrails and the rules on certificates ask. */

/** Its hosts are those that pods call, not those that the cluster serves. */
export function isEgress(gateway: IstioGateway | undefined): boolean {
  return gateway?.spec.selector.get('istio') === 'egressgateway'
}

export function tlsGapOf(match: Match, seats: readonly Seat[], cluster: ClusterView): TlsGap | undefined {
  const serving = seats.filter(seat => !seat.server.redirects && matchesOn(seat, [match]).length > 0)
  const secure = new Set(mapDefined(serving, ({ server, host }) => (server.protocol === 'https' ? host : undefined)))
  const plain = serving.find(({ host }) => !withPatterns(host).some(wider => secure.has(wider)))
  if (!plain || match.entry.redirect?.scheme === 'https') return undefined
  // A Gateway that cannot be seen may have the HTTPS server.
  const isUnsure =
    !cluster.knows(gatewayNames.id) &&
    plain.object.spec.gateways.some(key => key !== MESH && !findGateway(key, cluster))
  const instead = `Use a Gateway with an HTTPS server for that host, which Istio Gateway ${plain.gateway.key} lacks`
  return isUnsure ? undefined : { field: 'spec.gateways', instead }
}

export function exposureOf(seats: readonly Seat[], cluster: ClusterView): Exposed | undefined {
  return mapDefined(
    distinctBy(seats, ({ server }) => server),
    ({ gateway, server }) => {
      const service = waysTo(server, gateway, cluster)
        .map(way => way.service)
        .find(found => typeof cluster.serviceOwner(found)?.exposed === 'object')
      const because = `Istio Gateway ${gateway.key} is behind the public Service ${service?.key ?? ''}.`
      return service && { field: 'spec.gateways', because, instead: 'Use an internal Gateway' }
    },
  )[0]
}

/** Beside its pods a Gateway is the platform's, or has a proxy of its own. Elsewhere it is a guest on a shared one. */
export function frontOf(object: Reviewed, cluster: ClusterView): Front | undefined {
  if (!isKind(object, gatewayNames) || isEgress(object)) return undefined
  const proxies = proxiesOf(object, cluster)
  const isGuest = proxies.some(({ namespace }) => namespace !== object.namespace)
  const listed = isGuest
    ? concat(object.spec.servers, ({ protocol, hosts }) => (protocol === 'tcp' ? NONE : hosts))
    : NONE
  const hosts = listed.map(({ host, field, namespace }) => ({
    ...hostPattern(host === '*' ? '' : host, field),
    mayBeForOwner: namespace !== object.namespace,
  }))
  return { attachedTo: selectorText(object), hosts, exposed: undefined }
}

export function keyPairs(object: Reviewed, cluster: ClusterView): readonly KeyPair[] {
  if (!isKind(object, gatewayNames)) return NONE
  const namespace = proxyNamespaceOf(object, cluster)
  return mapDefined(object.spec.servers, ({ secret: name, hosts, field, port }) => {
    // Istio also reads other stores than Secrets, and Secrets with the keys `cert` and `key`.
    if (
      !namespace ||
      !name ||
      name.includes('://') ||
      findSecret(namespace, name, cluster)?.filledKeys.includes('cert')
    )
      return undefined
    return {
      namespace,
      name,
      field: `${field}.tls.credentialName`,
      hosts: hosts.map(({ host }) => host).filter(host => !isPattern(host)),
      otherwise: `Istio's gateway, which reads it there, resets TLS connections on port ${port}`,
    }
  })
}
