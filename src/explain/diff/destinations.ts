import type { ServiceBackend } from '../../model/records.js'
import type { Outcome } from '../../model/request.js'
import { identityFor } from '../../model/resource.js'
import type { RouteSet } from '../../model/route.js'
import { linkOf } from '../../toolkit/hops/links.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { sumOf } from '../../util/collections.js'
import type { Destination, Share } from './handling.js'
import type { Side } from './side.js'

export function destinationOfOutcome(outcome: Outcome, because?: string): Destination {
  if ('service' in outcome) {
    const [namespace = '', name = ''] = outcome.service.split('/')
    return { type: 'service', namespace, name, port: undefined }
  }
  const { status, location } = outcome
  return location === undefined ? { type: 'status', status, because } : { type: 'redirect', status, location }
}

/** `unbackedStatus` is what the proxy answers for a backend that is missing. */
export function destinationOfBackend(
  set: RouteSet,
  backend: ServiceBackend,
  { cluster, deleted }: Side,
  unbackedStatus?: number,
): Destination {
  const { service, port } = linkOf(set, backend, cluster)
  const key = serviceKeyOf(set.object, backend)
  const failure = (what: string): Destination => ({
    type: 'status',
    status: unbackedStatus,
    because: `Service ${key} ${what}`,
  })
  if (!service && (cluster.knows('Service') || deleted.has(identityFor('Service', key))))
    return failure('does not exist')
  if (service && !port && service.spec.type !== 'ExternalName') return failure(`has no port ${backend.port}`)
  const { namespace = set.object.namespace, name } = backend
  return { type: 'service', namespace, name, port: port?.port ?? backend.port }
}

export function sharesByWeight(parts: readonly { readonly weight: number; readonly to: Destination }[]): Share[] {
  const used = parts.filter(({ weight }) => weight > 0)
  const total = sumOf(used, ({ weight }) => weight)
  return used.map(({ weight, to }) => ({ percent: (100 * weight) / total, to }))
}
