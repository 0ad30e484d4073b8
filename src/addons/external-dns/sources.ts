import { isIP } from 'node:net'
import type { BoundIngress } from '../../model/controller.js'
import { DistinctIndex, type DistinctRow } from '../../model/indexes.js'
import type { Ingress, Service } from '../../model/records.js'
import { identityOf } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { findPlaceholder } from '../../toolkit/annotations/placeholders.js'
import { selectedWorkloads } from '../../toolkit/neighbours.js'
import { balancerOf, classBalancer, isSolver } from '../../toolkit/routing/bound.js'
import { dnsSetting, hasDnsAnnotation } from '../../toolkit/shared/external-dns.js'
import { concat, distinct, NONE } from '../../util/collections.js'
import { ingressExposure, leavesSchemeOpen, serviceExposure, takesGroupScheme, type Exposure } from './exposure.js'
import { instancesOf, publishedTogether } from './instances.js'
import { externalDnsNames, splitDnsNames, type DnsName } from './names.js'

/** An object as external-dns sees it. */
export interface DnsSource {
  readonly object: Ingress | Service
  readonly setIdentifier: string
  readonly annotated: boolean
  readonly balancerId: string
  /** For an Ingress whose class has one set of proxies, which some Service exposes. */
  readonly proxy: BoundIngress | undefined
  readonly exposure: Exposure
  readonly schemeOpen: boolean
  /** What its records point at. Empty while that is not known. */
  readonly targets: readonly string[]
}

function toSource(
  object: Ingress | Service,
  own: Pick<DnsSource, 'balancerId' | 'proxy' | 'exposure' | 'schemeOpen'>,
): DnsSource {
  const chosen = splitDnsNames(dnsSetting(object, 'target') ?? '')
  const status = object.addresses.map(({ ip, hostname }) => ip ?? hostname?.toLowerCase())
  const targets = chosen.length > 0 ? chosen : status.filter(address => address !== undefined)
  return {
    object,
    setIdentifier: dnsSetting(object, 'set-identifier') ?? '',
    annotated: hasDnsAnnotation(object),
    balancerId: own.balancerId,
    proxy: own.proxy,
    exposure: own.exposure,
    schemeOpen: own.schemeOpen,
    targets: targets.length > 0 ? targets.toSorted() : NONE,
  }
}

