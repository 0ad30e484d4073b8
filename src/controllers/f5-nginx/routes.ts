import { isSolver, pathClaim } from '../../model/bound.js'
import type { BoundIngress, Clash, RouteClaim } from '../../model/controller.js'
import type { Ingress } from '../../model/resources.js'

const MERGEABLE = 'nginx.org/mergeable-ingress-type'

function isMinion({ annotations }: Ingress): boolean {
  return annotations.get(MERGEABLE) === 'minion'
}

export function* claims(bound: BoundIngress): Iterable<RouteClaim> {
  const { ingress } = bound
  if (isMinion(ingress)) {
    for (const path of ingress.paths) yield pathClaim(bound, path, `minion ${path.host} ${path.path}`)
    return
  }
  for (const { host, field } of ingress.spec.rules) {
    yield { key: `host ${host}`, owner: bound, host, path: undefined, backend: undefined, field: `${field}.host` }
  }
  // nginx accepts one regular expression twice. These claims can only clash within the Ingress.
  if (ingress.annotations.get('nginx.org/path-regex')?.startsWith('case_')) return
  for (const path of ingress.paths) {
    const location = `${path.pathType === 'Exact' ? '= ' : ''}${path.path || '/'}`
    yield pathClaim(bound, path, `location ${ingress.key} ${path.host} ${location}`)
  }
}

function servedFirst(a: Ingress, b: Ingress): boolean {
  return a.createdAt === b.createdAt ? (a.uid ?? '') > (b.uid ?? '') : a.createdAt < b.createdAt
}

function duplicate(outcome: string, fix?: string): Clash {
  return { type: 'duplicate', severity: 'deny', winner: 'either', outcome, fix }
}

function withinOneIngress({ owner, path }: RouteClaim): Clash {
  if (path === undefined) return duplicate('F5 NGINX rejects an Ingress that repeats a host.', 'Merge the two rules.')
  if (isMinion(owner.ingress)) return duplicate('F5 NGINX drops a path that a minion repeats.')
  return duplicate('nginx refuses the duplicate location, so no Ingress of this controller can reload.')
}

export function clash(mine: RouteClaim, theirs: RouteClaim): Clash {
  if (mine.owner === theirs.owner) return withinOneIngress(mine)
  const [own, other] = [mine.owner.ingress, theirs.owner.ingress]
  const loser = servedFirst(own, other) ? other.key : 'this one'
  if (isMinion(own)) return duplicate(`F5 NGINX gives a path to the older minion, so ${loser} loses it.`)
  const fix = isSolver(own)
    ? `Annotate ${other.key} with acme.cert-manager.io/http01-edit-in-place: "true", or make the solver a minion.`
    : `Use another host, add the paths to ${other.key}, or share the host as master and minions (${MERGEABLE}).`
  return duplicate(`F5 NGINX gives a whole host to the older Ingress, so ${loser} loses it, whatever its paths.`, fix)
}
