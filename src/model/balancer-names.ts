import { Index } from './indexes.js'
import type { Reviewed } from './resources.js'
import type { Exclusive } from './rule.js'

/** An object that asks AWS for a load balancer of a given name. */
export interface NamedBalancer {
  readonly object: Reviewed
  /** Equal for objects that share one load balancer, as the members of an ALB group do. */
  readonly balancerId: string
  readonly field: string
}

/** ALBs and NLBs draw on one set of names. The controllers of both feed this index, keyed by the name. */
export const balancerNames = new Index<NamedBalancer>('AWS load balancer names')

/** `balancerId` as in `NamedBalancer`. */
export function nameExclusive(name: string, balancerId: string): Exclusive {
  return [`AWS load balancer ${name}`, balancerId]
}
