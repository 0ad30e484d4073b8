import type { Service, ServicePort } from '../../model/records.js'
import type { HttpRequest } from '../../model/request.js'
import { keyOf } from '../../model/resource.js'
import { contentOf } from '../../toolkit/hops/controls.js'
import { describeWorkload, podPortsOf } from '../../toolkit/hops/pods.js'
import { urlOf } from '../../toolkit/routing/outcomes.js'
import { withoutFinalSlash } from '../../toolkit/routing/requests.js'
import { distinct, groupBy, mapDefined, sumOf } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { Difference, Effect } from './difference.js'
import {
  isUnserved,
  reachesBackend,
  type Destination,
  type Handling,
  type ServiceDestination,
  type Share,
} from './handling.js'
import { both, type Pair, type Side } from './side.js'

/** Who answers a request: a Service, a redirect, or nobody. */

const UNSERVED = { route: '404, no route', listener: 'no listener', 'load balancer': 'no route for the host' } as const

function describeDestination(to: Destination): string {
  switch (to.type) {
    case 'service':
      return `Service ${keyOf(to.namespace, to.name)}${to.port === undefined ? '' : `:${to.port}`}`
    case 'redirect':
      return `${to.status} to ${to.location}`
    case 'status':
      return [to.status ?? 'an error', to.because].filter(Boolean).join(', as ')
    case 'unserved':
      return UNSERVED[to.lacks]
    case 'other':
      return to.what
  }
}

/** Each destination once, in a fixed order. */
function tidied(shares: readonly Share[]): Share[] {
  return [...groupBy(shares, ({ to }) => describeDestination(to))]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, same]) => (same[0] ? { to: same[0].to, percent: sumOf(same, ({ percent }) => percent) } : []))
}

function describeShares(shares: readonly Share[], describe: (to: Destination) => string): string {
  const withPercent = ({ percent, to }: Share): string => `${Number(percent.toPrecision(3))}% ${describe(to)}`
  const [only, other] = shares
  return only && !other ? describe(only.to) : shares.map(withPercent).join(' and ')
}

function inGeneral(to: Destination, request: HttpRequest, isAgainstRedirect: boolean): string {
  if (to.type === 'service') return 'served by its backend'
  if (to.type !== 'redirect') return describeDestination(to)
  const secure = urlOf({ ...request, scheme: 'https', port: 443 })
  if (withoutFinalSlash(to.location) === withoutFinalSlash(secure))
    return `${to.status} to HTTPS${isAgainstRedirect && to.location !== secure ? ', without the final slash' : ''}`
  const rest = `${request.path}${request.query ? `?${request.query}` : ''}`
  const keepsPath = to.location.endsWith(rest) && /^\w+:\/\/[^/]+$/.test(to.location.slice(0, -rest.length))
  return keepsPath ? `${to.status} to the same path on ${to.location.slice(0, -rest.length)}` : describeDestination(to)
}

/** Where a Service leads. Each part is undefined where it cannot be seen. */
interface Pods {
  readonly selector: string
  readonly workloads: string | undefined
  readonly port: string | undefined
}

function podsOf(service: Service, port: ServicePort | undefined, { cluster }: Side): Pods {
  const { spec } = service
  const pods = port ? podPortsOf(service, port, cluster) : []
  const labels = [...spec.selector].map(([key, value]) => `${key}=${value}`).sort(compareText)
  const numbers = distinct(pods.map(({ number }) => number)).sort()
  return {
    selector: spec.externalName ?? labels.join(','),
    workloads: pods.length > 0 ? contentOf(pods.map(({ workload }) => describeWorkload(workload)).sort()) : undefined,
    port: numbers.length > 0 ? numbers.join() : port?.targetPort.toString(),
  }
}

function podsBehind({ namespace, name, port }: ServiceDestination, side: Side): Pods | undefined {
  const service = side.cluster.service(namespace, name)
  const servicePort = service?.spec.ports.find(found => found.port === port)
  return service && podsOf(service, servicePort, side)
}

function areSamePods({ before, after }: Pair<Pods>): boolean {
  const areSelectedAlike =
    before.selector === after.selector || (before.workloads !== undefined && before.workloads === after.workloads)
  return areSelectedAlike && before.port === after.port
}

/** A Service is renamed if its name exists on one side only, and it leads to the same pods as the other. */
function isSameService(to: Pair<ServiceDestination>, sides: Pair<Side>): boolean {
  const [before, after] = [podsBehind(to.before, sides.before), podsBehind(to.after, sides.after)]
  if (to.before.namespace !== to.after.namespace) return false
  const leadsAlike = before && after && areSamePods({ before, after })
  if (to.before.name === to.after.name) return leadsAlike ?? to.before.port === to.after.port
  const exists = ({ namespace, name }: ServiceDestination, side: Side): boolean =>
    side.cluster.service(namespace, name) !== undefined
  return (
    leadsAlike === true && before.selector !== '' && !exists(to.before, sides.after) && !exists(to.after, sides.before)
  )
}

