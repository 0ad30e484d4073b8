import { REACHES, type MapDocument, type MapFinding, type MapRoute, type Reach } from '../explain/map/model.js'
import { concat, distinct, groupBy } from '../util/collections.js'
import { routesTaking, takesHost, urlOf, type Fit } from './url-search.js'
import type { View } from './view.js'
import { nameOf } from './words.js'

/** The map, with what the page derives from it once, and the filters. */

export function at<Item>(list: readonly Item[], position: number): Item {
  const item = list[position]
  if (item === undefined) throw new Error('The data of this map is damaged.')
  return item
}

export function isPublic({ reach, takes }: MapRoute): boolean {
  return takes !== 'nothing' && (reach === 'public' || reach === 'probably-public')
}

export function isOpen(route: MapRoute): boolean {
  return isPublic(route) && route.isGuarded === false && route.targets.length > 0 && !route.answer
}

/** Nothing that is worked out guards it, and something that is not worked out may. */
export function mayBeOpen(route: MapRoute): boolean {
  return isPublic(route) && route.isGuarded === undefined && route.targets.length > 0 && !route.answer
}

export function widestReach(routes: readonly MapRoute[]): Reach {
  return REACHES.find(reach => routes.some(route => route.reach === reach)) ?? 'unknown'
}

type Choices<Item> = ReadonlyMap<string, { readonly title: string; readonly test: (item: Item) => boolean }>

export const REACH_CHOICES: Choices<MapRoute> = new Map([
  ['public', { title: 'Public, or probably', test: isPublic }],
  ['open', { title: 'Public and open to all', test: isOpen }],
  ['unchecked', { title: 'Public, access unknown', test: mayBeOpen }],
  ['unknown', { title: 'Unknown', test: ({ reach }) => reach === 'unknown' }],
  ['internal', { title: 'Internal, or probably', test: ({ reach }) => reach.endsWith('internal') }],
  ['unserved', { title: 'Not served', test: ({ reach }) => reach === 'unserved' }],
])

export const SEVERITY_CHOICES: Choices<MapFinding> = new Map([
  ['deny', { title: 'Denials', test: ({ severity }) => severity === 'deny' }],
  ['warn', { title: 'Warnings and denials', test: ({ severity }) => severity !== 'info' }],
  ['info', { title: 'Any finding', test: () => true }],
  ['broken', { title: 'Broken', test: ({ breaks, isConflict }) => breaks && !isConflict }],
  ['conflict', { title: 'In conflict', test: ({ isConflict }) => isConflict }],
])

export interface Host {
  readonly name: string
  readonly routes: readonly MapRoute[]
  /** The namespaces that answer for it. Those that only lose a conflict for it come last. */
  readonly owners: readonly string[]
}

export interface Selection {
  readonly routes: readonly MapRoute[]
  readonly findings: readonly MapFinding[]
  /** Set for a search by URL. */
  readonly fits: ReadonlyMap<MapRoute, Fit> | undefined
}

export class Atlas {
  readonly hosts: readonly Host[]
  readonly namespaces: readonly string[]
  readonly controllers: readonly string[]
  readonly routesOfBalancer: ReadonlyMap<number, readonly MapRoute[]>
  readonly #routesOfFinding: ReadonlyMap<MapFinding, readonly { readonly route: MapRoute }[]>
  readonly #hostByName: ReadonlyMap<string | undefined, Host>
  #texts: ReadonlyMap<MapRoute, string> | undefined

