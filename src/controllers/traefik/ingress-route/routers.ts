import { MOST_PATH_TEXT, type Size } from '../../../toolkit/size-limits.js'
import { sumOf } from '../../../util/collections.js'
import { perRecord } from '../../../util/memo.js'
import type { Listening } from '../routing/routers.js'
import { alternativesOf, sizeOf, type Alternative } from './match/alternatives.js'
import { MOST_DEPTH, parseRule, termsIn, type Parsed, type Term } from './match/parse.js'
import type { Entry, IngressRoute } from './records.js'

const MOST_ALTERNATIVES = 5000

/** What Traefik makes of one entry. */
export interface EntryRouter extends Parsed {
  readonly entry: Entry
  readonly priority: bigint
  readonly terms: readonly Term[]
  /** Empty where the rule does not parse, or the object is too large. */
  readonly alternatives: readonly Alternative[]
}

/** Brackets multiply, so the size is worked out before anything is expanded. */
const read = perRecord(({ spec: { routes } }: IngressRoute) => {
  const measured = routes.map(entry => {
    const parsed = parseRule(entry.match)
    return { entry, parsed, ...(parsed.tree ? sizeOf(parsed.tree) : { count: 1, characters: entry.match.length }) }
  })
  const count = sumOf(
    measured,
    ({ entry, count }) => count * Math.max(1, entry.services.length + entry.middlewares.length),
  )
  const depth = measured.reduce((most, { parsed }) => Math.max(most, parsed.depth), 0)
  const sizes: Size[] = [
    ['alternatives times services and middlewares', 'spec.routes', count, MOST_ALTERNATIVES],
    ['characters in its alternatives', 'spec.routes', sumOf(measured, ({ characters }) => characters), MOST_PATH_TEXT],
    ['levels of brackets', 'spec.routes', depth, MOST_DEPTH],
  ]
  const fits = sizes.every(([, , amount, limit = 0]) => amount <= limit)
  const routers = measured.map(({ entry, parsed }): EntryRouter => {
    const tree = fits ? parsed.tree : undefined
    const priority = BigInt(entry.priority ?? Buffer.byteLength(entry.match))
    return {
      ...parsed,
      entry,
      priority,
      terms: tree ? termsIn(tree) : [],
      alternatives: tree ? alternativesOf(tree) : [],
    }
  })
  return { sizes, routers }
})

export function entryRoutersOf(object: IngressRoute): readonly EntryRouter[] {
  return read(object).routers
}

export function sizesOf(object: IngressRoute): readonly Size[] {
  return read(object).sizes
}

export function listeningOf({ spec: { entryPoints, tls } }: IngressRoute): Listening {
  return { entryPoints, tls: tls !== undefined }
}
