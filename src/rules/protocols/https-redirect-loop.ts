import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { Fault } from '../../model/finding.js'
import type { Entrance, Redirect } from '../../model/hops.js'
import type { Reviewed } from '../../model/resource.js'
import type { RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { service } from '../../toolkit/examples.js'
import { entrancesBehind, servicesBefore } from '../../toolkit/hops/entrances.js'
import { hopsOf, legsOf } from '../../toolkit/hops/request-path.js'
import { ingressesUsing } from '../../toolkit/neighbours.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { eitherOf } from '../../util/text.js'
import { hasInstallations, reachesKnownProgram } from '../triggers.js'
import { entrancesAt } from './entrance-faults.js'
import { balancer, controller, ENDS_TLS, site } from './examples.js'
import { httpsRedirectsOf } from './https-redirects.js'
import { samplesOf, setsOnHost } from './neighbours.js'

/** A hop that hands HTTPS requests to a controller in a way that makes them look like plain ones. */
interface Offload {
  readonly by: Reviewed
  readonly field: string
  readonly entrance: Entrance
  /** A wildcard, or empty, stands for many. */
  readonly host: string
  readonly setsForwardedProto: boolean
}

function byBalancer(entrance: Entrance): Offload | undefined {
  const { service, port, balancer, listener } = entrance
  if (port.port !== 443 || !balancer?.endsTls || balancer.sends !== 'plain' || !listener || listener.tls)
    return undefined
  const { setsForwardedProto, sendsProxyHeader } = balancer
  if (setsForwardedProto && listener.trustsForwardedProto !== false) return undefined
  if (listener.readsTlsFromProxyHeader && sendsProxyHeader !== false) return undefined
  return { by: service, field: `${port.field}.targetPort`, entrance, host: '', setsForwardedProto }
}

/** Routes whose backend is a controller. Every proxy sets X-Forwarded-Proto. */
function byRoutes(set: RouteSet, cluster: ClusterView): Offload[] {
  return concat(legsOf(set, cluster), ({ service, port, upstream, routes, backend, pods }) => {
    if (upstream?.tls !== false || !pods.some(({ container }) => container?.runs?.length)) return NONE
    const entrances = entrancesBehind(service, cluster).filter(
      ({ port: own, listener }) =>
        own.port === port.port && listener?.tls === false && listener.trustsForwardedProto === false,
    )
    const hosts = distinct(routes.map(({ host }) => host))
    return concat(entrances, entrance =>
      hosts.map(host => ({ by: set.object, field: backend.field, entrance, host, setsForwardedProto: true })),
    )
  })
}

/** The redirect to HTTPS that these routes answer such requests with. */
function redirectBehind({ entrance, host }: Offload, set: RouteSet, cluster: ClusterView): Redirect | undefined {
  const hops = hopsOf(set, cluster)
  if (!hops.installations.some(({ workload }) => workload === entrance.installation.workload)) return undefined
  const routes = set.routes.filter(route => ['', route.host, wildcardFor(route.host)].includes(host))
  return httpsRedirectsOf(set, routes, cluster).find(
    ({ onPorts }) => onPorts?.includes(entrance.listener?.port ?? 0) ?? true,
  )
}

function loop(offload: Offload, redirect: Redirect, redirecting: Reviewed): Omit<Fault, 'field'> {
  const { by, entrance, setsForwardedProto } = offload
  const front = `${by.kind} ${by.key}`
  const hidden = setsForwardedProto ? 'ignores X-Forwarded-Proto' : 'gets no X-Forwarded-Proto'
  return {
    subject: front,
    sharedCause: `${front} ends TLS`,
    message: `${front} sends HTTPS requests on as plain HTTP. ${entrance.controller.title} ${hidden}, so it redirects ${redirecting.key} to HTTPS without end (${redirect.because}).`,
    fix: eitherOf(
      setsForwardedProto ? entrance.listener?.howToTrustForwardedProto : undefined,
      redirect.howToStop,
      "Send TLS to the controller's HTTPS port",
    ),
  }
}

/** From the side of the hop in front. One Ingress behind it stands for the rest. */
function causedBy(offload: Offload, cluster: ClusterView): Fault | undefined {
  const { host, entrance, field } = offload
  for (const set of /^[^*]/.test(host) ? setsOnHost(host, cluster) : samplesOf(entrance.controller, cluster)) {
    const redirect = redirectBehind(offload, set, cluster)
    if (redirect) return { ...loop(offload, redirect, set.object), field }
  }
  return undefined
}

function offloadsBefore(set: RouteSet, cluster: ClusterView): Offload[] {
  const entrances = entrancesAt(443, set, cluster)
  const balancers = mapDefined(entrances, byBalancer)
  const services = concat(hopsOf(set, cluster).installations, found => servicesBefore(found, cluster))
  const fronts = concat(services, service => ingressesUsing(service, cluster))
  const proxies = concat(fronts, front => byRoutes(routesOfIngress(front), cluster))
  // Beside a sound way in, only a hop that names the host is sure to carry its requests.
  return balancers.length < entrances.length
    ? proxies.filter(({ host }) => /^[^*]/.test(host))
    : [...balancers, ...proxies]
}

export const httpsRedirectLoop = defineRule({
  id: 'https-redirect-loop',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'TLS ends before the controller, which then redirects every request to HTTPS.',
  why: 'Behind a load balancer or another Ingress that ends TLS, the controller sees only plain HTTP, unless it gets and trusts X-Forwarded-Proto. Browsers stop with "too many redirects".',
  source:
    'kubernetes/ingress-nginx rootfs/etc/nginx/lua/lua_ingress.lua; traefik/traefik pkg/middlewares/redirect/redirect_scheme.go',
  examples: () => ({
    given: [service('shop/web')],
    bad: [...controller(), balancer(ENDS_TLS, 'http'), site({ 'force-ssl-redirect': 'true' })],
    good: [
      ...controller({ 'use-forwarded-headers': 'true' }),
      balancer(ENDS_TLS, 'http'),
      site({ 'force-ssl-redirect': 'true' }),
    ],
  }),
  wakesOn: { service: [isLoadBalancer], routes: [hasInstallations, reachesKnownProgram] },
  service(service, cluster) {
    const offloads = mapDefined(
      service.spec.type === 'LoadBalancer' ? entrancesBehind(service, cluster) : NONE,
      byBalancer,
    )
    return mapDefined(offloads, offload => causedBy(offload, cluster))
  },
  *routes(set, cluster) {
    yield* mapDefined(byRoutes(set, cluster), offload => causedBy(offload, cluster))
    for (const offload of offloadsBefore(set, cluster)) {
      const redirect = redirectBehind(offload, set, cluster)
      if (redirect) yield { ...loop(offload, redirect, set.object), field: redirect.field }
    }
  },
})
