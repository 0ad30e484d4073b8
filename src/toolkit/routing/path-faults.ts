import type { Fault, Patch } from '../../model/finding.js'
import type { Backend, IngressPath } from '../../model/records.js'
import { concat, mapDefined } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { offer, replacing } from '../patches.js'
import { isChallengePath } from './bound.js'
import { takesPath, type TablePath } from './path-table.js'
import { withoutFinalSlash } from './requests.js'

/** Faults that several controllers share, given how each of them reads a path. */

export function pathFault(
  { host, path, pathType, field }: IngressPath,
  message: string,
  fix: string,
  patch?: Patch,
): Fault {
  return { subject: `${host} ${pathType} ${path}`, field: `${field}.path`, message, fix, patch }
}

/** The Prefix path that a final wildcard or group stands for, as in `/api/*` or `/api(/|$)(.*)`. */
export function prefixMeantBy(path: string): string | undefined {
  const [, literal, rest = ''] = /^([\w/~%-]*)(.*)$/s.exec(path) ?? []
  return /^(?:\(\/\|\$\)|\?)?(?:\.?\*|\(\.[*+]\))$/.test(rest) ? withoutFinalSlash(literal ?? '') || '/' : undefined
}

export function withPathType(
  { field, pathType }: Pick<IngressPath, 'field' | 'pathType'>,
  meant: IngressPath['pathType'],
): Patch {
  return offer(replacing(`${field}.pathType`, pathType, meant))
}

/** The patch to the Prefix path that a pattern stands for. */
export function asPrefix(entry: IngressPath): Patch | undefined {
  const prefix = prefixMeantBy(entry.path)
  if (!prefix) return undefined
  const ofType = entry.pathType === 'Prefix' ? [] : withPathType(entry, 'Prefix').ops
  return offer(replacing(`${entry.field}.path`, entry.path, prefix), ...ofType)
}

// Parentheses, `+` and `$` alone also occur in real URLs.
const PATTERN_SYNTAX = /[*[|\\^]|\.\+|\(\?|\$$/

/** The paths that hold a pattern and are compared as text. `otherwise` is the fix where no prefix will do. */
export function literalPatterns(paths: readonly TablePath[], title: string, otherwise: string): Fault[] {
  return mapDefined(paths, ({ kind, value, source }) => {
    if (kind === 'regex' || !PATTERN_SYNTAX.test(value)) return undefined
    const prefix = prefixMeantBy(source.path)
    return pathFault(
      source,
      `${title} takes the ${source.pathType} path ${quote(source.path)} literally, so the requests that it seems to match get 404.`,
      prefix ? `Use pathType Prefix with the path ${quote(prefix)}.` : otherwise,
      asPrefix(source),
    )
  })
}

// The last segment has no dot, so it is no file.
const FOLDER = /^(?:[\w/.~%-]*\/)?[\w~%-]*$/
// Each is compared with the other paths of its Ingress.
const MOST_LONE_PATHS = 50

/** The plain ImplementationSpecific paths that match one URL, where no other path leads below them to the same Service. */
export function loneUrls(paths: readonly TablePath[], reading: string): Fault[] {
  const lone = paths.filter(
    ({ kind, source: { path, pathType } }) =>
      pathType === 'ImplementationSpecific' &&
      (kind === 'exact' || kind === 'regex') &&
      FOLDER.test(path) &&
      !isChallengePath(path),
  )
  return mapDefined(lone.slice(0, MOST_LONE_PATHS), ({ source }) => {
    const below = `${withoutFinalSlash(source.path)}/a`
    const leadsBelow = (other: TablePath): boolean =>
      other.source.host === source.host &&
      other.source.backend.name === source.backend.name &&
      takesPath(other, below) !== false
    if (paths.some(leadsBelow)) return undefined
    return pathFault(
      source,
      `${reading}, so ${quote(source.path)} serves only that one URL, and nothing below it.`,
      'Use pathType Prefix, or Exact if one URL is meant.',
      withPathType(source, 'Prefix'),
    )
  })
}

/** `effect` is a sentence. */
export function resourceBackends(backends: readonly Backend[], effect: string): Fault[] {
  return concat(backends, backend =>
    backend.type === 'service'
      ? []
      : [
          {
            subject: `${backend.kind} ${backend.name}`,
            field: backend.field,
            message: `The backend ${quote(backend.name)} is a resource of kind ${quote(backend.kind)}. ${effect}`,
            fix: 'Replace backend.resource with backend.service.',
          },
        ],
  )
}
