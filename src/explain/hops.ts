import type { Certificate, Entrance, PodPort, Redirect, RouteHops } from '../model/hops.js'
import type { HttpRequest } from '../model/request.js'
import type { Route, RouteSet } from '../model/route.js'
import type { ClusterView } from '../model/view.js'
import { networkPolicyKind } from '../rules/network/kind.js'
import { findSecret } from '../toolkit/certificates/secrets.js'
import { ASSET, mountOf } from '../toolkit/hops/mounts.js'
import { describeWorkload, probesOf } from '../toolkit/hops/pods.js'
import { hopsOf, judged, legsOf, type Leg } from '../toolkit/hops/request-path.js'
import { concat } from '../util/collections.js'
import { clip, listOf } from '../util/text.js'

/** The path of a request in words, from the same data that the rules judge. */

export interface HopExplanation {
  readonly hop: 'entrance' | 'certificate' | 'redirect' | 'rewrite' | 'protocol' | 'network' | 'pod' | 'health-check'
  readonly says: string
  /** False where what the hop rests on cannot be seen, so that silence about it means nothing. */
  readonly verified: boolean
}

const seen = (hop: HopExplanation['hop'], says: string): HopExplanation => ({ hop, says, verified: true })
const unseen = (hop: HopExplanation['hop'], says: string): HopExplanation => ({ hop, says, verified: false })

function entranceHop({ service, port, balancer, listener, controller }: Entrance): HopExplanation {
  const steps = [
    `Service ${service.key} port ${port.port}`,
    balancer?.endsTls && 'whose load balancer ends TLS',
    balancer?.sendsProxyHeader && 'with a PROXY header',
    listener && `to the ${listener.tls ? 'HTTPS' : 'HTTP'} port of ${controller.title}`,
  ]
  return { hop: 'entrance', says: steps.filter(Boolean).join(', '), verified: listener !== undefined }
}

function entranceHops({ entrances, installations, proxyTitle }: RouteHops, ports: readonly number[]): HopExplanation[] {
  const used = entrances.filter(({ port }) => ports.includes(port.port))
  if (used.length > 0) return used.map(entranceHop)
  const what = installations.length > 0 ? `no Service on port ${listOf(ports, 'or')} in front of` : 'no workload of'
  return [unseen('entrance', `${what} ${proxyTitle} is visible`)]
}

function certificateHop(certificate: Certificate | undefined, cluster: ClusterView): HopExplanation {
  if (!certificate) return unseen('certificate', 'which one is served cannot be told')
  if (certificate.type === 'none') return seen('certificate', `none, as ${certificate.because}`)
  if (certificate.type === 'elsewhere') return unseen('certificate', `kept elsewhere, as ${certificate.because}`)
  if (certificate.type === 'default') {
    const says = `the ${certificate.isSelfSigned ? 'self-signed ' : ''}default, as ${certificate.because}`
    return { hop: 'certificate', says, verified: certificate.isSelfSigned === true }
  }
  const name = `Secret ${certificate.namespace}/${certificate.name}`
  if (!cluster.knows('Secret')) return unseen('certificate', `${name}; Secrets are not read`)
  const secret = findSecret(certificate.namespace, certificate.name, cluster)
  if (!secret) return seen('certificate', `${name}, which does not exist`)
  return secret.leaf
    ? seen('certificate', `${name}, for ${listOf(secret.leaf.names, 'and', 3) || 'no name'}`)
    : unseen('certificate', `${name}, which holds no readable certificate`)
}

function redirectHops(redirect: Redirect, request: HttpRequest | undefined): HopExplanation[] {
  const hop = (what: string): HopExplanation[] => [seen('redirect', `${what}, as ${redirect.because}`)]
  if (redirect.type === 'to-https') return request?.scheme === 'https' ? [] : hop('plain HTTP goes to HTTPS')
  if (redirect.type === 'from-host') return request ? [] : hop(`${redirect.host} comes here`)
  const { from, to } = redirect
  return request && from && from !== request.path ? [] : hop(`${from ?? 'every request'} goes to ${clip(to, 200)}`)
}

