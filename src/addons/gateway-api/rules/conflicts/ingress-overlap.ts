import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { Index } from '../../../../model/indexes.js'
import type { Installation } from '../../../../model/installation.js'
import type { IngressPath } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { splitList } from '../../../../toolkit/annotations/values.js'
import { deployment, ingress, ingressClass } from '../../../../toolkit/examples.js'
import { describeInstallation, installationsServing } from '../../../../toolkit/installation/installations.js'
import { isChallengePath } from '../../../../toolkit/routing/bound.js'
import { describeRoute } from '../../../../toolkit/routing/hosts.js'
import { entryPointsOf } from '../../../../toolkit/shared/traefik-entry-points.js'
import { optionsOf } from '../../../../toolkit/shared/traefik-options.js'
import { NONE } from '../../../../util/collections.js'
import { gateway, gatewayClass, HTTP, route as example } from '../../examples.js'
import type { GatewayListener, GatewayRoute } from '../../records.js'
import { withoutFinalSlash } from '../../../../toolkit/routing/requests.js'
import { liveMatchesOf, type KeyedMatch } from './matches.js'
import { byScope, filedOnPath } from './rivals.js'
import { seatsOf } from './seats.js'

const TRAEFIK = 'traefik'
const PROVIDER = 'providers.kubernetesgateway'
const ROUTER = 'traefik.ingress.kubernetes.io/router.'

function keyOf({ host, path }: IngressPath): string {
  return `${host} ${withoutFinalSlash(path)}`
}

function pathsOnTraefik({ controller, ingress }: BoundIngress): readonly IngressPath[] {
  return controller.id === TRAEFIK ? ingress.paths.filter(({ host, path }) => host && !isChallengePath(path)) : NONE
}

const traefikPaths = new Index<readonly [BoundIngress, IngressPath]>("paths of Traefik's Ingresses", {
  ingress: bound => pathsOnTraefik(bound).map(entry => [keyOf(entry), [bound, entry]]),
})

function sharesEntryPoint(found: Installation, { ingress }: BoundIngress, listener: GatewayListener): boolean {
  const point = entryPointsOf(optionsOf(found))?.find(({ port }) => port === listener.port)
  if (!point) return false
  const listed = splitList(ingress.annotations.get(`${ROUTER}entrypoints`)?.toLowerCase() ?? '')
  const isTls = point.tls || ingress.annotations.get(`${ROUTER}tls`) === 'true'
  return (
    (listed.length > 0 ? listed.includes(point.name) : point.isDefault) &&
    isTls === (point.tls || listener.protocol === 'HTTPS')
  )
}

/** Whether a Traefik reads the routes of this namespace. */
export function traefikServes(found: Installation, { namespace }: GatewayRoute): boolean {
  const options = optionsOf(found)
  const watched = options.list(`${PROVIDER}.namespaces`) ?? NONE
  return options.hasSection(PROVIDER) === true && (watched.length === 0 || watched.some(name => name === namespace))
}

/** The visible Traefik that serves a host of both on one entry point. Within a namespace, the pair is a migration. */
function proxyOfBoth(
  bound: BoundIngress,
  route: GatewayRoute,
  host: string,
  cluster: ClusterView,
): Installation | undefined {
  if (bound.ingress.namespace === route.namespace) return undefined
  const seats = seatsOf(route, cluster).filter(seat => seat.implementation.id === TRAEFIK && seat.hosts.includes(host))
  return installationsServing(bound, cluster).find(
    found =>
      traefikServes(found, route) &&
      seats.some(({ attachment }) => attachment && sharesEntryPoint(found, bound, attachment.listener)),
  )
}

/** An Ingress ranks by the length of its rule. A route's prefix "/" ranks below that, and any other path far above. */
function faultOf(
  side: 'ingress' | 'route',
  bound: BoundIngress,
  entry: IngressPath,
  route: GatewayRoute,
  { match, pathKey }: KeyedMatch,
  proxy: Installation,
): Fault {
  const winning = pathKey === '' && match.path.type === 'PathPrefix' ? 'ingress' : 'route'
  const isRanked = bound.ingress.annotations.has(`${ROUTER}priority`)
  const outcome = isRanked
    ? 'router.priority decides who gets the requests'
    : `the ${winning === 'route' ? route.kind : 'Ingress'} gets the requests`
  const [other, field, otherField] =
    side === 'route' ? [bound.ingress, match.field, entry.field] : [route, entry.field, match.field]
  return {
    subject: keyOf(entry),
    field,
    other,
    otherField,
    winner: isRanked ? 'either' : winning === side ? 'mine' : 'theirs',
    message: `${describeRoute(entry)} is also claimed by ${other.kind} ${other.key}. ${describeInstallation(proxy)} serves both on one entry point, and ${outcome}.`,
    fix: `Use another host or path, or agree on it with the owners of ${other.key}.`,
  }
}

export const ingressOverlap = defineRule({
  id: 'gateway-ingress-overlap',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: "One Traefik serves an Ingress and another namespace's HTTPRoute for the same host and path.",
  why:
    'Elsewhere the two have different addresses, as in a migration. Traefik puts both on one entry point, where the ' +
    'Ingress wins on "/" and the route on any other path.',
  source: 'traefik/traefik pkg/provider/kubernetes/gateway/httproute.go',
  examples: () => ({
    given: [
      deployment('edge/traefik', {
        image: 'traefik:v3.7.1',
        args: [
          '--entrypoints.web.address=:8000',
          `--${PROVIDER}`,
          '--providers.kubernetesingress.ingressendpoint.hostname=edge.example.com',
        ],
      }),
      ingressClass(TRAEFIK, 'traefik.io/ingress-controller'),
      gatewayClass('traefik.io/gateway-controller'),
      gateway('infra/public', { listeners: [{ ...HTTP, port: 8000 }] }),
      example('team-a/shop'),
    ],
    bad: [ingress('team-b/shop', { className: TRAEFIK })],
    good: [ingress('team-a/shop', { className: TRAEFIK })],
  }),
  indexes: [traefikPaths],
  wakesOn: {
    ingress: [({ controller }, cluster) => controller.id === TRAEFIK && cluster.hasRows(byScope)],
    gatewayRoute: [(_, cluster) => cluster.hasRows(traefikPaths)],
  },
  *ingress(bound, cluster) {
    for (const entry of pathsOnTraefik(bound)) {
      const pathKey = withoutFinalSlash(entry.path)
      for (const route of filedOnPath('HTTPRoute', [entry.host], pathKey, () => true, cluster)) {
        const theirs = liveMatchesOf(route).find(found => found.pathKey === pathKey)
        const proxy = proxyOfBoth(bound, route, entry.host, cluster)
        if (theirs && proxy) yield faultOf('ingress', bound, entry, route, theirs, proxy)
      }
    }
  },
  *gatewayRoute(route, cluster) {
    if (route.kind !== 'HTTPRoute') return
    for (const host of route.spec.hostnames) {
      for (const mine of liveMatchesOf(route)) {
        for (const [bound, entry] of cluster.lookup(traefikPaths, `${host} ${mine.pathKey}`)) {
          const proxy = proxyOfBoth(bound, route, host, cluster)
          if (proxy) yield faultOf('route', bound, entry, route, mine, proxy)
        }
      }
    }
  },
})
