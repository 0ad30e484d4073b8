import type { Controls } from '../../../model/controls.js'
import { Index } from '../../../model/indexes.js'
import type { Settings } from '../../../model/records.js'
import { kindIdOf, type Resource } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { wholeSpecOf } from '../../../toolkit/hops/controls.js'
import { itemsAt, textAt } from '../../../toolkit/hops/spec-values.js'
import { labelSelector, unmetRequirements, type LabelSelector } from '../../../toolkit/label-selector.js'
import { concat, distinct, groupBy, isMapping, mapDefined } from '../../../util/collections.js'
import { perRecord } from '../../../util/memo.js'
import { compareText } from '../../../util/text.js'
import type { Place } from '../attachment.js'
import { nameOf } from '../lookups.js'
import type { Gateway, GatewayRoute, Reference, RouteRule } from '../records.js'
import { PRODUCTS, type Product } from './products.js'
import { joined, Reading, type Fields } from './reading.js'
import { asWritten } from './standard.js'
import { vendorKindById } from './vendors.js'

/** Which policies hold for a rule on a listener. */

interface Attached {
  readonly policy: Settings
  readonly section?: string | undefined
  readonly selector?: LabelSelector | undefined
}

/** An object, or with `section` one of its rules or listeners. */
interface Level extends Pick<Resource, 'kind' | 'namespace' | 'name'> {
  readonly labels?: Resource['labels']
  readonly section?: string | undefined
}

const SELECTED = '*'
const ISTIO_ROOT = 'istio-system'

export function fieldsOf(object: Resource): Fields {
  if (!('content' in object) || !isMapping(object.content)) return wholeSpecOf(object)
  return isMapping(object.content.spec) ? object.content.spec : object.content
}

export function findNamed(
  { group, kind, namespace, name }: Omit<Reference, 'field'>,
  cluster: ClusterView,
): Resource | undefined {
  const known = cluster.catalogue.findKind(group, kind)
  return known && cluster.find(known, namespace, name)
}

function attachmentsOfPolicy(policy: Settings): [string, Attached][] {
  const vendor = vendorKindById.get(kindIdOf(policy))
  if (!vendor) return []
  const spec = fieldsOf(policy)
  const keyOf = (kind = '', name = SELECTED): string => nameOf({ kind, namespace: policy.namespace, name })
  const selecting = (kind: string | undefined, written: unknown): [string, Attached][] => {
    const selector = labelSelector.safeParse(written).data
    return selector ? [[keyOf(kind), { policy, selector }]] : []
  }
  const named = mapDefined(
    [spec.targetRef, ...itemsAt(spec, 'targetRefs')],
    (target): [string, Attached] | undefined => {
      const name = textAt(target, 'name')
      return name
        ? [keyOf(textAt(target, 'kind'), name), { policy, section: textAt(target, 'sectionName') || undefined }]
        : undefined
    },
  )
  if (vendor.product === PRODUCTS.istio && named.length === 0) return selecting('Pod', spec.selector ?? {})
  return [...named, ...concat(itemsAt(spec, 'targetSelectors'), found => selecting(textAt(found, 'kind'), found))]
}

export const policiesByTarget = new Index<Attached>('policies by target', { settings: attachmentsOfPolicy })

/** Istio's policies may select the pods of a Gateway, also from the root namespace, or name its class there. */
function istioLevels({ namespace, name, labels, spec }: Gateway): Level[] {
  const own = new Map([...labels, ['gateway.networking.k8s.io/gateway-name', name], ['istio.io/gateway-name', name]])
  return [
    ...[namespace, ISTIO_ROOT].map(where => ({ kind: 'Pod', namespace: where, name: '', labels: own })),
    { kind: 'GatewayClass', namespace: ISTIO_ROOT, name: spec.className },
  ]
}

function withSection({ kind, namespace, name, labels }: Resource, section: string | undefined): Level[] {
  const whole = { kind, namespace, name, labels }
  return section ? [{ ...whole, section }, whole] : [whole]
}

