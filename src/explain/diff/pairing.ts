import { concat, groupBy, mapDefined } from '../../util/collections.js'
import { ByHost } from '../deletion/hosts.js'
import type { Balancer, Site } from './handling.js'
import { both, type Pair } from './side.js'

/** Which load balancer of one side is compared with which of the other, for one host. */

export interface Serving {
  readonly balancer: Balancer
  /** Those that can bear on the host. */
  readonly sites: readonly Site[]
  /** 2 if it names the host, 1 for a wildcard, 0 if it has only routes for all hosts, -1 if none. */
  readonly closeness: number
}

export class Balancers {
  readonly #byHost: ByHost<{ balancer: Balancer; site: Site }>
  readonly #byTitle: ReadonlyMap<string, Balancer>

  constructor(readonly all: readonly Balancer[]) {
    const rows = concat(all, balancer => balancer.sites.map(site => ({ balancer, site })))
    this.#byHost = new ByHost(rows, ({ site }) => site.hosts)
    this.#byTitle = new Map(all.map(balancer => [balancer.title, balancer]))
  }

  serving(host: string): Serving[] {
    const closenessOf = ({ hosts }: Site): number =>
      hosts.includes(host) ? 2 : Number(hosts.some(name => name.startsWith('*') && host.endsWith(name.slice(1))))
    return [...groupBy(this.#byHost.near(host), ({ balancer }) => balancer)].map(([balancer, rows]) => ({
      balancer,
      sites: rows.map(({ site }) => site),
      closeness: rows.reduce((most, { site }) => Math.max(most, closenessOf(site)), 0),
    }))
  }

  /** Also where it has no route for the host. */
  titled(title: string, among: readonly Serving[]): Serving | undefined {
    const balancer = this.#byTitle.get(title)
    return balancer && (among.find(found => found.balancer === balancer) ?? { balancer, sites: [], closeness: -1 })
  }
}

function closest(servings: readonly Serving[]): Serving[] {
  const most = Math.max(...servings.map(({ closeness }) => closeness))
  return servings.filter(({ closeness }) => closeness === most)
}

/** These serve Ingresses and Gateways from one proxy, behind one Service. */
const SERVE_BOTH = ['traefik', 'kong']

/** A move between the only Ingress class and the only Gateway of such a product. */
export function isOneProxy({ before, after }: Pair<Serving | undefined>, balancers: Pair<Balancers>): boolean {
  if (!before || !after || !SERVE_BOTH.includes(before.balancer.product)) return false
  const own = [...balancers.before.all, ...balancers.after.all].filter(
    ({ product }) => product === before.balancer.product,
  )
  return (
    own.includes(after.balancer) &&
    Boolean(before.balancer.gateways) !== Boolean(after.balancer.gateways) &&
    new Set(own.map(({ title }) => title)).size === 2
  )
}

/** A public load balancer is replaced by a public one, if there is such. */
function mostAlike(own: Serving, candidates: readonly Serving[]): Serving | undefined {
  const isPublic = ({ sites }: Serving): boolean | undefined => sites[0]?.exposure()?.value
  const names = new Set(own.sites.map(({ set }) => set.object.key))
  const likeness = (other: Serving): number =>
    2 * Number(other.sites.some(({ set }) => names.has(set.object.key))) + Number(isPublic(other) === isPublic(own))
  return candidates.toSorted((a, b) => likeness(b) - likeness(a))[0]
}

/**
 * DNS is taken to lead to those that name the host most closely. One that stays is compared with itself. One that comes
 * or goes is compared with another that names the host, as clients may be moved between the two.
 */
export function pairsFor(host: string, balancers: Pair<Balancers>): Pair<Serving | undefined>[] {
  const all = both(balancers, side => side.serving(host))
  const { before, after } = both(all, closest)
  const counterpart = (
    own: Serving,
    side: keyof Pair<unknown>,
    others: readonly Serving[],
    free: readonly Serving[],
  ): Serving | undefined => {
    const itself = balancers[side].titled(own.balancer.title, all[side])
    if (itself && others.includes(itself)) return itself
    const naming = others.filter(({ closeness }) => closeness > 0)
    if (own.closeness > 0)
      return (
        mostAlike(
          own,
          free.filter(found => naming.includes(found)),
        ) ??
        mostAlike(own, naming) ??
        itself
      )
    return naming.length > 0 ? undefined : (mostAlike(own, free) ?? itself)
  }
  const unmatched = (own: readonly Serving[], others: readonly Serving[]): Serving[] =>
    own.filter(({ balancer }) => !others.some(other => other.balancer.title === balancer.title))
  const isAside = (own: Serving, others: readonly Serving[]): boolean =>
    own.closeness === 0 && others.some(({ closeness }) => closeness > 0)

  const pairs: Pair<Serving | undefined>[] = []
  const isPaired = (serving: Serving): boolean => pairs.some(pair => pair.after === serving)
  for (const own of before.filter(found => !isAside(found, after))) {
    const free = unmatched(after, before).filter(found => !isPaired(found))
    pairs.push({ before: own, after: counterpart(own, 'after', after, free) })
  }
  const arrivals = after.filter(found => !isPaired(found) && !isAside(found, before))
  return [...pairs, ...mapDefined(arrivals, own => ({ before: counterpart(own, 'before', before, []), after: own }))]
}
