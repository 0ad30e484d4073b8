import type { Finding } from '../model/finding.js'
import type { Reviewed } from '../model/resource.js'
import { asSeenIn } from '../model/route.js'
import { StoreView } from '../store/store-view.js'
import type { ClusterStore } from '../store/store.js'
import { concat, distinct, NONE } from '../util/collections.js'
import { clip } from '../util/text.js'

const MOST_HOSTS = 10
const LONGEST_HOST = 253

export interface DeniedHosts {
  readonly hosts?: string[] | undefined
  readonly moreHosts?: number | undefined
}

/** A host, with the fields that name it or serve it. */
interface Mention {
  readonly host: string
  readonly fields: readonly string[]
}

function mentionsIn(object: Reviewed, store: ClusterStore, isRefusedAtOnce: boolean): Mention[] {
  const kind = store.catalogue.reviewedKindOf(object)
  const cluster = new StoreView(store, object)
  const written = kind.routesOf?.(kind.subjectOf(object, store))
  // What a gate refused may be too costly to look into.
  const set = written && !isRefusedAtOnce ? asSeenIn(written, cluster) : written
  const further = isRefusedAtOnce
    ? NONE
    : [
        ...(set?.aliases?.(cluster) ?? NONE),
        ...(set?.certificateHosts?.() ?? NONE),
        ...concat(store.catalogue.pluginsWith('frontOf'), plugin => plugin.frontOf?.(object, cluster)?.hosts ?? NONE),
      ]
  return [
    ...(set?.routes ?? NONE)
      .filter(({ fallback }) => fallback !== 'own-hosts')
      .map(({ host, field, hostField }) => ({ host, fields: [field, hostField] })),
    ...further.map(({ pattern, field }) => ({ host: pattern, fields: [field] })),
  ]
}

/** The field, and each that holds it. */
function withParents(field: string): string[] {
  return [...field.matchAll(/[.[]|$/g)].map(({ index }) => field.slice(0, index))
}

/** The hosts of the objects that these denials fault. Those at a faulted field come first, so the limit spares them. */
export function deniedHosts(denials: readonly Finding[], store: ClusterStore, isRefusedAtOnce: boolean): DeniedHosts {
  const objects = distinct(denials.map(({ faultyObject }) => faultyObject))
  const mentions = concat(objects, object => mentionsIn(object, store, isRefusedAtOnce))
  const faulted = new Set(denials.map(({ field }) => field))
  const aroundFaults = new Set(concat(faulted, withParents))
  const isAtFault = (field: string): boolean =>
    aroundFaults.has(field) || withParents(field).some(parent => faulted.has(parent))
  const first = isRefusedAtOnce ? NONE : mentions.filter(({ fields }) => fields.some(isAtFault))
  const hosts = distinct([...first, ...mentions].map(({ host }) => host || '*'))
  return {
    hosts: hosts.length > 0 ? hosts.slice(0, MOST_HOSTS).map(host => clip(host, LONGEST_HOST)) : undefined,
    moreHosts: hosts.length > MOST_HOSTS ? hosts.length - MOST_HOSTS : undefined,
  }
}
