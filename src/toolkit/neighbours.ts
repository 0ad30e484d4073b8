import type { BoundIngress } from '../model/controller.js'
import { Index, type Indexer, type IndexRow } from '../model/indexes.js'
import { eachSubject } from '../model/kind.js'
import { isIngress, type Pod, type Service, type ServiceBackend, type Workload } from '../model/records.js'
import { keyOf, type Metadata, type Reviewed, type StringMap } from '../model/resource.js'
import type { RouteSet } from '../model/route.js'
import type { ClusterView } from '../model/view.js'
import { concat, distinct, NONE } from '../util/collections.js'
import { perView } from '../util/memo.js'

/** The links between route, Service, workload and Pod that every store keeps. */

export function serviceKeyOf({ namespace }: Reviewed, backend: ServiceBackend): string {
  return keyOf(backend.namespace ?? namespace, backend.name)
}

/** The Services that an object routes to, as `namespace/name`. */
export function backendKeysOf({ object, routes }: RouteSet): string[] {
  return distinct(concat(routes, ({ backends }) => backends.map(backend => serviceKeyOf(object, backend))))
}

const objectsByService = new Index<Reviewed>('objects by backend Service', {
  routes: set => backendKeysOf(set).map(key => [key, set.object]),
})

function labelKey(namespace: string, label: string, value: string): string {
  return `${namespace} ${label}=${value}`
}

function labelRows<Value extends Metadata>(object: Value, labels: StringMap): IndexRow<Value>[] {
  return [...labels].map(([label, value]) => [labelKey(object.namespace, label, value), object])
}

const workloadsByLabel = new Index<Workload>('workloads by pod label', {
  workload: workload => labelRows(workload, workload.podLabels),
})
const podsByLabel = new Index<Pod>('Pods by label', { pod: pod => labelRows(pod, pod.labels) })

const exposingByLabel = new Index<Service>('LoadBalancer and NodePort Services by selector', {
  // A workload that a selector takes has all of its labels, so one row is enough.
  service: service =>
    ['LoadBalancer', 'NodePort'].includes(service.spec.type)
      ? labelRows(service, service.spec.selector).slice(0, 1)
      : NONE,
})

export const neighbourIndexes: readonly Indexer[] = [objectsByService, workloadsByLabel, podsByLabel, exposingByLabel]

export function hasLabels(labels: StringMap, wanted: StringMap): boolean {
  for (const [label, value] of wanted) if (labels.get(label) !== value) return false
  return true
}

/** Objects that may match a selector, from an index of `labelRows`: those under its rarest label. */
function candidatesFor<Value>(
  namespace: string,
  selector: StringMap,
  index: Index<Value>,
  cluster: ClusterView,
): Value[] {
  let fewest: { key: string; size: number } | undefined
  for (const [label, value] of selector) {
    const key = labelKey(namespace, label, value)
    const size = cluster.size(index, key)
    if (size <= 1) return cluster.lookup(index, key)
    if (!fewest || size < fewest.size) fewest = { key, size }
  }
  return fewest ? cluster.lookup(index, fewest.key) : []
}

/** The objects, of any kind, that route to a Service. */
export function objectsUsing(service: Service, cluster: ClusterView): Reviewed[] {
  return distinct(cluster.lookup(objectsByService, service.key))
}

export function ingressesUsing(service: Service, cluster: ClusterView): BoundIngress[] {
  return concat(objectsUsing(service, cluster), object =>
    isIngress(object) ? eachSubject(cluster.bind(object)) : NONE,
  )
}

export function selectedWorkloads({ namespace, spec }: Service, cluster: ClusterView): Workload[] {
  const candidates = candidatesFor(namespace, spec.selector, workloadsByLabel, cluster)
  return candidates.filter(({ podLabels }) => hasLabels(podLabels, spec.selector))
}

export function selectedPods({ namespace, spec }: Service, cluster: ClusterView): Pod[] {
  const candidates = candidatesFor(namespace, spec.selector, podsByLabel, cluster)
  return candidates.filter(({ labels }) => hasLabels(labels, spec.selector))
}

/** The LoadBalancer and NodePort Services that select a workload. */
export const exposingServices = perView((workload: Workload, cluster: ClusterView): readonly Service[] => {
  const candidates = concat(labelRows(workload, workload.podLabels), ([key]) => cluster.lookup(exposingByLabel, key))
  return candidates.filter(({ spec }) => hasLabels(workload.podLabels, spec.selector))
})
