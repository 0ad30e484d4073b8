import type { HttpRequest, Outcome } from '../../model/request.js'
import type { Reviewed } from '../../model/resource.js'
import type { Route } from '../../model/route.js'
import { mountOf } from '../../toolkit/hops/mounts.js'
import { urlOf, usualPort } from '../../toolkit/routing/outcomes.js'
import { withoutFinalSlash } from '../../toolkit/routing/requests.js'
import type { ClusterSnapshot } from '../snapshot.js'

/** A probe asks for one route's requests, before a deletion and after it. */

/** What becomes of some of the requests for a URL. */
export interface Answer {
  /** Which of them: `20%`, or `if the method is POST`. Absent: all the rest. */
  readonly when?: string | undefined
  /** The object that gets them, as `Kind namespace/name`. */
  readonly route?: string | undefined
  /** Undefined where there is no HTTP answer, or its status cannot be told. */
  readonly outcome: Outcome | undefined
  readonly fails: boolean
  /** A clause. */
  readonly because?: string | undefined
}

export interface Reply {
  readonly answers: readonly Answer[]
  /** The probe's own route matches the request, though another may come first. */
  readonly isMatched: boolean
  readonly doubt?: string | undefined
}

export interface Sample {
  readonly url: string
  ask(snapshot: ClusterSnapshot): Reply
}

export interface Probe {
  readonly object: Reviewed
  readonly route: Pick<Route, 'host' | 'path' | 'backends'>
  readonly balancer: string
  /** The objects between the client and the route, such as a Gateway. */
  readonly entrance?: Reviewed
  /** The first whose answer changes stands for the route. */
  readonly samples: readonly Sample[]
}

export function labelOf({ kind, key }: Pick<Reviewed, 'kind' | 'key'>): string {
  return `${kind} ${key}`
}

export function isError(outcome: Outcome | undefined): boolean {
  return outcome !== undefined && 'status' in outcome && outcome.status >= 400
}

export function noAnswer(because: string): Reply {
  return { answers: [{ outcome: undefined, fails: true, because }], isMatched: false }
}

const ANY = 'any-other'

/** The path itself and one below it, since another route may have just the first. */
function samplePaths({ path }: Pick<Route, 'path'>): string[] {
  if (!path) return ['/', `/${ANY}`]
  if (path.type === 'exact') return [path.value]
  const prefix = mountOf({ path })?.prefix ?? withoutFinalSlash(path.value)
  return [path.value.endsWith('/') ? `${prefix}/` : prefix || '/', `${prefix}/${ANY}`]
}

/** Requests that a route is written for. In the URL, `*` stands for any name. */
export function requestsFor(
  route: Pick<Route, 'host' | 'path'>,
  scheme: HttpRequest['scheme'],
  port = usualPort(scheme),
): { readonly url: string; readonly request: HttpRequest }[] {
  const host = route.host ? route.host.replace('*', ANY) : `${ANY}.invalid`
  return samplePaths(route).map(path => ({
    url: urlOf({ scheme, host: route.host || '*', port, path }),
    request: { scheme, host, port, path },
  }))
}
