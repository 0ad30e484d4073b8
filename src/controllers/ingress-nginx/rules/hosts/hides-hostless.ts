import type { BoundIngress } from '../../../../model/controller.js'
import { Index } from '../../../../model/indexes.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { mountOf } from '../../../../toolkit/hops/mounts.js'
import { isChallengePath } from '../../../../toolkit/routing/bound.js'
import { quote } from '../../../../util/text.js'
import { nginxIngress, source } from '../../examples.js'
import { locationsByHostOf, locationsOf, upstreamOf, type Location } from '../../locations.js'
import { keyIn, nameOf, ownRows, peersAmong } from '../../peers.js'
import { othersOnHost } from '../paths/overlaps.js'
import { memberOf } from './names.js'

function isRoot({ path, exact }: Location): boolean {
  return !exact && mountOf({ path: { type: 'by-controller', value: path } })?.prefix === ''
}

/** A hostless `/` is a catch-all for unknown names, and is meant to give way. */
function hostlessOf(bound: BoundIngress): Location[] {
  return locationsOf(bound).filter(entry => entry.host === '' && !isRoot(entry) && !isChallengePath(entry.path))
}

/** Other teams' hostless paths are not expected under this team's names. */
const hostlessPaths = new Index<Location>(
  'ingress-nginx hostless paths by namespace',
  ownRows(bound => hostlessOf(bound).map(entry => [keyIn(bound, bound.ingress.namespace), entry])),
)

function meetsHostless(bound: BoundIngress, cluster: ClusterView): boolean {
  return hostlessOf(bound).length > 0 || cluster.size(hostlessPaths, keyIn(bound, bound.ingress.namespace)) > 0
}

function hiddenOn(
  host: string,
  hostless: readonly Location[],
  bound: BoundIngress,
  cluster: ClusterView,
): Location | undefined {
  const own = locationsByHostOf(bound).get(host) ?? []
  if (own.some(isRoot) || memberOf(host, bound, cluster, 'fallback')) return undefined
  const all = [...own, ...othersOnHost(bound, host, cluster)]
  if (all.some(isRoot)) return undefined
  const [paths, upstreams] = [new Set(all.map(({ path }) => path)), new Set(all.map(upstreamOf))]
  return hostless.find(entry => !paths.has(entry.path) && !upstreams.has(upstreamOf(entry)))
}

export const hidesHostless = defineRule({
  id: 'nginx-host-hides-hostless-path',
  severity: 'warn',
  harms: 'self',
  summary: 'A host has no path "/", and a path of the same namespace has no host.',
  why: 'A named host gets a server of its own, and nginx never falls back to the hostless one. That path answers 404 there.',
  source: source('controller/controller'),
  examples: () => ({
    bad: [
      nginxIngress('shop/cart', {}, { host: '', path: '/cart', service: 'cart' }),
      nginxIngress('shop/search', {}, { path: '/search' }),
    ],
    good: [
      nginxIngress('shop/cart', {}, { path: '/cart', service: 'cart' }),
      nginxIngress('shop/search', {}, { path: '/search' }),
    ],
  }),
  indexes: [hostlessPaths],
  wakesOn: { ingress: [meetsHostless] },
  *ingress(bound, cluster) {
    const { namespace, spec } = bound.ingress
    const others = peersAmong(cluster.lookup(hostlessPaths, keyIn(bound, namespace)), bound, cluster)
    const hostless = [...hostlessOf(bound), ...others]
    if (hostless.length === 0 || spec.defaultBackend) return
    for (const [host, [first]] of locationsByHostOf(bound)) {
      if (!host || !first || isChallengePath(first.path)) continue
      const hidden = hiddenOn(host, hostless, bound, cluster)
      if (!hidden) continue
      const owner = hidden.bound.ingress
      yield {
        subject: host,
        field: first.field.replace(/\.http\.paths\[\d+\]$/, '.host'),
        sharedCause: owner === bound.ingress ? undefined : `the hostless paths of ${owner.key}`,
        message: `${host} gets a server of its own, so the hostless path ${quote(hidden.path)} of ${nameOf(hidden.bound, bound)} answers 404 under that name.`,
        fix: `If it should be reached there, give that path a rule for ${host} too.`,
      }
      // One is enough, and each further host would walk the hostless paths again.
      return
    }
  },
})
