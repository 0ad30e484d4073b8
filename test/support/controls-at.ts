import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { asRouteMatch, matchIn, routingTables } from '../../src/explain/tables.js'
import { outcomeOf } from '../../src/explain/url.js'
import { asSeenIn } from '../../src/model/route.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { hopsOf } from '../../src/toolkit/hops/request-path.js'
import { isWithin } from '../../src/util/field.js'
import { kindOfManifest, storeFromState } from './store.js'

const catalogue = builtInCatalogue.withSettings()

/** The first match of a URL in the only routing table, with what the commands derive from it. */
export function arrivalAt(url: string, manifests) {
  const { protocol, hostname: host, pathname: path, search } = new URL(url)
  const scheme = protocol === 'https:' ? 'https' : 'http'
  const request = { scheme, host, path, port: scheme === 'https' ? 443 : 80, query: search.slice(1) } as const
  const records = manifests.map(raw => catalogue.completed(kindOfManifest(raw, catalogue).decode(raw, 'default'), raw))
  const snapshot = new ClusterSnapshot(storeFromState(records, catalogue))
  const routing = matchIn(routingTables(snapshot)[0], request, snapshot)
  const [match] = routing.matches.map(asRouteMatch)
  const controls = () => {
    const cluster = snapshot.around(match.set.object)
    const route = asSeenIn(match.set, cluster).routes.find(({ field }) => isWithin(match.field, field))
    return route && hopsOf(match.set, cluster).controls?.(route, { request })
  }
  return { match, controls, outcome: outcomeOf(routing, snapshot) }
}

/** The protections, the limits that somebody set, and what is not modelled (`!` where it may decide), one line each. */
export function controlsAt(url: string, manifests): string[] | undefined {
  const found = arrivalAt(url, manifests).controls()
  return (
    found && [
      ...found.protections.map(({ type, ranges, against }) => `${type} ${ranges?.join() ?? against ?? ''}`.trim()),
      ...Object.entries(found.limits).flatMap(([type, limit]) =>
        limit && !limit.isDefault ? `${type} ${limit.value}` : [],
      ),
      ...found.unmodelled.map(
        ({ what, mayDecide }) => `${mayDecide ? '!' : '?'} ${what.replace(/^the annotation .*\//, '')}`,
      ),
    ]
  )
}

export function limitsAt(url: string, manifests) {
  const limits = Object.entries(arrivalAt(url, manifests).controls()?.limits ?? {})
  return Object.fromEntries(limits.flatMap(([type, limit]) => (limit ? [[type, limit.value]] : [])))
}

type Row = [title: string, manifests: unknown[], expected: string[] | undefined, url?: string]

export function controlsTable(t, rows: Row[]): void {
  for (const [title, manifests, expected, url = 'https://shop.example.com/'] of rows)
    t.strictSame(controlsAt(url, manifests), expected, title)
}
