import type { Pair } from './side.js'

export type Aspect = 'backend' | 'path' | 'redirect' | 'tls' | 'exposure' | 'access' | 'limits'

/** The worst first. */
export const EFFECTS = ['loses-protection', 'breaks', 'alters', 'adds'] as const

export type Effect = (typeof EFFECTS)[number]

/** One way in which a request fares otherwise. */
export interface Difference extends Pair<string> {
  readonly aspect: Aspect
  readonly effect: Effect
  /** The same in words that hold for other URLs too. Equal ones are one group. Absent: `before` and `after` do. */
  readonly inGeneral?: Pair<string> | undefined
  /** Further tells groups apart. */
  readonly subject?: string | undefined
  /** It rests on nothing being set on this side, where a snippet or an extension may do just that. */
  readonly silentSide?: keyof Pair<unknown> | undefined
  /** Why it may be no difference at all, as a sentence. */
  readonly doubt?: string | undefined
}
