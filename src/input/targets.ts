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
