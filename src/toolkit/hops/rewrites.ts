import type { Reason, Rewrite } from '../../model/hops.js'
import type { Service } from '../../model/records.js'
import type { Route } from '../../model/route.js'
import type { BoundIngress } from '../../model/controller.js'
import type { ClusterView } from '../../model/view.js'
import { mapDefined } from '../../util/collections.js'
import { re2Pattern, type Pattern, type PatternMatch } from '../regex/re2.js'
import { withoutFinalSlash } from '../routing/requests.js'

/** The ways in which proxies change a path. Each gives nothing where the result cannot be told. */

export function keepsPath({ because, field }: Reason, howToStrip?: string): Rewrite {
  return { because, field, howToStrip, apply: path => path }
}

// A target may repeat a group any number of times.
const LONGEST_TARGET = 500

/** Any `$` but a group's number is a variable, which only the running proxy knows. */
function expand(target: string, { captures }: PatternMatch): string | undefined {
  if (target.length > LONGEST_TARGET || /\$(?![1-9])/.test(target)) return undefined
  return target.replace(/\$([1-9])/g, (_, group: string) => captures[Number(group)] ?? '')
}

/** As nginx's `rewrite`: one match anywhere replaces the whole path. A target that is a URL redirects instead. */
export function replaceWhole(path: string, source: string, target: string): string | undefined {
  const pattern = /^https?:/.test(target) ? undefined : re2Pattern(source)
  if (!pattern) return undefined
  const [match] = pattern.matchesIn(path)
  return match ? expand(target.replace(/\?.*/s, ''), match) : path
}

function replaceEach(
  path: string,
  pattern: Pattern,
  fill: (match: PatternMatch) => string | undefined,
): string | undefined {
  let [result, position] = ['', 0]
  for (const match of pattern.matchesIn(path)) {
    // Go passes over an empty match right after another.
    if (match.end === position && position > 0) continue
    const text = fill(match)
    if (text === undefined) return undefined
    result += path.slice(position, match.start) + text
    position = match.end
  }
  return result + path.slice(position)
}

/** The text around the matches stays. Nothing, for a target that proxies read in different ways, such as `$1a`. */
export function replaceMatches(path: string, source: string, target: string): string | undefined {
  const pattern = /^https?:|\$\d\w/.test(target) ? undefined : re2Pattern(source)
  return pattern && replaceEach(path, pattern, match => expand(target, match))
}

/** As Go's `ReplaceAllString`. There `$1a` names a group, and one that does not exist is empty. */
export function replaceAsGo(text: string, source: string, target: string): string | undefined {
  const pattern = target.length > LONGEST_TARGET ? undefined : re2Pattern(source)
  if (!pattern) return undefined
  return replaceEach(text, pattern, ({ captures }) =>
    target.replace(/\$(?:\$|\w+|\{\w+\})/g, variable => {
      const name = variable.replace(/[${}]/g, '')
      return name ? (captures[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (pattern.names()[name] ?? -1)] ?? '') : '$'
    }),
  )
}

/** With one slash between them. */
export function joinPaths(base: string, rest: string): string {
  return rest ? `${withoutFinalSlash(base)}/${rest.replace(/^\//, '')}` : base
}

/** The visible Services behind a route, for controllers that take settings from them. */
export function servicesOfRoute({ ingress }: BoundIngress, { backends }: Route, cluster: ClusterView): Service[] {
  return mapDefined(backends, ({ name }) => cluster.service(ingress.namespace, name))
}
