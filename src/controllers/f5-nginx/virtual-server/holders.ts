import type { BoundIngress } from '../../../model/controller.js'
import { Index } from '../../../model/indexes.js'
import type { ClusterView } from '../../../model/view.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { isValid } from './defects.js'
import type { Server } from './records.js'
import { meetingOf, switchOf, type Meeting, type Party } from './scope.js'

export const SOLVER_LABEL = 'acme.cert-manager.io/http01-solver'

/** F5 keeps one holder for each host. Listeners are no part of that key. */
export const serversByHost = new Index<Server>('F5 VirtualServers by host', {
  virtualServer: server => (server.spec.host ? [[server.spec.host, server]] : []),
})

/** With -enable-cert-manager, F5 makes a solver one more route of the VirtualServer that has its host. */
export function mayBeMerged({ ingress }: BoundIngress, { installations }: Meeting): boolean {
  return (
    isSolver(ingress) &&
    ingress.labels.get(SOLVER_LABEL) === 'true' &&
    (installations.length === 0 || installations.some(found => switchOf(found, 'enable-cert-manager', false) !== false))
  )
}

/** Whether they want the host of the VirtualServer on one installation. */
export function contestOf(server: Server, party: Party, cluster: ClusterView): Meeting | undefined {
  const meeting = isValid(server) ? meetingOf(server, party, cluster) : undefined
  return meeting && 'ingress' in party && mayBeMerged(party, meeting) ? undefined : meeting
}

/** The VirtualServers that certainly want a host of an Ingress. */
export function serversOn(host: string, bound: BoundIngress, cluster: ClusterView): Server[] {
  return cluster
    .lookup(serversByHost, host)
    .filter(server => !server.isMarkedInvalid && contestOf(server, bound, cluster)?.isCertain)
}
