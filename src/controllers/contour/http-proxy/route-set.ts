import type { Route, RouteSet } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { hostPattern } from '../../../toolkit/routing/host-patterns.js'
import { concat } from '../../../util/collections.js'
import { perReview, perView } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { describeConditions, join, needOf, type Joined } from './conditions.js'
import { hopsOfProxy } from './hops.js'
import { FQDN, isRoot, TLS, type HttpProxy, type ProxyRoute } from './records.js'
import { classOf, isKnativeInternal } from './serving.js'
import { answeredFor, fieldIn, hostOf, mountsOf, placed, type Mount, type Placed } from './tree.js'

function requestsOf(
  { field, isTcp, backends }: ProxyRoute,
  joined: Joined,
): Pick<Route, 'field' | 'path' | 'backends' | 'condition' | 'needs'> {
  const path = isTcp ? undefined : { type: joined.kind, value: joined.value }
  return { field, path, backends, condition: describeConditions(joined), needs: joined.values.map(needOf) }
}

function toRoute(found: Placed): Route {
  const { mount, proxy, route } = found
  return {
    ...requestsOf(route, found),
    host: hostOf(found),
    hostField: mount.root === proxy ? FQDN : 'spec',
    fallback: undefined,
    delegatedBy: mount.root !== proxy || isKnativeInternal(proxy) ? mount.root.namespace : undefined,
  }
}

/** A root that only includes still takes its host. A child that nothing includes has backends, but no host yet. */
function unplaced(proxy: HttpProxy): Route[] {
  if (isRoot(proxy))
    return [
      {
        field: FQDN,
        host: proxy.spec.virtualHost.fqdn,
        hostField: FQDN,
        path: undefined,
        fallback: undefined,
        backends: [],
      },
    ]
  return proxy.spec.routes.map(route => ({
    ...requestsOf(route, join([route])),
    host: '',
    hostField: 'spec',
    fallback: 'own-hosts',
  }))
}

/** The routes of a proxy under some of its mounts. */
export function setUnder(proxy: HttpProxy, mounts: readonly Mount[]): RouteSet {
  const all = concat(mounts, mount => placed(proxy, mount))
  const sources = new Map(all.map(found => [toRoute(found), found]))
  const { className, field } = classOf(proxy)
  // The root answers for the host's TLS, as a child cannot change it.
  const host = isKnativeInternal(proxy) ? undefined : proxy.spec.virtualHost
  return {
    object: proxy,
    attachedTo: className,
    ingressClass: proxy.spec.virtualHost && { name: className || 'contour', field },
    routes: all.length > 0 ? [...sources.keys()] : unplaced(proxy),
    isSolver: all.length > 0 && proxy.spec.includes.length === 0 && all.every(({ value }) => isChallengePath(value)),
    matchers: cluster =>
      answeredFor(proxy, cluster)
        .filter(found => found.proxy.namespace === proxy.namespace)
        .map(found => ({
          field: fieldIn(proxy, found),
          host: hostOf(found),
          text: found.value,
          type: found.kind,
          value: found.value,
        })),
    certificateHosts: () => (host?.tls ? [hostPattern(host.fqdn, FQDN)] : []),
    tlsGap: () => (host && !host.tls ? { field: TLS, instead: 'Add virtualhost.tls with a secretName' } : undefined),
    exposed: ({ policy }) =>
      policy.classes.get(className || 'contour')?.internetFacing
        ? {
            field,
            because: `Class ${quote(className || 'contour')} is internet-facing.`,
            instead: 'Use an internal class',
          }
        : undefined,
    portOf: ({ spec: { ports } }, wanted) =>
      ports.find(({ port, protocol }) => port === wanted && protocol === 'TCP') ??
      ports.find(({ port }) => port === wanted),
    missingPortEffect: () => 'Contour leaves it out, and answers 503 if the route has no other Service',
    hops: cluster => hopsOfProxy(proxy, mounts, sources, cluster),
  }
}

const inCluster = perView((proxy: HttpProxy, cluster: ClusterView) => setUnder(proxy, mountsOf(proxy, cluster).mounts))

export const routesOf = perReview((proxy: HttpProxy): RouteSet => ({
  ...setUnder(proxy, isRoot(proxy) ? [{ root: proxy, through: [] }] : []),
  inCluster: cluster => inCluster(proxy, cluster),
}))
