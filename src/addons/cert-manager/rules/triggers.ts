import type { BoundIngress } from '../../../model/controller.js'
import type { ClusterView } from '../../../model/view.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { CLUSTER_ISSUER, ISSUER, TLS_ACME } from '../annotations.js'
import { requestsOf } from '../requests.js'

export const ORDERING_KEYS = keysNamed(CLUSTER_ISSUER, ISSUER, TLS_ACME)

export function usesVisibleIssuer(bound: BoundIngress, cluster: ClusterView): boolean {
  return requestsOf(bound, cluster).some(({ issuer }) => issuer)
}

export function awaitsAcme(bound: BoundIngress, cluster: ClusterView): boolean {
  return requestsOf(bound, cluster).some(({ issuer, isIssued }) => issuer?.acme && !isIssued)
}