function rewriteHops(hops: RouteHops, route: Route, request: HttpRequest | undefined): HopExplanation[] {
  const rewrite = judged(hops.rewrite(route))
  const mount = mountOf(route)
  const path = request?.path ?? (mount ? mount.prefix + ASSET : route.path?.type === 'exact' && route.path.value)
  const result = path ? rewrite?.apply(path) : undefined
  if (!rewrite || (path && result === undefined))
    return [unseen('rewrite', 'the path that the backend gets is not known')]
  return path && result !== path ? [seen('rewrite', `${path} becomes ${result ?? ''}, as ${rewrite.because}`)] : []
}

function podHop(pod: PodPort, { application }: Leg): HopExplanation {
  const where = `${describeWorkload(pod.workload)} port ${pod.number ?? 'of that name'}`
  if (application) return seen('pod', `${where} is that of ${application.title}`)
  if (probesOf(pod).length > 0) return seen('pod', `${where} is probed`)
  return pod.isDeclared ? seen('pod', `${where} is declared`) : unseen('pod', `${where} is neither declared nor probed`)
}

function legHops(leg: Leg, { proxyTitle }: RouteHops, cluster: ClusterView): HopExplanation[] {
  const { upstream, healthCheck, pods, service } = leg
  const spoken = upstream?.passthrough
    ? "the client's own TLS"
    : `${upstream?.http2 ? 'HTTP/2' : 'HTTP'} ${upstream?.tls ? 'over TLS' : 'in plain text'}`
  const asked = healthCheck && `${healthCheck.protocol.toUpperCase()} ${healthCheck.path ?? ''}`.trim()
  return [
    upstream
      ? seen('protocol', `${spoken} to Service ${service.key}, as ${upstream.because}`)
      : unseen('protocol', `what ${proxyTitle} speaks to Service ${service.key} is not known`),
    cluster.knows(networkPolicyKind.id) && pods.length > 0
      ? seen('network', 'NetworkPolicies are read')
      : unseen('network', 'the pods or their NetworkPolicies cannot be seen'),
    ...(pods.length > 0
      ? pods.map(pod => podHop(pod, leg))
      : [unseen('pod', `none of Service ${service.key} is visible`)]),
    ...(healthCheck
      ? [
          {
            hop: 'health-check' as const,
            says: `${asked ?? ''} on port ${healthCheck.port}, as ${healthCheck.because}`,
            verified: pods.some(pod => probesOf(pod).length > 0),
          },
        ]
      : []),
  ]
}

/** For one request, or else for all of the route. A hop that changes nothing is left out. */
export function explainRouteHops(
  set: RouteSet,
  route: Route,
  cluster: ClusterView,
  request?: HttpRequest,
): HopExplanation[] {
  const hops = hopsOf(set, cluster)
  const redirects = hops.redirects(route)
  const legs = legsOf(set, cluster).filter(({ routes }) => routes.includes(route))
  return [
    ...entranceHops(hops, request ? [request.port] : [80, 443]),
    ...(request?.scheme === 'http' ? [] : [certificateHop(hops.certificate(route.host), cluster)]),
    ...(redirects ? concat(redirects, found => redirectHops(found, request)) : [unseen('redirect', 'not known')]),
    ...rewriteHops(hops, route, request),
    ...concat(legs, leg => legHops(leg, hops, cluster)),
  ]
}

/** The same for the first route with this field. */
export function explainHops(
  set: RouteSet,
  routeField: string,
  cluster: ClusterView,
  request?: HttpRequest,
): HopExplanation[] {
  const route = set.routes.find(({ field }) => field === routeField)
  return route ? explainRouteHops(set, route, cluster, request) : []
}
