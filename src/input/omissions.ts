import { distinct, groupBy } from '../util/collections.js'
import { compareText } from '../util/text.js'
import type { LocatedUndecoded } from './unfilled.js'

/** Something in the input that was not reviewed, and is no error. */
export interface Omission {
  /** What it is and how to get it reviewed, in whole sentences. Equal reasons are said once. */
  readonly reason: string
  readonly path: string
  /** It needs rendering, and was not rendered. If that is true of all the input, the run fails. */
  readonly isUnrendered?: true
  /** helm or kustomize ran, and refused it. */
  readonly isFailure?: true
  /** The folders and files that an Argo CD plugin makes it of. They may be reviewed, but are not what is deployed. */
  readonly pluginInput?: readonly string[]
  /** It is known to deploy no object that rules read, so `--base` may take what is missing for deleted. */
  readonly hidesNothing?: true
  /** It is one object with a variable, which gets a warning too. */
  readonly undecoded?: LocatedUndecoded | undefined
}

export interface NotReviewed {
  readonly reason: string
  readonly paths: readonly string[]
}

/** Each reason once, the one with the most paths first. */
export function byReason(omissions: readonly Omission[]): NotReviewed[] {
  return [...groupBy(omissions, ({ reason }) => reason)]
    .map(([reason, same]) => ({ reason, paths: distinct(same.map(({ path }) => path)).sort(compareText) }))
    .sort((a, b) => b.paths.length - a.paths.length || compareText(a.reason, b.reason))
}
