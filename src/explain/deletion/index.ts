import { implementationOf } from '../../addons/gateway-api/implementations.js'
import { gatewayKind } from '../../addons/gateway-api/kinds.js'
import { auditedObjects, inAuditOrder } from '../../engine/audit.js'
import { isLeaving, routesNeeding, whatBreaks, without } from '../../engine/deletions.js'
import type { Finding } from '../../model/finding.js'
import { isKind } from '../../model/kind.js'
import { isIngress, isService } from '../../model/records.js'
import type { Resource, Reviewed } from '../../model/resource.js'
import { concat, distinct, distinctBy, groupBy, mapDefined, NONE } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { addressesOf } from '../object-explanation.js'
import { ClusterSnapshot } from '../snapshot.js'
import { frontedBy, proxiesBehind } from './front.js'
import { hasBalancer, unclaimedIn } from './ingress-probes.js'
import { lostCertificates, lostGroupSettings, neighboursOf, type Loss } from './neighbours.js'
import { labelOf } from './probe.js'
import { changedUrls, type Effect, type UrlChange } from './urls.js'

type Named = Pick<Resource, 'kind' | 'namespace' | 'name'>

export interface HurtObject extends Named {
  /** How many of its URLs fail, move or cannot be followed. */
  readonly urls: number
  /** What else it loses, and the faults that it newly has. */
  readonly reasons: readonly { readonly rule: string | undefined; readonly message: string }[]
}

export interface DeletionExplanation {
  readonly object: Named
  /** No URL fails or moves, no object is hurt, and no way in is lost. */
  readonly harmless: boolean
  /** The worst first. */
  readonly urls: readonly (Omit<UrlChange, 'object'> & { readonly route: string })[]
  readonly hurt: readonly HurtObject[]
  /** The load balancers, addresses and ports that go with it, as sentences. */
  readonly released: readonly string[]
  /** What could not be seen. */
  readonly notes: readonly string[]
}

const EFFECTS: readonly Effect[] = ['fails', 'moves', 'unknown', 'kept']

// Of thousands that need a class, the rules would say the same again. Their URLs show that they are hurt.
const MOST_REVIEWED = 200

function named({ kind, namespace, name }: Resource): Named {
  return { kind, namespace, name }
}

function releasedWith(gone: Resource, snapshot: ClusterSnapshot): string[] {
  const { store } = snapshot
  const addresses = store.catalogue.isReviewed(gone) ? addressesOf(gone) : NONE
  const balancer = `Its load balancer goes${addresses.length > 0 ? `, with the address ${listOf(addresses)}` : ''}. A new one may get another address.`
  if (isKind(gone, gatewayKind))
    return addresses.length > 0 && !implementationOf(gone, snapshot.around()).sharesListeners ? [balancer] : []
  if (isIngress(gone)) {
    const bound = store.bind(gone)
    const hasOwn = bound.controller.proxy?.isOutsideCluster && hasBalancer(bound, snapshot)
    return hasOwn && !without([gone], store, () => hasBalancer(bound, new ClusterSnapshot(store))) ? [balancer] : []
  }
  if (!isService(gone)) return []
  const { type, ports, externalIPs } = gone.spec
  const nodePorts = mapDefined(ports, ({ nodePort }) => nodePort)
  const proxies = distinct(proxiesBehind(gone, snapshot).map(({ controller }) => controller.title))
  return [
    proxies.length > 0 && `It is a way into ${listOf(proxies)}: whoever comes through it loses all the routes there.`,
    type === 'LoadBalancer' && balancer,
    type === 'NodePort' &&
      `The nodes stop listening on ${nodePorts.length > 0 ? `port ${listOf(nodePorts)}` : 'its ports'}.`,
    externalIPs.length > 0 && `It stops answering on ${listOf(externalIPs)}.`,
  ].filter(sentence => typeof sentence === 'string')
}

