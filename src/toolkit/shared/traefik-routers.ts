import type { BoundIngress } from '../../model/controller.js'
import type { Installation, Release } from '../../model/installation.js'
import type { AnyMatch, HttpRequest, RequestMatches } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { installationsServing, releasesServing } from '../installation/installations.js'
import { withoutFinalSlash } from '../routing/requests.js'

/** Both of Traefik's Ingress providers write rules as text, and a router's rank is the length of that text. */

export interface Running {
  readonly installation: Installation | undefined
  readonly release: Release | undefined
}

/** The installations that may serve all of these Ingresses. With none visible, one that stands for the unseen. */
export function traefiksServing([first, ...rest]: readonly BoundIngress[], cluster: ClusterView): Running[] {
  const installations = first ? installationsServing(first, cluster) : []
  const releases = first ? releasesServing(first, cluster) : []
  const shared = installations
    .map((installation, index) => ({ installation, release: releases[index] }))
    .filter(({ installation }) => rest.every(other => installationsServing(other, cluster).includes(installation)))
  if (shared.length > 0) return shared
  return [{ installation: undefined, release: installations.length === 0 ? releases[0] : undefined }]
}

export const DEFAULT_BACKEND_PRIORITY = -(2 ** 31)
export const REDRAWN = 'Traefik picks one of the two at random, and again at every reload.'

export function call(matcher: string, value: string): string {
  return `${matcher}(${JSON.stringify(value)})`
}

/** How releases before 3.7 wrote a wildcard host. */
export function wildcardRegexpRule(host: string): string {
  return `HostRegexp("^[a-zA-Z0-9-]+${host.slice(1).replaceAll('.', '\\.')}$")`
}

/** A prefix of whole segments. */
export function strictPrefixRule(path: string): string {
  const bare = withoutFinalSlash(path)
  return path === '/' ? call('PathPrefix', path) : `(${call('Path', bare)} || ${call('PathPrefix', `${bare}/`)})`
}

function outcomeOf({ matches: [first], intercepted }: RequestMatches<AnyMatch>): string | undefined {
  return intercepted ?? (first && `${('bound' in first ? first.bound.ingress : first.set.object).key} ${first.field}`)
}

/** The first of several readings of an installation, with a doubt where another reading has another winner. */
export function agreedMatches<M extends AnyMatch>(
  request: HttpRequest,
  readings: readonly RequestMatches<M>[],
  ranking: string,
): RequestMatches<M> {
  const [routing = { matches: [], ranking }, ...others] = readings
  if (routing.doubt) return routing
  if (others.some(other => outcomeOf(other) !== outcomeOf(routing)))
    return { ...routing, doubt: "The winner depends on Traefik's release or settings, which cannot be told from here." }
  if (routing.matches.length === 0 || !/%|\/\//.test(request.path)) return routing
  return { ...routing, doubt: 'Traefik decodes and cleans this path before it matches it.' }
}
