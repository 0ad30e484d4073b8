import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { asRouteMatch, matchIn, routingTables } from '../../src/explain/tables.js'
import { outcomeOf } from '../../src/explain/url.js'
import { asSeenIn } from '../../src/model/route.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { kindOfManifest, storeFromState } from './store.js'

const catalogue = builtInCatalogue.withSettings()

/** What the one load balancer of these manifests does with a request, as `diff` asks. */
export function arrive(manifests, url = 'https://shop.example.com/', more = {}) {
  const records = manifests.map(one => catalogue.completed(kindOfManifest(one, catalogue).decode(one, 'default'), one))
  const snapshot = new ClusterSnapshot(storeFromState(records, catalogue))
  const { protocol, hostname: host, pathname: path, search } = new URL(url)
  const scheme = protocol === 'http:' ? ('http' as const) : ('https' as const)
  const request = { scheme, host, port: scheme === 'http' ? 80 : 443, path, query: search.slice(1), ...more }
  const routing = matchIn(routingTables(snapshot)[0], request, snapshot)
  const outcome = outcomeOf(routing, snapshot)
  const match = routing.matches.find(({ condition, meets }) => !condition || meets)
  if (!match) return { outcome }
  const { set, field } = asRouteMatch(match)
  const cluster = snapshot.around(set.object)
  const seen = asSeenIn(set, cluster)
  const route = seen.routes.find(one => one.field === field)
  const hops = seen.hops(cluster)
  const { protections, limits, unmodelled } = hops.controls(route, { request })
  return {
    outcome,
    path: hops.rewrite(route)?.apply(path, request),
    needs: route.needs,
    shares: match.shares?.map(({ backend, weight }) => `${backend.name} ${weight}`),
    protections: protections.map(({ type, ranges, against }) => [type, ranges, against].filter(Boolean).join(' ')),
    limits: Object.fromEntries(Object.entries(limits).map(([type, { value }]) => [type, value])),
    setLimits: Object.fromEntries(
      Object.entries(limits).flatMap(([type, { value, isDefault }]) => (isDefault ? [] : [[type, value]])),
    ),
    unmodelled: unmodelled.map(({ what, mayDecide }) => (mayDecide ? `${what}!` : what)),
    contents: unmodelled.map(({ content }) => content),
  }
}

/** A row is a title, manifests, what `arrive` must give, and its further arguments. Lists that it omits must be empty. */
export function controlsTable(t, rows) {
  for (const [title, manifests, wanted, url, more] of rows) {
    const found = arrive(manifests, url, more)
    const all = found.protections ? { protections: [], unmodelled: [], setLimits: {}, ...wanted } : wanted
    t.strictSame(Object.fromEntries(Object.keys(all).map(key => [key, found[key]])), all, title)
  }
  t.end()
}
