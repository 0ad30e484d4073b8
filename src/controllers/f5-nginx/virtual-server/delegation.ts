import { Index } from '../../../model/indexes.js'
import type { ClusterView } from '../../../model/view.js'
import { unmetRequirements } from '../../../toolkit/label-selector.js'
import { distinct, mapDefined } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { isValid } from './defects.js'
import { serversByHost } from './holders.js'
import { isPattern, locationOf, type Entry, type Server } from './records.js'
import { meetingOf } from './scope.js'

/** How a VirtualServer takes in VirtualServerRoutes. */

export const serversByDelegate = new Index<Server>('F5 VirtualServers by the VirtualServerRoutes that they name', {
  virtualServer: server =>
    distinct(mapDefined(server.spec.entries, ({ delegate }) => delegate)).map(key => [key, server]),
})

export interface Misfit {
  readonly cause: string
  /** Continues a sentence that starts with the VirtualServerRoute. */
  readonly complaint: string
  readonly fix: string
}

function pathMisfit(server: Server, entry: Entry, { spec: { entries } }: Server): Misfit | undefined {
  const own = locationOf(entry)
  if (entry.modifier === '' || entry.modifier === '^~') {
    const stray = entries.find(subroute => !locationOf(subroute).startsWith(own))
    return (
      stray && {
        cause: `subroute ${stray.path}`,
        complaint: `has the subroute ${quote(stray.path)}, which does not start with ${quote(entry.path)}`,
        fix: `Write each subroute's path in full, starting with ${quote(entry.path)}.`,
      }
    )
  }
  // Several patterns may name one VirtualServerRoute, which must then have them all and no others.
  const siblings =
    isPattern(entry) && entry.delegate
      ? server.spec.entries.filter(other => isPattern(other) && other.delegate === entry.delegate)
      : [entry]
  const wanted = new Set(siblings.map(locationOf))
  if (entries.length === wanted.size && entries.every(subroute => wanted.has(locationOf(subroute)))) return undefined
  return {
    cause: 'subroutes',
    complaint: 'has other paths than the routes that name it',
    fix: 'For an exact path or a pattern, repeat the same path as the subroute, and add no others.',
  }
}

/** Why F5 leaves out a valid VirtualServerRoute that this entry names or selects, if it does. */
export function misfitOf(server: Server, entry: Entry, delegate: Server, cluster: ClusterView): Misfit | undefined {
  const { host } = server.spec
  if (delegate.spec.host !== host)
    return {
      cause: 'host',
      complaint: `has the host ${quote(delegate.spec.host)}, not ${quote(host)}`,
      fix: 'Give both the same host.',
    }
  if (!meetingOf(server, delegate, cluster))
    return {
      cause: 'class',
      complaint: 'is not taken by the installation that serves the VirtualServer',
      fix: 'Give both the same ingressClassName, in namespaces that the controller watches.',
    }
  return pathMisfit(server, entry, delegate)
}

export function includes(server: Server, delegate: Server, cluster: ClusterView): boolean {
  const asks = ({ delegate: key, selector }: Entry): boolean =>
    selector ? unmetRequirements({ matchLabels: selector }, delegate.labels).length === 0 : key === delegate.key
  return (
    isValid(delegate) && server.spec.entries.some(entry => asks(entry) && !misfitOf(server, entry, delegate, cluster))
  )
}

export function parentsOf(delegate: Server, cluster: ClusterView): Server[] {
  return cluster
    .lookup(serversByHost, delegate.spec.host)
    .filter(server => isValid(server) && includes(server, delegate, cluster))
}

/** The VirtualServer that takes it in by name. A selector is no consent, because any namespace can copy a label. */
export function delegatorOf(delegate: Server, cluster: ClusterView): Server | undefined {
  return cluster
    .lookup(serversByDelegate, delegate.key)
    .find(server =>
      server.spec.entries.some(entry => entry.delegate === delegate.key && !misfitOf(server, entry, delegate, cluster)),
    )
}
