import type { Fault } from '../../../../model/finding.js'
import { Index, type IndexRow } from '../../../../model/indexes.js'
import { keyOf, type Reviewed } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { distinct, NONE } from '../../../../util/collections.js'
import { listOf, quote } from '../../../../util/text.js'
import { route, SPECIFICATION, WEB } from '../../examples.js'
import { certificatesOf } from '../../key-pairs.js'
import { nameOf } from '../../lookups.js'
import { GROUP, isService, type AnyRoute, type ListenerOwner, type Reference } from '../../records.js'
import { hasFilters } from '../triggers.js'
import { targetsOf, type Target } from './targets.js'

/** No implementation can add a kind to these. `v1` is a version that was taken for a group. */
const CLOSED_GROUPS = ['', 'v1', 'apps', 'networking.k8s.io']

function* ofWrongKind(reference: Reference, wanted: string, otherwise: string): Iterable<Fault> {
  const { group, kind, field } = reference
  const isWrong =
    kind === wanted ? group !== '' && [...CLOSED_GROUPS, GROUP].includes(group) : CLOSED_GROUPS.includes(group)
  if (isWrong)
    yield {
      subject: `${group} ${nameOf(reference)}`,
      field,
      message: `Kind ${quote(kind)} of API group ${quote(group)} cannot be used here, so ${otherwise}.`,
      fix: `For a ${wanted}, leave out group and kind. For a kind of the implementation, give its group too.`,
    }
}

function* absentService({ reference, otherwise }: Target, cluster: ClusterView): Iterable<Fault> {
  const { namespace, name, port, field } = reference
  const [key, service] = [keyOf(namespace, name), cluster.service(namespace, name)]
  const ports = service?.spec.ports.map(found => found.port) ?? []
  if (!service && cluster.knows('Service'))
    yield {
      subject: key,
      field,
      message: `Service ${quote(key)} does not exist, so ${otherwise}.`,
      fix: 'Create it, or correct the reference.',
    }
  if (port !== undefined && ports.length > 0 && !ports.includes(port))
    yield {
      subject: `${key}:${port}`,
      field,
      onDependency: { field: 'spec.ports' },
      message: `Service ${key} has no port ${port}, so ${otherwise}.`,
      fix: `Name a port of the Service, not a targetPort: ${listOf(ports, 'or', 4)}.`,
    }
}

/** The general rules look at all other Services. */
function sideServicesOf(object: AnyRoute): Target[] {
  const isPortRoute = object.kind === 'TCPRoute' || object.kind === 'UDPRoute'
  return targetsOf(object).filter(({ reference, isMirror }) => isService(reference) && (isMirror || isPortRoute))
}

function rowsOf(object: AnyRoute): IndexRow<AnyRoute>[] {
  return distinct(sideServicesOf(object).map(({ reference }) => nameOf(reference))).map(name => [name, object])
}

const bySideService = new Index<AnyRoute>('Gateway API routes by mirror, or by backend of TCP and UDP', {
  gatewayRoute: rowsOf,
  portRoute: rowsOf,
})

export function sideUsersOf(object: Reviewed, cluster: ClusterView): readonly Reviewed[] {
  return object.kind === 'Service' ? cluster.lookup(bySideService, nameOf(object)) : NONE
}

function* ofRoute(object: AnyRoute, cluster: ClusterView): Iterable<Fault> {
  for (const { reference, otherwise } of targetsOf(object))
    if (!isService(reference)) yield* ofWrongKind(reference, 'Service', otherwise)
  for (const target of sideServicesOf(object)) yield* absentService(target, cluster)
}

function* ofListeners(owner: ListenerOwner, cluster: ClusterView): Iterable<Fault> {
  for (const { reference, otherwise } of certificatesOf(owner, cluster))
    yield* ofWrongKind(reference, 'Secret', otherwise)
}

export const referenceUnresolved = defineRule({
  id: 'gateway-reference-unresolved',
  severity: 'warn',
  harms: 'self',
  rechecksOn: ['Service'],
  indexes: [bySideService],
  summary:
    "A backend or certificate is of a built-in kind that cannot be one, or a mirror's, TCPRoute's or UDPRoute's Service or port is missing.",
  why: 'The object gets ResolvedRefs=False. A route keeps its match, so no other route takes those requests.',
  source: SPECIFICATION,
  examples: () => ({
    bad: [route('shop/site', { rules: [{ backendRefs: [{ ...WEB, group: 'apps', kind: 'Deployment' }] }] })],
    good: [
      route('shop/site', {
        rules: [{ backendRefs: [{ ...WEB, group: 'multicluster.x-k8s.io', kind: 'ServiceImport' }] }],
      }),
    ],
  }),
  wakesOn: { gatewayRoute: [hasFilters, ({ spec }) => spec.rules.some(({ backends }) => !backends.every(isService))] },
  gatewayRoute: ofRoute,
  portRoute: ofRoute,
  gateway: ofListeners,
  listenerSet: ofListeners,
})