/** No route and no listener are alike to a client, and so are all failures of a backend. */
function essenceOf(to: Destination): string {
  if (to.type === 'unserved') return '404'
  if (to.type !== 'status') return describeDestination(to)
  return to.because && (to.status ?? 500) >= 500 ? 'failure' : String(to.status)
}

function isSameShare(a: Share, b: Share, sides: Pair<Side>): boolean {
  if (Math.abs(a.percent - b.percent) > 0.05) return false
  return a.to.type === 'service' && b.to.type === 'service'
    ? isSameService({ before: a.to, after: b.to }, sides)
    : essenceOf(a.to) === essenceOf(b.to)
}

function hasStatus({ shares }: Handling, test: (status: number) => boolean): boolean {
  return shares.some(({ to }) => to.type === 'status' && test(to.status ?? 500))
}

function isAnswered(handling: Handling): boolean {
  return !handling.shares.some(({ to }) => to.type === 'unserved') && !hasStatus(handling, status => status >= 400)
}

function redirectOf({ shares }: Handling): string | undefined {
  return shares.flatMap(({ to }) => (to.type === 'redirect' ? to.location : []))[0]
}

function effectOf({ before, after }: Pair<Handling>, request: HttpRequest): Effect {
  const wasSecured = request.scheme === 'http' && redirectOf(before)?.startsWith(`https://${request.host}`)
  const wasRefused = hasStatus(before, status => status === 401 || status === 403 || status === 426)
  if (reachesBackend(after) && (wasSecured || wasRefused)) return 'loses-protection'
  if (isAnswered(before) === isAnswered(after)) return isAnswered(before) ? 'alters' : 'adds'
  return isAnswered(before) ? 'breaks' : 'adds'
}

function withPods(to: Destination, side: Side): string {
  const pods = to.type === 'service' ? podsBehind(to, side) : undefined
  const where = pods && ` (${pods.selector || 'no selector'}${pods.port ? `, port ${pods.port}` : ''})`
  return `${describeDestination(to)}${where ?? ''}`
}

function portDoubt({ before, after }: Pair<readonly Share[]>, sides: Pair<Side>): string | undefined {
  const [a, b] = [before[0]?.to, after[0]?.to]
  if (before.length + after.length > 2 || a?.type !== 'service' || b?.type !== 'service') return undefined
  if (a.namespace !== b.namespace || a.name !== b.name) return undefined
  const [old, current] = [podsBehind(a, sides.before), podsBehind(b, sides.after)]
  const ports = old && current ? [old.port, current.port] : [a.port, b.port]
  const isMixed = distinct(ports.map(port => /^\d+$/.test(String(port)))).length > 1
  return isMixed && old?.selector === current?.selector
    ? 'The port has a name on one side and a number on the other, and what defines the name is not visible.'
    : undefined
}

/** A snippet can add a route or an answer of the proxy's own. That it takes one away is not assumed. */
function silentSideOf(handlings: Pair<Handling>): Difference['silentSide'] {
  const { before, after } = both(handlings, handling => (isUnserved(handling) ? 0 : reachesBackend(handling) ? 1 : 2))
  return before === after ? undefined : before < after ? 'before' : 'after'
}

export function compareAnswers(handlings: Pair<Handling>, request: HttpRequest, sides: Pair<Side>): Difference[] {
  const shares = both(handlings, handling => tidied(handling.shares))
  const isSame =
    shares.before.length === shares.after.length &&
    shares.before.every(old => shares.after.some(current => isSameShare(old, current, sides)))
  if (isSame) return []
  const plain = both(shares, list => describeShares(list, describeDestination))
  const words =
    plain.before === plain.after
      ? {
          before: describeShares(shares.before, to => withPods(to, sides.before)),
          after: describeShares(shares.after, to => withPods(to, sides.after)),
        }
      : plain
  const redirects = mapDefined([handlings.before, handlings.after], redirectOf)
  const isRedirect = redirects.length > 0
  return [
    {
      aspect: isRedirect ? 'redirect' : 'backend',
      ...words,
      effect: effectOf(handlings, request),
      inGeneral: isRedirect
        ? both(shares, list => describeShares(list, to => inGeneral(to, request, redirects.length > 1)))
        : undefined,
      silentSide: silentSideOf(handlings),
      doubt: portDoubt(shares, sides),
    },
  ]
}