/** The oldest first. */
function policiesAt(level: Level, cluster: ClusterView): Settings[] {
  const { labels, section } = level
  const selecting = labels && !section ? cluster.lookup(policiesByTarget, nameOf({ ...level, name: SELECTED })) : []
  return [
    ...cluster.lookup(policiesByTarget, nameOf(level)).filter(found => found.section === section),
    ...selecting.filter(({ selector }) => selector && labels && unmetRequirements(selector, labels).length === 0),
  ]
    .map(({ policy }) => policy)
    .sort((a, b) => a.createdAt - b.createdAt || compareText(a.key, b.key))
}

function read(object: Resource, spec: Fields, title: string): Controls {
  const vendor = vendorKindById.get(kindIdOf(object))
  // An AuthorizationPolicy without rules denies every request.
  if (vendor?.product === PRODUCTS.istio && !['action', 'rules', 'jwtRules'].some(key => key in spec))
    return joined([{ unmodelled: [{ what: title, content: object.kind, mayDecide: true }] }])
  const reading = new Reading(spec, object.namespace, title)
  vendor?.read?.(reading)
  return reading.controls(object.kind, vendor?.tuning)
}

/** Of a policy or filter of any kind. */
export const controlsOfObject = perRecord((object: Resource) => read(object, fieldsOf(object), nameOf(object)))

/** A reference without a namespace means that of its own policy, which a merge must not lose. */
function anchored(fields: Fields, namespace: string): Fields {
  const anchor = (key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(item => anchor(key, item))
    return isMapping(value)
      ? { ...(/Refs?$|^users$/.test(key) && { namespace }), ...anchored(value, namespace) }
      : value
  }
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, anchor(key, value)]))
}

function laidOver(base: unknown, own: Fields): Fields {
  const fields = Object.entries(own).map(
    ([key, value]) => [key, isMapping(value) ? laidOver(isMapping(base) && base[key], value) : value] as const,
  )
  return { ...(isMapping(base) && base), ...Object.fromEntries(fields) }
}

function nearest(own: Settings, parent: Settings | undefined): Controls {
  if (!parent || parent === own || !fieldsOf(own).mergeType) return controlsOfObject(own)
  const spec = laidOver(anchored(fieldsOf(parent), parent.namespace), anchored(fieldsOf(own), own.namespace))
  return read(own, spec, `${nameOf(own)} merged with ${parent.key}`)
}

/** The nearest to the rule first. Where the implementation is not known, the policies of all count. */
export function policyControls(
  route: GatewayRoute,
  rule: RouteRule,
  place: Place | undefined,
  product: Product | undefined,
  cluster: ClusterView,
): Controls[] {
  const onLevels = (levels: readonly Level[]): Settings[] => concat(levels, level => policiesAt(level, cluster))
  const own = onLevels(withSection(route, textAt(asWritten(route, rule), 'name')))
  const inherited = onLevels(
    place
      ? [
          ...withSection(place.owner, place.listener.name),
          ...(place.owner === place.gateway ? [] : withSection(place.gateway, undefined)),
          ...(product === PRODUCTS.istio ? istioLevels(place.gateway) : []),
        ]
      : [],
  )
  const ofBackends = product === PRODUCTS.gke ? onLevels(rule.backends.filter(({ weight }) => weight > 0)) : []
  return concat(groupBy(distinct([...own, ...inherited, ...ofBackends]), kindIdOf), ([id, policies]) => {
    const vendor = vendorKindById.get(id)
    const [first] = policies
    if (!vendor || !first || (product ?? vendor.product) !== vendor.product) return []
    if (vendor.skipsGrpc && route.kind === 'GRPCRoute') return []
    if (!vendor.isExclusive) return policies.map(controlsOfObject)
    return [
      nearest(
        first,
        inherited.find(policy => kindIdOf(policy) === id),
      ),
    ]
  })
}
