import { DistinctIndex, Index, type DistinctRow } from '../../model/indexes.js'
import type { Secret } from '../../model/records.js'
import { keyOf, type Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { concat, NONE, withoutSpareRoom } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import { wildcardFor } from '../routing/hosts.js'

/** What a TLS Secret holds, or will hold. */

export const secretsByKey = new Index<Secret>('Secrets', { secret: secret => [[secret.key, secret]] })

/** One for each name. Copies in many namespaces are usual. */
export const secretsByName = new DistinctIndex<Secret>('Secrets by name', {
  secret: secret => [[secret.name, '', secret]],
})

/** An object for which an operator writes a Secret. */
export interface SecretOrder {
  readonly by: Resource
  /** The names that the certificate will have. Undefined where that cannot be told. */
  readonly names: readonly string[] | undefined
}

/** By the key of the Secret. Add-ons feed it. Many Ingresses may order one wildcard, so equal orders count once. */
export const secretOrders = new DistinctIndex<SecretOrder>('orders for Secrets')

/** No names stand for names that cannot be told. */
function orderOf(by: Resource, names: readonly string[]): SecretOrder {
  return { by, names: names.length > 0 ? withoutSpareRoom(names) : undefined }
}

export function orderRow(by: Resource, secretName: string, names: readonly string[]): DistinctRow<SecretOrder> {
  return [keyOf(by.namespace, secretName), [by.kind, ...names].join(), orderOf(by, names)]
}

export function findSecret(namespace: string, name: string, cluster: ClusterView): Secret | undefined {
  return cluster.lookup(secretsByKey, keyOf(namespace, name))[0]
}

/** Those of the object under review too, which a lookup leaves out. */
export function ordersFor(object: Resource, namespace: string, name: string, cluster: ClusterView): SecretOrder[] {
  const orders = cluster.distinct(secretOrders, keyOf(namespace, name)).map(({ sample }) => sample)
  if (namespace !== object.namespace) return orders
  for (const plugin of cluster.catalogue.pluginsWith('orderedSecrets')) {
    const own = plugin.orderedSecrets?.(object).get(name)
    if (own) orders.push(orderOf(object, own))
  }
  return orders
}

// Every host of an object may ask about the same Secret.
const namesBySecret = perView<Resource, ClusterView, Map<string, ReadonlySet<string> | undefined>>(() => new Map())

/** Undefined where they cannot be told. An order outranks today's content, which the operator will replace. */
export function namesIn(
  object: Resource,
  namespace: string,
  name: string,
  cluster: ClusterView,
): ReadonlySet<string> | undefined {
  const [known, key] = [namesBySecret(object, cluster), keyOf(namespace, name)]
  if (!known.has(key)) {
    const ordered = ordersFor(object, namespace, name, cluster).map(({ names }) => names)
    const lists = ordered.length > 0 ? ordered : [findSecret(namespace, name, cluster)?.leaf?.names]
    known.set(key, lists.includes(undefined) ? undefined : new Set(concat(lists, names => names ?? NONE)))
  }
  return known.get(key)
}

export function covers(names: ReadonlySet<string>, host: string): boolean {
  return names.has(host) || names.has(wildcardFor(host))
}