  constructor(readonly map: MapDocument) {
    const named = groupBy(map.routes, ({ host }) => host ?? '')
    named.delete('')
    this.hosts = [...named.keys()].sort().map(name => this.#host(name, named.get(name) ?? []))
    this.#hostByName = new Map(this.hosts.map(host => [host.name, host]))
    const shown = [...map.routes, ...map.findings].map(({ object }) => at(map.objects, object).namespace)
    this.namespaces = distinct(shown).sort()
    this.controllers = distinct(map.balancers.map(({ controller }) => controller)).sort()
    this.routesOfBalancer = groupBy(map.routes, ({ balancer }) => balancer)
    const pairs = concat(map.routes, route => this.findingsOn(route).map(finding => ({ finding, route })))
    this.#routesOfFinding = groupBy(pairs, ({ finding }) => finding)
  }

  #host(name: string, routes: readonly MapRoute[]): Host {
    const loses = ({ marks }: MapRoute): number => Number(marks.some(({ side }) => side === 'loser'))
    const owners = routes
      .toSorted((a, b) => loses(a) - loses(b))
      .map(({ delegatedBy, object }) => delegatedBy ?? at(this.map.objects, object).namespace)
    return { name, routes, owners: distinct(owners) }
  }

  hostOf({ host }: MapRoute): Host | undefined {
    return this.#hostByName.get(host)
  }

  /** Its own and its load balancer's, the worst first. */
  findingsOn({ marks, balancer }: MapRoute): MapFinding[] {
    const positions = [...marks.map(({ finding }) => finding), ...at(this.map.balancers, balancer).findings]
    return distinct(positions.sort((a, b) => a - b)).map(position => at(this.map.findings, position))
  }

  routesWith(finding: MapFinding): MapRoute[] {
    return this.#routesOfFinding.get(finding)?.map(({ route }) => route) ?? []
  }

  #textOf(route: MapRoute): string {
    const { map } = this
    const { name, controller, facts } = at(map.balancers, route.balancer)
    const behind = route.targets.map(position => at(map.targets, position))
    const words = [
      [name, controller, ...facts, route.host, ...(route.aliases ?? []), route.label, ...route.protections],
      nameOf(at(map.objects, route.object)),
      ...behind.map(({ service, externalName, workloads }) => [
        service,
        externalName,
        ...workloads.map(({ key }) => key),
      ]),
      this.findingsOn(route).map(({ rule }) => rule),
    ]
    return words.flat().join(' ').toLowerCase()
  }

  /** A filter of a value that it does not know, as in a link made by hand, lets nothing through. */
  select({ q = '', namespace, controller, reach, severity, host, owners, finding }: View): Selection {
    const { map } = this
    const url = urlOf(q)
    const fits = url && routesTaking(url, map.routes)
    const words = url ? [] : q.toLowerCase().split(/\s+/).filter(Boolean)
    if (words.length > 0) this.#texts ??= new Map(map.routes.map(route => [route, this.#textOf(route)]))

    const isWanted = (found: MapFinding): boolean =>
      (!finding || found.id === finding) && (!severity || SEVERITY_CHOICES.get(severity)?.test(found) === true)
    const routes = (fits ? [...fits.keys()] : map.routes).filter(
      route =>
        (!namespace || at(map.objects, route.object).namespace === namespace) &&
        (!controller || at(map.balancers, route.balancer).controller === controller) &&
        (!reach || REACH_CHOICES.get(reach)?.test(route)) &&
        (!host || route.host === host) &&
        (!owners || (this.hostOf(route)?.owners.length ?? 0) > 1) &&
        words.every(word => this.#texts?.get(route)?.includes(word) || takesHost(route, word)) &&
        (!(finding ?? severity) || this.findingsOn(route).some(isWanted)),
    )

    const onRoutes = new Set(concat(routes, route => this.findingsOn(route)))
    // Such as one on a Service that no route leads to.
    const passesAlone = ({ object, rule, message }: MapFinding): boolean =>
      !(url ?? controller ?? reach ?? host ?? owners) &&
      (!namespace || at(map.objects, object).namespace === namespace) &&
      words.every(word => `${nameOf(at(map.objects, object))} ${rule} ${message}`.toLowerCase().includes(word))
    const findings = map.findings.filter(found => isWanted(found) && (onRoutes.has(found) || passesAlone(found)))
    return { routes, findings, fits }
  }
}
