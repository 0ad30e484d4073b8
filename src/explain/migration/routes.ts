import type { Protection } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import { concat, mapDefined } from '../../util/collections.js'
import type { Exposure } from '../exposure.js'
import { REACHES, type Behaviour, type RouteBehaviour } from './behaviour.js'
import { change, lost, type Reason } from './reason.js'
import type { Target } from './target.js'

/** What changes for the requests of an Ingress, with or without an annotation. */

/** The target's side of a route. */
export type Expected = Omit<RouteBehaviour, 'route'>

export function hostOf({ host }: Route): string {
  return host || 'any host'
}

function pathReason(old: RouteBehaviour, next: Expected, target: Target): Reason | undefined {
  const { route, matcher, reach } = old
  if (!route.path || !matcher || !reach || !next.reach) return undefined
  const path = [route.host + matcher.text]
  if (reach === 'pattern' && next.reach !== 'pattern') return lost('regex', path, target)
  if (reach === 'pattern' || next.reach === 'pattern') {
    const isSame = matcher.type === next.matcher?.type && !matcher.ignoresCase === !next.matcher.ignoresCase
    const problem = 'A path is read as another kind of pattern, with other anchors or another rule for letter case.'
    return isSame ? undefined : change('path-pattern', problem, path, 'Rewrite it for the new controller.')
  }
  if (matcher.ignoresCase && !next.matcher?.ignoresCase && /[a-z]/i.test(matcher.value)) {
    const problem =
      'A path no longer matches in any letter case, nor as the start of a longer path. A regex or a rewrite on its host makes it do so today.'
    return change('path-case', problem, path, 'Check that no client relies on that.')
  }
  if (matcher.text !== matcher.value && matcher.text === next.matcher?.value && /[*?]/.test(matcher.text))
    return change(
      'path-wildcard',
      'The wildcard in a path becomes plain text.',
      path,
      'Remove it, and use pathType Prefix.',
    )
  if (REACHES.indexOf(next.reach) < REACHES.indexOf(reach))
    return next.reach === 'exact'
      ? change('path-narrower', 'A path no longer matches what is below it.', path, 'Use pathType Prefix.')
      : change(
          'path-narrower',
          'A path no longer matches longer words: /api takes /api/v2, but not /apiv2.',
          path,
          'Add the longer paths that are in use.',
        )
  if (reach === 'exact' && next.reach !== 'exact')
    return change('path-wider', 'A path that matches one URL also matches all below it.', path, 'Use pathType Exact.')
  return undefined
}

function certificateReason(
  { route, certificate: old }: RouteBehaviour,
  { certificate: next }: Expected,
  target: Target,
): Reason | undefined {
  const isTrusted = old?.type === 'secret' || old?.type === 'elsewhere' || (old?.type === 'default' && old.secretKey)
  if (
    !isTrusted ||
    !next ||
    next.type === 'secret' ||
    (old.type === 'default' && next.type === 'default' && next.secretKey)
  )
    return undefined
  if (old.type !== 'elsewhere' || next.type !== 'elsewhere') return lost('certificate', [hostOf(route)], target)
  return undefined
}

function* reasonsOfRoute(old: RouteBehaviour, next: Expected, target: Target): Iterable<Reason | undefined> {
  const host = [hostOf(old.route)]
  yield pathReason(old, next, target)
  yield certificateReason(old, next, target)
  if (old.redirectsToHttps && !next.redirectsToHttps) yield lost('https-redirect', host, target)
  if (old.redirectsToHttps === false && next.redirectsToHttps)
    yield change(
      'https-redirect-new',
      'Plain HTTP is redirected to HTTPS, where it is served today.',
      host,
      'Check that no client needs plain HTTP, or turn the redirect off.',
    )
  const identity = ({ type, ranges = [] }: Protection): string => [type, ...ranges.toSorted()].join(' ')
  const kept = next.controls?.protections.map(identity) ?? []
  // Where nothing more is known, the target is trusted with the annotations that it reads.
  const trusted = !next.controls && target.kind === 'IngressClass' ? target.controller.annotationPrefixes : []
  for (const found of old.controls?.protections ?? [])
    if (!kept.includes(identity(found)) && !trusted.some(prefix => found.field.includes(prefix)))
      yield lost(found.type, [found.because], target)
}

/** Such as the snippet of another Ingress on its host. Its own annotations have reasons already. */
function unmodelledReason(old: RouteBehaviour, next: Expected, ownKeys: readonly string[]): Reason | undefined {
  const gone = (old.controls?.unmodelled ?? []).filter(
    ({ what, content, mayDecide }) =>
      mayDecide &&
      content &&
      !ownKeys.some(key => what.endsWith(key)) &&
      !next.controls?.unmodelled.some(other => other.content === content),
  )
  if (gone.length === 0) return undefined
  const problem = 'A setting outside the Ingress, which may refuse or redirect its requests, no longer applies.'
  return change(
    'outside-setting',
    problem,
    gone.map(({ what }) => what),
    'Find out what it does, and rebuild that.',
  )
}

export function routeReasons(
  before: Behaviour,
  expected: (old: RouteBehaviour, index: number) => Expected | undefined,
  target: Target,
): Reason[] {
  const ownKeys = [...before.bound.ingress.annotations.keys()]
  return concat(before.routes.entries(), ([index, old]) => {
    const next = expected(old, index)
    return next
      ? mapDefined([...reasonsOfRoute(old, next, target), unmodelledReason(old, next, ownKeys)], reason => reason)
      : []
  })
}

export function exposureReasons(before: Exposure, after: Exposure): Reason[] {
  if (before?.value === false && after?.value !== false) {
    const problem = `It is private today, and the new class ${after?.certain ? 'faces' : 'may face'} the internet.`
    const fix = 'Use a private load balancer. If the class has one, say so with internetFacing: false in the policy.'
    return [{ ...change('exposure', problem, [], fix), protection: true }]
  }
  if (after?.value !== false || before?.value === false) return []
  const problem = `It ${before?.certain ? 'faces' : 'may face'} the internet today, and gets a private load balancer.`
  return [change('exposure', problem, [], 'If it must be public, ask for an internet-facing one.')]
}

export function defaultBackendReasons(before: Behaviour, after: Behaviour): Reason[] {
  const [old, next] = [before, after].map(({ routes }) => routes.find(({ route }) => route.fallback)?.route.fallback)
  if (old === next) return []
  const problem =
    next === 'every-host'
      ? 'Its default backend may answer for every host of the class, not only for its own.'
      : 'Its default backend answers only for its own hosts.'
  return [change('default-backend', problem, ['spec.defaultBackend'], 'Give each host a "/" path in its place.')]
}
