import type { BoundIngress } from '../../../model/controller.js'
import type { ClusterView } from '../../../model/view.js'
import { badAnnotations } from '../annotations/values.js'
import { locationsByHostOf } from '../locations.js'
import { keyIn } from '../peers.js'
import { regexMode } from '../regex-mode.js'
import { hostMembers, hostsOf } from './hosts/names.js'

// The prefix of an annotation is the installation's choice, so patterns look at the name alone.
export const CANARY_KEY = /\/canary$/
export const SNIPPET_KEY = /-snippet$/

export function hasBadValue(bound: BoundIngress): boolean {
  return badAnnotations(bound).length > 0
}

/** By its own doing or by another Ingress's. */
export function hasHostInRegexMode(bound: BoundIngress, cluster: ClusterView): boolean {
  return [...locationsByHostOf(bound).keys()].some(host => regexMode(bound, host, cluster))
}

export function sharesHost(bound: BoundIngress, cluster: ClusterView): boolean {
  return hostsOf(bound).some(host => cluster.distinct(hostMembers, keyIn(bound, host)).length > 0)
}
