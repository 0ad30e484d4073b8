import type { Route } from '../../model/route.js'

/** The subtree that a path is written for, whatever its controller makes of it. */
export interface Mount {
  /** Without a final slash, so the root is empty. */
  readonly prefix: string
  /** The path ends in a wildcard or in a pattern for the rest. */
  readonly spellsRest: boolean
}

// Longer paths are not written by hand, and the patterns below are quadratic.
const LONGEST_PATH = 200
const SLASH_OR_END = /\((?:\?:)?(?:\/\|\$|\$\|\/)\)/g
const REST = /(?:\/\??)?(?:\.[*+]|\*)\??\$?$/
const USUAL = /^(?:\/[\w.-]+)*\/?$/
const PLAIN = /^(?:\/[\w.~@-]+)*$/

/** Nothing for an exact path, and for a pattern that is more than a prefix and "all below it". */
export function mountOf({ path }: Pick<Route, 'path'>): Mount | undefined {
  if (!path || path.type === 'exact' || path.value.length > LONGEST_PATH) return undefined
  if (USUAL.test(path.value)) return { prefix: path.value.replace(/\/$/, ''), spellsRest: false }
  // Some controllers mark a pattern with a leading `/~` or `/^`.
  const bare = path.value
    .replace(/^\/[~^]\^?(?=\/)/, '')
    .replace(SLASH_OR_END, '/')
    .replace(/\(\?:|[()]/g, '')
  const prefix = bare.replace(REST, '').replace(/\/\??$/, '')
  return PLAIN.test(prefix) ? { prefix, spellsRest: REST.test(bare) } : undefined
}

/** A request such as every web page makes, below its own path. */
export const ASSET = '/assets/app.js'
