import { placesOf } from '../../addons/gateway-api/attachment.js'
import type { Gateway } from '../../addons/gateway-api/records.js'
import { isIngressRoute } from '../../controllers/traefik/ingress-route/records.js'
import type { Certificate } from '../../model/hops.js'
import { isIngress } from '../../model/records.js'
import { keyOf, type Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { namesIn } from '../../toolkit/certificates/secrets.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { concat, groupBy, mapDefined, NONE } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { Site } from './handling.js'
import { isStandIn } from './stand-ins.js'

/** Traefik loads every certificate that any of its objects names, and chooses by the names in them, before any route. */

interface Offer {
  readonly certificate: Certificate
  /** Breaks ties, in a way that renaming a route leaves alone. */
  readonly order: string
  /** The empty one stands for all. */
  readonly names: readonly string[]
}

const POOLED = { because: 'Traefik chooses among the certificates of all its objects', field: 'spec' }

/** A Secret that is not visible is taken to hold the hosts that it is named for. */
function offerOf(
  object: Resource,
  { namespace, name }: Pick<Resource, 'namespace' | 'name'>,
  hosts: readonly string[],
  cluster: ClusterView,
): Offer {
  return {
    certificate: { ...POOLED, type: 'secret', namespace, name },
    order: keyOf(namespace, name),
    names: [...(namesIn(object, namespace, name, cluster) ?? hosts)],
  }
}

function offersOfSite({ set, hosts }: Site, cluster: ClusterView): Offer[] {
  const { object } = set
  if (!isIngress(object) && !isIngressRoute(object)) return []
  const entries = isIngress(object) ? object.spec.tls : [{ secretName: object.spec.tls?.secretName, hosts }]
  const secrets = mapDefined(entries, ({ secretName: name, hosts: listed }) =>
    name
      ? offerOf(object, { namespace: object.namespace, name }, listed.length > 0 ? listed : hosts, cluster)
      : undefined,
  )
  const ordered = mapDefined(hosts, host => {
    const certificate = host ? hopsOf(set, cluster).certificate(host) : undefined
    return certificate?.type === 'elsewhere'
      ? { certificate: { ...certificate, ...POOLED }, order: `~${certificate.names?.join() ?? ''}`, names: [host] }
      : undefined
  })
  return [...secrets, ...ordered]
}

function offersOfGateway(gateway: Gateway, cluster: ClusterView): Offer[] {
  return concat(isStandIn(gateway) ? NONE : placesOf(gateway, cluster), ({ listener: { tls, hostname } }) =>
    mapDefined(tls?.mode === 'Passthrough' ? NONE : (tls?.certificates ?? NONE), named =>
      named.kind === 'Secret' ? offerOf(gateway, named, [hostname], cluster) : undefined,
    ),
  )
}

export function certificatePool(
  sites: readonly Site[],
  gateways: readonly Gateway[],
  cluster: ClusterView,
): (host: string) => Certificate {
  const offers = [
    ...concat(sites, site => offersOfSite(site, cluster)),
    ...concat(gateways, gateway => offersOfGateway(gateway, cluster)),
  ].sort((a, b) => compareText(a.order, b.order))
  const byName = groupBy(
    concat(offers, ({ certificate, names }) => names.map(name => ({ certificate, name }))),
    ({ name }) => name,
  )
  return host =>
    mapDefined([host, wildcardFor(host), ''], name => byName.get(name)?.[0]?.certificate)[0] ?? {
      ...POOLED,
      type: 'default',
      isSelfSigned: undefined,
    }
}