export function wantedNames(object: Ingress | Service): DnsName[] {
  return externalDnsNames(object).filter(({ name, source }) => source !== 'internal-hostname' && !/[<{]/.test(name))
}

export function ingressSource(bound: BoundIngress): DnsSource | undefined {
  const { ingress, className, certain, ingressClass } = bound
  // An Ingress that nobody serves gets no address, and so no record.
  if (!className || !(certain || ingressClass || ingress.addresses.length > 0) || isSolver(ingress)) return undefined
  const { id, shared } = balancerOf(bound)
  return toSource(ingress, {
    balancerId: shared ? id : identityOf(ingress),
    proxy: shared && id === classBalancer(className).id ? bound : undefined,
    exposure: ingressExposure(bound),
    schemeOpen: leavesSchemeOpen(bound),
  })
}

export function serviceSource(service: Service): DnsSource | undefined {
  if (service.spec.type !== 'LoadBalancer') return undefined
  return toSource(service, {
    balancerId: identityOf(service),
    proxy: undefined,
    exposure: serviceExposure(service),
    schemeOpen: false,
  })
}

/** Only records of one name, set identifier and exposure meet. */
function recordKey(
  { setIdentifier, exposure }: Pick<DnsSource, 'setIdentifier' | 'exposure'>,
  name: string,
  annotated: boolean,
): string {
  return `${name} ${exposure} ${String(annotated)} ${setIdentifier}`
}

function rowsOf(claimant: DnsSource | undefined): DistinctRow<DnsSource>[] {
  if (!claimant) return []
  const variant = [claimant.balancerId, ...claimant.targets].join(' ')
  return wantedNames(claimant.object).map(({ name }) => [
    recordKey(claimant, name, claimant.annotated),
    variant,
    claimant,
  ])
}

export const sourcesByName = new DistinctIndex<DnsSource>('load balancers by external-dns name', {
  ingress: bound => rowsOf(ingressSource(bound)),
  service: service => rowsOf(serviceSource(service)),
})

export const publicBalancers = new DistinctIndex<BoundIngress>('public Ingresses by load balancer', {
  ingress: bound =>
    takesGroupScheme(bound) && ingressExposure(bound) === 'public' ? [[balancerOf(bound).id, 'public', bound]] : [],
})

/** Its claims are filed as internal ones, but its group has made it public. */
function isMisfiled({ schemeOpen, balancerId }: DnsSource, cluster: ClusterView): boolean {
  return schemeOpen && cluster.distinct(publicBalancers, balancerId).length > 0
}

/** Whether a Service may be the very load balancer in front of a class's proxies. */
function mayExpose({ object }: DnsSource, { proxy }: DnsSource, cluster: ClusterView): boolean {
  if (object.kind !== 'Service' || !proxy) return false
  const { controller, className } = proxy
  if (!cluster.catalogue.controllers.includes(controller)) return true
  const containers = selectedWorkloads(object, cluster).flatMap(workload => workload.containers)
  if (containers.some(container => controller.installation?.runsIn(container))) return true
  const words = [object.key, ...object.spec.selector.values()].join(' ')
  return ['ingress', className, ...controller.classes.usualClassNames].some(word => words.includes(word))
}

function mayBeOneBalancer(a: DnsSource, b: DnsSource, cluster: ClusterView): boolean {
  if (a.balancerId === b.balancerId) return true
  if (a.targets.length > 0 && b.targets.length > 0) return a.targets.some(target => b.targets.includes(target))
  // One installation can serve several classes.
  if (a.proxy && b.proxy && a.proxy.controller === b.proxy.controller) {
    const [first, second] = [a.proxy.ingressClass, b.proxy.ingressClass]
    return !first || !second || first.controller === second.controller
  }
  return mayExpose(a, b, cluster) || mayExpose(b, a, cluster)
}

/** The IP addresses of Services go into one record. A new Service is taken to get the kind of address that its peer has. */
function merges(a: DnsSource, b: DnsSource): boolean {
  const services = [a, b].flatMap(({ object }) => (object.kind === 'Service' ? object : []))
  const targets = [...a.targets, ...b.targets, ...services.flatMap(({ spec }) => spec.loadBalancerIP ?? [])]
  return services.length === 2 && targets.length > 0 && targets.every(target => isIP(target) !== 0)
}

const PLAIN_RECORDS = (['public', 'internal'] as const).map(exposure => ({ exposure, setIdentifier: '' }))

/** Whether an Ingress without annotations for external-dns may have a rival. This costs far less than its `DnsSource`. */
export function sharesHost({ ingress: { spec } }: BoundIngress, cluster: ClusterView): boolean {
  const kinds = instancesOf(cluster).length > 0 ? [true, false] : [true]
  const isShared = (host: string): boolean =>
    kinds.some(annotated =>
      PLAIN_RECORDS.some(record => cluster.distinct(sourcesByName, recordKey(record, host, annotated)).length > 0),
    )
  return distinct([...spec.rules.map(({ host }) => host), ...concat(spec.tls, ({ hosts }) => hosts)]).some(isShared)
}

/** Another object that wants this name for another load balancer. */
export function rivalFor(mine: DnsSource, name: string, cluster: ClusterView): DnsSource | undefined {
  if (mine.exposure === 'unknown' || isMisfiled(mine, cluster) || mine.targets.some(target => findPlaceholder(target)))
    return undefined
  return concat(mine.annotated || instancesOf(cluster).length > 0 ? [true, false] : [true], annotated =>
    cluster.distinct(sourcesByName, recordKey(mine, name, annotated)),
  ).find(
    ({ sample }) =>
      (mine.annotated || sample.annotated || publishedTogether(mine.object, sample.object, name, cluster)) &&
      !isMisfiled(sample, cluster) &&
      !merges(mine, sample) &&
      !mayBeOneBalancer(mine, sample, cluster),
  )?.sample
}
