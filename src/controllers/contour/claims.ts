import type { BoundIngress, Clash, RouteClaim } from '../../model/controller.js'
import { pathClaim, sameDestination } from '../../toolkit/routing/bound.js'
import { onHttpListener } from './annotations.js'
import { isDefaultBackend, routesOf, type ContourPath } from './paths.js'

export function claimKeyOf(host: string, kind: ContourPath['kind'], value: string): string {
  return `${host} ${kind} ${value}`
}

export function claims(bound: BoundIngress): RouteClaim[] {
  // A route without a host is never put on the HTTPS listener.
  return routesOf(bound.ingress)
    .filter(({ source }) => source.host || onHttpListener(bound.ingress))
    .map(({ source, kind, value }) => pathClaim(bound, source, claimKeyOf(source.host, kind, value)))
}

export function clash(mine: RouteClaim, theirs: RouteClaim): Clash {
  const withDefault = isDefaultBackend(mine) || isDefaultBackend(theirs)
  const note = withDefault ? 'A defaultBackend is the path "/" of no host. ' : ''
  const alike = sameDestination(mine, theirs)
  if (mine.owner === theirs.owner) {
    const severity = alike || withDefault ? 'warn' : 'deny'
    return { type: 'duplicate', severity, winner: 'mine', outcome: `${note}Contour keeps only the later entry.` }
  }
  return {
    type: 'duplicate',
    // A chart may give each of its Ingresses the same defaultBackend.
    severity: alike && withDefault ? 'warn' : 'deny',
    winner: 'either',
    outcome: `${note}Contour keeps one of them, and may change over whenever it rebuilds.`,
  }
}
