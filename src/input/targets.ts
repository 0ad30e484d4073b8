import { identityOf } from '../model/resource.js'
import { concat, groupBy } from '../util/collections.js'
import { compareText } from '../util/text.js'
import type { InputError } from './input-error.js'
import type { LocatedResource } from './manifests.js'
import type { Omission } from './omissions.js'

/** What goes to one cluster or environment, and so is judged as one apply. */
export interface Target {
  /** Undefined for plain files of which nothing says where they go. */
  readonly name: string | undefined
  /** One object may be among them several times, from different places. */
  readonly resources: readonly LocatedResource[]
}

/** All that `check` found under its paths. */
export interface Input {
  readonly targets: readonly Target[]
  readonly errors: readonly InputError[]
  readonly omissions: readonly Omission[]
}

/** Sorts the copies of each object by file, so that the order of the paths does not decide which one others meet. */
export function withCopiesInOrder({ name, resources }: Target): Target {
  const copies = groupBy(resources, ({ resource }) => identityOf(resource)).values()
  return {
    name,
    resources: concat(copies, same => same.toSorted((a, b) => compareText(a.locate('').file, b.locate('').file))),
  }
}
