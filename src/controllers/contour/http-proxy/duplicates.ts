import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { Resource } from '../../../model/resource.js'
import type { Lock, RuleExtension } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { HAND_OVER, sameOwner } from '../../../toolkit/ownership.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { describeRoute } from '../../../toolkit/routing/hosts.js'
import { distinct, groupBy } from '../../../util/collections.js'
import { routesOf as pathsOf } from '../paths.js'
import { join, matchKey, pathText } from './conditions.js'
import { storedProxies } from './decode.js'
import { meetingsOfIngress, meetingsOfProxy, type Meeting } from './meetings.js'
import { FQDN, isRoot, type HttpProxy, type ProxyRoute } from './records.js'
import { classOf, CONTOUR, knativeParentOf, servedTogether } from './serving.js'
import { answeredFor, fieldIn, hostOf, rootsByHost, treeOf } from './tree.js'

const IF_TOGETHER = ' That holds if one Contour serves both, which cannot be seen.'

function handOver(other: Resource, { namespace }: Resource): string {
  return ` To move it here, have ${other.key} annotated with ${HAND_OVER}: ${namespace}.`
}

function* secondRoots(proxy: HttpProxy, cluster: ClusterView): Iterable<Fault> {
  if (!isRoot(proxy)) return
  const { fqdn } = proxy.spec.virtualHost
  const parent = knativeParentOf(proxy)
  for (const other of cluster.lookup(rootsByHost, fqdn)) {
    const together = servedTogether(classOf(proxy), classOf(other), cluster)
    if (together === 'never' || together === 'unknown') continue
    // When a Service's visibility changes, Knative writes the new root before it deletes the old one.
    if (parent && parent === knativeParentOf(other) && proxy.namespace === other.namespace) continue
    const isSure = together === 'surely'
    yield {
      subject: `contour root ${fqdn}`,
      field: FQDN,
      severity: isSure ? 'deny' : 'warn',
      other,
      otherField: FQDN,
      winner: 'neither',
      message: `${fqdn} is also the fqdn of HTTPProxy ${other.key}. Contour then serves neither: the host is down until the old root is gone.${isSure ? '' : IF_TOGETHER}`,
      fix: `Use another fqdn, or remove virtualhost here and have ${other.key} include this HTTPProxy.${isSure ? handOver(other, proxy) : ''}`,
    }
  }
}

function destinationOf({ backends, status }: ProxyRoute): string {
  return [status, ...backends.map(({ name, port }) => `${name}:${port}`)].join()
}

/** Under an include for `/api`, no path is `/api` and the path `/` is `/api/`. Only in a root are they equal. */
function* repeats(proxy: HttpProxy): Iterable<Fault> {
  const routes = proxy.spec.routes.filter(({ isTcp }) => !isTcp)
  const keyOf = (route: ProxyRoute): string =>
    matchKey(join([route])) + (isRoot(proxy) || pathText([route]) ? '' : ' bare')
  for (const [key, [first, ...later]] of groupBy(routes, keyOf)) {
    const last = later.at(-1)
    if (!first || !last) continue
    const isAlike = later.every(route => destinationOf(route) === destinationOf(first))
    yield {
      subject: `contour ${key} twice`,
      field: last.field,
      severity: isAlike || proxy.isDerived ? 'warn' : 'deny',
      message: `${last.field} has the same conditions as ${first.field} of this HTTPProxy. Contour keeps only the last, and the status stays valid.`,
      fix: 'Remove one of the two routes, or give it other conditions.',
    }
  }
}

/** It only warns: the owner of a root may mean to override a child. */
function* withinTree(proxy: HttpProxy, cluster: ClusterView): Iterable<Fault> {
  for (const [root, mine] of groupBy(answeredFor(proxy, cluster), ({ mount }) => mount.root)) {
    const { routes } = treeOf(root, cluster, distinct(mine.map(({ value }) => value)))
    const byMatch = groupBy(routes, matchKey)
    for (const found of mine) {
      const key = matchKey(found)
      const equal = byMatch.get(key) ?? []
      const rival = equal.findLast(other => other.proxy !== found.proxy && other.proxy !== proxy)
      const last = equal.at(-1)?.proxy
      if (!rival || !last) continue
      yield {
        subject: `contour ${hostOf(found)} ${key}`,
        field: fieldIn(proxy, found),
        severity: 'warn',
        other: rival.proxy,
        otherField: rival.route.field,
        winner: last === rival.proxy ? 'theirs' : 'mine',
        message: `${describeRoute({ host: hostOf(found), path: found.value })} is also a route of HTTPProxy ${rival.proxy.key}. Contour keeps only that of ${last.key}, and the status stays valid.`,
        fix: `Use another path, or give the includes under ${root.key} prefixes of their own.`,
      }
    }
  }
}

