import type { Indexables, Subjects } from './kind.js'
import type { Reviewed } from './resource.js'
import type { RouteSet } from './route.js'
import type { ClusterView } from './view.js'

/**
 * Something without which a check finds no fault. A pattern is tried on the keys of the object's own annotations. A
 * function is asked once per review, however many rules name it, so share it.
 */
export type Trigger<Subject> = RegExp | ((subject: Subject, cluster: ClusterView) => boolean)

/** By hook: the check runs only if one of these holds. A hook without an entry always runs. */
export type Triggers = { readonly [H in keyof Subjects]?: readonly Trigger<Indexables[H]>[] }

export interface RuleTriggers extends Triggers {
  readonly object?: readonly Trigger<Reviewed>[]
  readonly routes?: readonly Trigger<RouteSet>[]
}
