import type { BoundIngress } from '../../../../model/controller.js'
import { DistinctIndex } from '../../../../model/indexes.js'
import type { ClusterView } from '../../../../model/view.js'
import { splitList } from '../../../../toolkit/annotations/values.js'
import { distinct } from '../../../../util/collections.js'
import { perReview } from '../../../../util/memo.js'
import { keyIn, ownRows, peerOf, type Owned } from '../../peers.js'
import { fieldOf, isCanary, isOn, setting, type Annotated } from '../../settings.js'

/** The hosts for which an Ingress makes a server. The catch-all is the empty one. */
export const hostsOf = perReview((bound: Annotated): readonly string[] =>
  isCanary(bound) ? [] : distinct(bound.ingress.spec.rules.map(({ host }) => host)),
)

/** A name that an Ingress answers to without a rule for it. */
interface ExtraHost {
  /** In lower case. An alias may be a wildcard, or a regular expression that starts with `~`. */
  readonly name: string
  readonly source: 'server-alias' | 'from-to-www-redirect'
  readonly field: string
}

export function aliasesOf(bound: Annotated): string[] {
  const text = setting(bound, 'server-alias')
  if (!text || hostsOf(bound).length === 0) return []
  const names = splitList(text)
  return [...new Set(names.map(name => (name.startsWith('~') ? name : name.toLowerCase())))]
}

export function wwwTwin(host: string): string {
  return host.startsWith('www.') ? host.slice('www.'.length) : `www.${host}`
}

export function extraHostsOf(bound: Annotated): ExtraHost[] {
  if (!setting(bound, 'server-alias') && !isOn(bound, 'from-to-www-redirect')) return []
  const hosts = new Set(hostsOf(bound))
  const redirected = isOn(bound, 'from-to-www-redirect') ? [...hosts].filter(host => /^[^*]/.test(host)) : []
  const from = (source: ExtraHost['source'], names: string[]): ExtraHost[] =>
    names.filter(name => !hosts.has(name)).map(name => ({ name, source, field: fieldOf(bound, source) }))
  return [...from('server-alias', aliasesOf(bound)), ...from('from-to-www-redirect', redirected.map(wwwTwin))]
}

export interface Member extends Owned {
  readonly host: string
}

/** Whether the Ingress may fill `/` of the host with its defaultBackend. */
export const hostMembers = new DistinctIndex<Member>(
  'ingress-nginx Ingresses by host',
  ownRows(bound =>
    hostsOf(bound).map(host => [
      keyIn(bound, host),
      bound.ingress.spec.defaultBackend ? 'fallback' : 'plain',
      { bound, host },
    ]),
  ),
)

export function memberOf(
  host: string,
  bound: BoundIngress,
  cluster: ClusterView,
  only?: 'fallback',
): Member | undefined {
  const variants = cluster
    .distinct(hostMembers, keyIn(bound, host))
    .filter(({ variant }) => variant === (only ?? variant))
  return variants.map(variant => peerOf(variant, bound, cluster)).find(Boolean)
}