function isEqual({ found, kind }: Meeting): boolean {
  return found.kind === kind && found.values.length === 0
}

/** A narrower match is a means that Contour offers, and a fault only against another namespace. */
function ruleFor(meeting: Meeting): string | undefined {
  const { found, claim } = meeting
  if (isEqual(meeting)) return 'duplicate-route'
  if (found.proxy.namespace !== claim.owner.ingress.namespace) return 'route-takeover'
  return found.values.length === 0 ? 'duplicate-route' : undefined
}

/** `proxy` is the one under review, if it is not the Ingress. */
function toFault(meeting: Meeting, proxy?: HttpProxy): Fault {
  const { found, claim, isSure } = meeting
  const { ingress } = claim.owner
  const [own, other] = proxy ? [proxy, ingress] : [ingress, found.proxy]
  const { backend } = claim
  const isAlike =
    found.route.backends.some(({ name }) => name === backend?.name) && found.proxy.namespace === ingress.namespace
  // A chart that moves from one kind to the other creates before it prunes.
  const isMild = isAlike || sameOwner(found.proxy, ingress) || found.proxy.isDerived || isChallengePath(found.value)
  const isDenied = isSure && isEqual(meeting) && !isMild
  const proxyWins = isEqual(meeting) || found.values.length > 0
  const outcome = isEqual(meeting)
    ? "The HTTPProxy's route replaces the Ingress's."
    : proxyWins
      ? 'The HTTPProxy gets the requests that meet its further conditions.'
      : 'The Ingress gets the path and all below it, as a Prefix path is tried first.'
  return {
    subject: `contour ${claim.key} ${matchKey(found)}`,
    field: proxy ? fieldIn(proxy, found) : claim.field,
    severity: isDenied ? 'deny' : 'warn',
    other,
    otherField: proxy ? claim.field : found.route.field,
    winner: proxyWins === Boolean(proxy) ? 'mine' : 'theirs',
    message: `${describeRoute(claim)} is also claimed by ${other.kind} ${other.key}. ${outcome}${isSure ? '' : IF_TOGETHER}`,
    fix: `Use another host or path${other.namespace === own.namespace ? `, or remove the route from ${other.key}` : ''}.${isDenied ? handOver(other, own) : ''}`,
  }
}

function against(id: string, meetings: readonly Meeting[], proxy?: HttpProxy): Fault[] {
  return meetings.filter(meeting => ruleFor(meeting) === id).map(meeting => toFault(meeting, proxy))
}

function hostLock(host: string, detail: string, variant?: string): Lock {
  return { name: `contour fqdn ${host}`, key: '', detail, ...(variant && { variant }) }
}

/** A child's host does not follow from its record, so only roots take locks. */
function rootLocks(proxy: HttpProxy): Lock[] {
  if (!isRoot(proxy)) return []
  const { virtualHost, routes, includes } = proxy.spec
  const details = [
    '',
    ...routes.map(route => matchKey(join([route]))),
    ...includes.map(include => include.key + pathText([include])),
  ]
  return details.map(detail => hostLock(virtualHost.fqdn, `${classOf(proxy).className} ${detail}`))
}

function ingressLocks({ controller, className, ingress }: BoundIngress): Lock[] {
  const paths = controller.id === CONTOUR.id ? pathsOf(ingress).filter(({ source }) => source.host) : []
  return paths.map(({ source, kind, value }) => hostLock(source.host, `${className} ${kind} ${value}`, 'Ingress'))
}

function mayMeetProxy({ controller }: BoundIngress, cluster: ClusterView): boolean {
  return controller.id === CONTOUR.id && cluster.hasRows(rootsByHost)
}

export const extensions: readonly RuleExtension[] = [
  {
    id: 'duplicate-route',
    locks: { httpProxy: rootLocks, ingress: ingressLocks },
    locksAgainst: storedProxies.id,
    wakesOn: { ingress: [mayMeetProxy] },
    httpProxy: (proxy, cluster) => [
      ...secondRoots(proxy, cluster),
      ...repeats(proxy),
      ...withinTree(proxy, cluster),
      ...against('duplicate-route', meetingsOfProxy(proxy, cluster), proxy),
    ],
    ingress: (bound, cluster) => against('duplicate-route', meetingsOfIngress(bound, cluster)),
  },
  {
    id: 'route-takeover',
    wakesOn: { ingress: [mayMeetProxy] },
    httpProxy: (proxy, cluster) => against('route-takeover', meetingsOfProxy(proxy, cluster), proxy),
    ingress: (bound, cluster) => against('route-takeover', meetingsOfIngress(bound, cluster)),
  },
]
