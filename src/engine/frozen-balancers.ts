import type { BoundIngress } from '../model/controller.js'
import type { Finding } from '../model/finding.js'
import { eachSubject } from '../model/kind.js'
import { isIngress } from '../model/records.js'
import type { Reviewed } from '../model/resource.js'
import type { Rule } from '../model/rule.js'
import type { ClusterStore } from '../store/store.js'
import { balancerOf } from '../toolkit/routing/bound.js'
import { concat, groupBy, mapDefined } from '../util/collections.js'

/** A load balancer that several Ingresses share, and that its controller builds as a whole. */
export interface SharedBalancer {
  readonly controller: string
  readonly label: string
  readonly members: readonly Reviewed[]
}

/** No change to any member takes effect until the causes are mended. */
export interface FrozenBalancer extends SharedBalancer {
  readonly causes: readonly Finding[]
  /** One of the causes is proven. */
  readonly certain: boolean
}

/** It holds for an Ingress whose controller `failsAsWhole`. */
export function stopsBalancer(finding: Finding, rule: Rule | undefined): boolean {
  return finding.stopsBalancer ?? rule?.stopsBalancer ?? (rule?.harms === 'balancer' && rule.severity === 'deny')
}

export function builtAsWhole(object: Reviewed, store: ClusterStore): BoundIngress[] {
  if (!isIngress(object)) return []
  return eachSubject(store.bind(object)).filter(({ controller }) => controller.diagnostics?.failsAsWhole)
}

export function sharedBalancers(objects: readonly Reviewed[], store: ClusterStore): SharedBalancer[] {
  const bound = concat(objects, object => (object.terminating ? [] : builtAsWhole(object, store)))
  const byBalancer = groupBy(bound, member => `${member.controller.id}\n${balancerOf(member).id}`)
  return mapDefined(byBalancer.values(), members => {
    const [first, second] = members
    if (!first || !second || !balancerOf(first).shared) return undefined
    const { label } = balancerOf(first)
    return { controller: first.controller.title, label, members: members.map(({ ingress }) => ingress) }
  })
}

/** `findings` are those of its members. The rightful party of a conflict is no cause, unless nobody else is. */
export function asFrozen(
  balancer: SharedBalancer,
  findings: readonly Finding[],
  { catalogue }: ClusterStore,
): FrozenBalancer | undefined {
  const stopping = findings.filter(
    finding => finding.severity !== 'info' && stopsBalancer(finding, catalogue.ruleById.get(finding.rule)),
  )
  if (stopping.length === 0) return undefined
  const blamed = stopping.filter(({ severity, blame }) => severity === 'deny' || blame !== 'theirs')
  const causes = blamed.length > 0 ? blamed : stopping
  return { ...balancer, causes, certain: causes.some(({ severity }) => severity === 'deny') }
}
