import { isDeepStrictEqual } from 'node:util'
import { classOf, lacksClass } from '../../addons/gateway-api/implementations.js'
import { gatewayKind } from '../../addons/gateway-api/kinds.js'
import type { Gateway } from '../../addons/gateway-api/records.js'
import { isKind } from '../../model/kind.js'
import { isWorkload, type Container } from '../../model/records.js'
import { identityOf, type Resource } from '../../model/resource.js'
import type { Route } from '../../model/route.js'
import { contentOf, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { itemsAt, valueAt, without } from '../../toolkit/hops/spec-values.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { isGatewayRoute } from '../deletion/gateway-probes.js'
import { labelOf } from '../deletion/probe.js'
import { routeSetOf } from '../deletion/route-probes.js'
import type { Gap } from './compare.js'
import { destinationOfBackend } from './destinations.js'
import { both, type Pair, type Side } from './side.js'

/** Changes that no request shows in full. They are listed, so that silence never stands for them. */

export interface Leftover extends Gap {
  readonly object: string
}

type Changed = Pair<Resource | undefined>

/** The fields that some request matched, by the identity of their object. */
export type Reached = Map<string, Set<string>>

/** Each route that no request reached, in words that a rename or a new order leaves alone. */
function unreachedRoutes(resource: Resource, side: Side, reached: Reached): string[] {
  const fields = reached.get(identityOf(resource))
  const set = routeSetOf(resource, side.snapshot)
  if (!set) return isGatewayRoute(resource) && !fields ? [contentOf(wholeSpecOf(resource))] : []
  const isReached = (field: string): boolean =>
    [...(fields ?? NONE)].some(found => found.startsWith(field) || field.startsWith(found))
  const matchOf = ({ host, path, condition }: Route): string => contentOf([host, path, condition])
  // Some controllers drop a route that another of the object repeats, or whose Service is missing. That is modelled.
  const tried = new Set(set.routes.filter(({ field }) => fields?.has(field) === true || isReached(field)).map(matchOf))
  const leadsNowhere = ({ backends }: Route): boolean =>
    backends.length > 0 && backends.every(backend => destinationOfBackend(set, backend, side).type === 'status')
  return set.routes
    .filter(route => !tried.has(matchOf(route)) && !leadsNowhere(route) && (route.path ?? route.backends[0]))
    .map(({ host, path, condition, backends }) =>
      contentOf([
        resource.namespace,
        host,
        path,
        condition,
        backends.map(({ name, port }) => `${name}:${port}`).sort(),
      ]),
    )
}

/** ingress2gateway names the class of the Ingress, which is seldom a GatewayClass. */
function missingClassOf(resource: Resource, { cluster }: Side): string | undefined {
  const parents = isGatewayRoute(resource) ? resource.spec.parents : NONE
  const gateways = parents.map(({ namespace, name }) => cluster.find(gatewayKind, namespace, name))
  const [first] = gateways
  return first && gateways.every(gateway => gateway && lacksClass(gateway, cluster))
    ? `Nothing serves ${labelOf(first)}, as its GatewayClass ${first.spec.className} does not exist. Set gatewayClassName, or add the class.`
    : undefined
}

function unreached(changed: readonly Changed[], sides: Pair<Side>, reached: Pair<Reached>): Leftover[] {
  const rowsIn = (name: keyof Changed): { resource: Resource; route: string }[] =>
    concat(
      mapDefined(changed, pair => pair[name]),
      resource => unreachedRoutes(resource, sides[name], reached[name]).map(route => ({ resource, route })),
    )
  const before = new Set(rowsIn('before').map(({ route }) => route))
  const reason =
    'No request that was tried reaches a route of it. It may be served by nobody, by a mesh, or on a port or by a pattern that is not modelled.'
  const objects = distinct(
    mapDefined(rowsIn('after'), ({ resource, route }) => (before.has(route) ? undefined : resource)),
  )
  return objects.map(resource => ({
    object: labelOf(resource),
    reason: missingClassOf(resource, sides.after) ?? reason,
    differs: true,
  }))
}

function controllersIn(resource: Resource | undefined, { snapshot }: Side): Container[] {
  const { controllers } = snapshot.store.catalogue
  const containers = resource && isWorkload(resource) ? resource.containers : NONE
  return containers.filter(({ runs }) => runs?.some(({ id }) => controllers.some(known => known.id === id)))
}

function changedKeys({ before, after }: Pair<ReadonlyMap<string, string | undefined>>): string[] {
  return distinct([...before.keys(), ...after.keys()])
    .filter(key => before.get(key) !== after.get(key))
    .sort(compareText)
}

function settingsOf(containers: readonly Container[]): Map<string, string | undefined> {
  const entries = concat(containers, ({ image, commandLine }): (readonly [string, string | undefined])[] => [
    ['the image', image],
    ['the arguments', commandLine?.args.toSorted(compareText).join('\n')],
    ...(commandLine?.env ?? NONE),
  ])
  return new Map(entries)
}

function configMapsOfControllers(side: Side): Set<string> {
  const { store } = side.snapshot
  const workloads = [...store.resources()].filter(isWorkload).filter(found => controllersIn(found, side).length > 0)
  return new Set(
    concat(workloads, workload =>
      concat(store.catalogue.controllers, ({ installation }) =>
        workload.containers.some(container => installation?.runsIn(container))
          ? (installation?.configMapsOf?.(workload) ?? NONE)
          : NONE,
      ),
    ),
  )
}

function dataOf(resource: Resource): ReadonlyMap<string, string> {
  const data = 'data' in resource && resource.data instanceof Map ? resource.data : NONE
  return new Map(Array.from(data, ([key, value]) => [String(key), String(value)]))
}

/** What picks and places its proxy. A class that is visible counts by its content, as a rename is no change. */
function gatewaySettingsOf(gateway: Gateway, { cluster }: Side): Map<string, string> {
  const [spec, gatewayClass] = [wholeSpecOf(gateway), classOf(gateway, cluster)]
  const options = mapDefined(itemsAt(spec, 'listeners'), listener => valueAt(listener, 'tls.options'))
  return new Map([
    ['the class', gatewayClass ? contentOf(without(wholeSpecOf(gatewayClass), 'description')) : gateway.spec.className],
    ['the addresses', contentOf(spec.addresses)],
    ['the parametersRef', contentOf(valueAt(spec, 'infrastructure.parametersRef'))],
    ["the listeners' TLS options", distinct(options.map(contentOf)).sort().join()],
  ])
}

function changedSettings(changed: readonly Changed[], sides: Pair<Side>): Leftover[] {
  const configMaps = configMapsOfControllers(sides.after)
  const partsOf = ({ before, after }: Pair<Resource>): string[] => {
    if (after.kind === 'ConfigMap') return configMaps.has(after.key) ? changedKeys(both({ before, after }, dataOf)) : []
    if (isKind(before, gatewayKind) && isKind(after, gatewayKind))
      return changedKeys({
        before: gatewaySettingsOf(before, sides.before),
        after: gatewaySettingsOf(after, sides.after),
      })
    if (isWorkload(after))
      return changedKeys({
        before: settingsOf(controllersIn(before, sides.before)),
        after: settingsOf(controllersIn(after, sides.after)),
      })
    const isOfClass = sides.after.snapshot.store.catalogue.kindOf(after).hook === 'classParameters'
    return isOfClass && !isDeepStrictEqual(wholeSpecOf(before), wholeSpecOf(after)) ? ['the spec'] : []
  }
  return mapDefined(changed, ({ before, after }) => {
    const parts = before && after ? partsOf({ before, after }) : NONE
    const reason = `A controller's settings change (${listOf(parts, 'and', 5)}), and only some of their effects are modelled.`
    return after && parts.length > 0 ? { object: labelOf(after), reason, differs: true } : undefined
  })
}

export function leftoversOf(changed: readonly Changed[], sides: Pair<Side>, reached: Pair<Reached>): Leftover[] {
  return [...unreached(changed, sides, reached), ...changedSettings(changed, sides)]
}