function hurtObjects(
  gone: Resource,
  changes: readonly UrlChange[],
  losses: readonly (Loss & { rule?: string })[],
): HurtObject[] {
  const urls = groupBy(
    changes.filter(({ effect }) => effect !== 'kept'),
    ({ object }) => object,
  )
  const reasons = groupBy(losses, ({ object }) => object)
  return distinct([...urls.keys(), ...reasons.keys()])
    .filter(object => object !== gone)
    .sort(inAuditOrder)
    .map(object => ({
      ...named(object),
      urls: new Set(urls.get(object)?.map(({ url }) => url)).size,
      reasons: (reasons.get(object) ?? NONE).map(({ rule, says }) => ({ rule, message: says })),
    }))
}

function notesOn(
  gone: Resource,
  needing: Iterable<Reviewed>,
  failedRules: readonly string[],
  snapshot: ClusterSnapshot,
): string[] {
  const [unclaimed] = mapDefined(needing, object => {
    const why = unclaimedIn(snapshot).get(object)
    return why && `${labelOf(object)} is taken to serve no URL today: ${why}`
  })
  return [
    unclaimed,
    isService(gone) && 'Clients inside the cluster that call the Service by name cannot be seen.',
    gone.finalizers.length > 0 && `It stays until its finalizers are removed: ${listOf(gone.finalizers)}.`,
    failedRules.length > 0 && `Skipped after an internal error: ${listOf(failedRules)}.`,
  ].filter(note => typeof note === 'string')
}

/** What would stop working without this object. The store is left as it was. */
export function explainDeletion(gone: Resource, snapshot: ClusterSnapshot, now: number): DeletionExplanation {
  const { store } = snapshot
  const stays = (object: Reviewed): boolean => object !== gone && !isLeaving(object, store)
  const staying = auditedObjects(store).filter(stays)
  const fronted = isService(gone) ? frontedBy(gone, staying, snapshot) : new Map<Reviewed, never[]>()
  const neighbours = neighboursOf(gone, snapshot).filter(stays)
  const needing = new Set([
    ...(store.catalogue.isReviewed(gone) ? [gone] : NONE),
    ...concat([gone, ...fronted.keys()], resource => routesNeeding(resource, store)),
    ...fronted.keys(),
  ])
  const crowd = new Set([...needing].sort(inAuditOrder).slice(MOST_REVIEWED))
  const broken = whatBreaks(
    [gone],
    store,
    now,
    staying.filter(object => !crowd.has(object)),
  )
  const changes = changedUrls({ gone, needing, fronted, others: [...broken.keys(), ...neighbours] }, snapshot)
  // A fault between two routes that stay was there before, though it may have been laid on the one that goes.
  const isCaused = ({ severity, other }: Finding): boolean =>
    severity !== 'info' && !(other && other !== gone && other.kind === gone.kind)
  // A waiver does not change what the controller does.
  const faults = concat(broken, ([object, { findings, waived }]) =>
    [...findings, ...waived].filter(isCaused).map(({ rule, message }) => ({ object, rule, says: message })),
  )
  // A route that waited for the object's place is not hurt by getting it.
  const own = changes.filter(
    ({ object, after }) =>
      object === gone || needing.has(object) || !after.some(({ route, fails }) => route === labelOf(object) && !fails),
  )
  const hurt = hurtObjects(gone, own, [
    ...lostCertificates(gone, neighbours, snapshot),
    ...lostGroupSettings(gone, snapshot),
    ...faults,
  ])
  const urls = distinctBy(changes, ({ balancer, url }) => `${balancer} ${url}`)
    .sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) || compareText(a.url, b.url))
    .map(({ object, ...change }) => ({ ...change, route: labelOf(object) }))
  const released = releasedWith(gone, snapshot)
  const failedRules = distinct(concat(broken.values(), ({ failures }) => failures.map(({ rule }) => rule)))
  return {
    object: named(gone),
    harmless: hurt.length + released.length === 0 && urls.every(({ effect }) => effect === 'kept'),
    urls,
    hurt,
    released,
    notes: notesOn(gone, needing, failedRules, snapshot),
  }
}
