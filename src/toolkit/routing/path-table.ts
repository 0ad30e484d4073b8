import type { BoundIngress, Clash, RouteClaim } from '../../model/controller.js'
import type { Winner } from '../../model/finding.js'
import type { Ingress, IngressPath } from '../../model/records.js'
import type { HttpRequest, Outcome, RequestMatches } from '../../model/request.js'
import { concat, distinctBy } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { re2Pattern } from '../regex/re2.js'
import { sameDestination } from './bound.js'
import { redirectToHttps } from './outcomes.js'
import { defaultBackendMatch, underPrefix } from './requests.js'

/** For controllers that put the paths of all their Ingresses in one sorted table per host. */

/** An Ingress path as its controller matches it. */
export interface TablePath {
  readonly source: IngressPath
  /** `segments` and `characters` are prefixes. A regex is for the whole path. */
  readonly kind: 'exact' | 'segments' | 'characters' | 'regex'
  readonly value: string
  readonly ignoresCase?: boolean
}

export interface TableRow extends TablePath {
  readonly bound: BoundIngress
  /** What else a request needs to end up here. */
  readonly condition?: string | undefined
  readonly meets?: boolean | undefined
}

export interface PathTable {
  readonly rows: readonly TableRow[]
  /** The hosts whose rows are tried, in order. The empty one stands for the rules without a host. */
  readonly hosts: readonly string[]
  /** Zero where the order cannot be told. */
  compare(a: TableRow, b: TableRow): number
  readonly ranking: string
  /** The Ingresses whose default backends come after all rows, in order. */
  readonly defaults: readonly BoundIngress[]
  /** What the proxy itself answers for a row, if it does. */
  answer?(row: TableRow): Outcome | undefined
  /** How it sends a plain request to HTTPS, if it does. */
  httpsRedirect?(row: TableRow): { readonly status: number; readonly port?: number } | undefined
}

/** Undefined for a regex that cannot be run. */
export function takesPath({ kind, value, ignoresCase }: TablePath, path: string): boolean | undefined {
  if (kind === 'regex') return re2Pattern(value)?.matchesWhole(path)
  if (kind === 'segments') return underPrefix(path, value)
  if (kind === 'exact') return path === value
  return ignoresCase ? path.toLowerCase().startsWith(value.toLowerCase()) : path.startsWith(value)
}

export function rowsOf(
  ingresses: readonly BoundIngress[],
  pathsOf: (bound: BoundIngress) => readonly TablePath[],
): TableRow[] {
  return concat(ingresses, bound => pathsOf(bound).map(path => ({ ...path, bound })))
}

/** For a proxy that settles on one host, and does not look further if none of its paths matches. */
export function firstHostWithRows(rows: readonly TableRow[], candidates: readonly string[]): string[] {
  return candidates.filter(host => rows.some(({ source }) => source.host === host)).slice(0, 1)
}

export function matchInTable(request: HttpRequest, table: PathTable): RequestMatches {
  const tried = concat(table.hosts, host =>
    table.rows.filter(({ source }) => source.host === host).sort((a, b) => table.compare(a, b)),
  )
  const matches = tried.filter(row => takesPath(row, request.path))
  const untested = tried.find(row => takesPath(row, request.path) === undefined)
  const [first, second] = matches.filter(({ condition }) => !condition)
  const ranksFirst = (row: TableRow): boolean =>
    row.source.host === first?.source.host && table.compare(first, row) === 0
  const best = matches.filter(ranksFirst)
  // Within one Ingress, the order of its paths may decide.
  const isTie = distinctBy(best, ({ bound }) => bound).length === best.length
  const winner = matches.find(({ condition, meets }) => !condition || meets)
  const redirect = winner && request.scheme === 'http' && table.httpsRedirect?.(winner)
  return {
    matches: [
      ...matches.map(row => {
        const { bound, source, condition, meets } = row
        const { field, path, backend } = source
        return {
          bound,
          field,
          path,
          backend,
          condition,
          meets,
          isTied: isTie && ranksFirst(row),
          answer: table.answer?.(row),
        }
      }),
      ...concat(table.defaults, defaultBackendMatch),
    ],
    ranking: table.ranking,
    doubt:
      second && ranksFirst(second)
        ? 'Two routes rank alike, and either may get the request.'
        : untested && `The regex ${quote(untested.source.path)} of ${untested.bound.ingress.key} cannot be run here.`,
    ...(redirect &&
      redirectToHttps(
        request,
        redirect.status,
        `${winner.bound.ingress.key} redirects plain requests to HTTPS.`,
        redirect.port,
      )),
  }
}

/** Older first. Equal ages go by name. */
export function compareAge(a: Ingress, b: Ingress): number {
  if (a.createdAt !== b.createdAt) return a.createdAt < b.createdAt ? -1 : 1
  return a.key === b.key ? 0 : a.key < b.key ? -1 : 1
}

export function olderOf(mine: RouteClaim, theirs: RouteClaim): Winner {
  return compareAge(mine.owner.ingress, theirs.owner.ingress) < 0 ? 'mine' : 'theirs'
}

export const DEFAULT_BACKEND_KEY = 'default backend'

export function defaultBackendClaims(owner: BoundIngress): RouteClaim[] {
  const backend = owner.ingress.spec.defaultBackend
  if (backend?.type !== 'service') return []
  return [{ key: DEFAULT_BACKEND_KEY, owner, host: '', path: undefined, backend, field: backend.field }]
}

/** Two claims of one key. It only warns if no request goes elsewhere, or if what is lost is one fallback beside paths. */
export function duplicate(mine: RouteClaim, theirs: RouteClaim, winner: Winner, outcome: string): Clash | undefined {
  const isAlike = sameDestination(mine, theirs)
  const isFallback = [mine, theirs].some(({ field }) => field.startsWith('spec.defaultBackend'))
  // A chart may give each of its Ingresses the same defaultBackend.
  if (isAlike && isFallback) return undefined
  const isMild = isAlike || (isFallback && mine.owner.ingress.paths.length > 0)
  return { type: 'duplicate', severity: isMild ? 'warn' : 'deny', winner, outcome }
}
