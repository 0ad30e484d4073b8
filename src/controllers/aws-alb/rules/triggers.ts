import type { BoundIngress } from '../../../model/controller.js'
import type { ClusterView } from '../../../model/view.js'
import { ownAnnotations } from '../annotations/prefix.js'
import { albAnnotations } from '../annotations/table.js'
import { memberOf } from '../member.js'
import { targetGroupsOf, targetType } from '../target-groups.js'

export const ACTIONS = /\/actions\./
export const CONDITIONS = /\/conditions\./
export const TRANSFORMS = /\/transforms\./

export function hasBadValue({ ingress }: BoundIngress): boolean {
  return albAnnotations.read(ingress).some(({ row, text }) => row && !row.value.parse(text).ok)
}

/** A Service may set what the Ingress does not. */
export function hasAnnotatedService(bound: BoundIngress, cluster: ClusterView): boolean {
  return targetGroupsOf(bound, cluster).some(({ service }) => service && ownAnnotations(service).size > 0)
}

export function hasInstanceTargets(bound: BoundIngress, cluster: ClusterView): boolean {
  return targetGroupsOf(bound, cluster).some(group => targetType(group).value === 'instance')
}

export function hasParams({ params }: BoundIngress): boolean {
  return params !== undefined
}

export function namesNoCertificate(bound: BoundIngress): boolean {
  return !memberOf(bound).hasCertificate
}
