import type { BoundIngress } from '../../model/controller.js'
import { DistinctIndex } from '../../model/indexes.js'
import type { ClusterView } from '../../model/view.js'
import { mapDefined } from '../../util/collections.js'
import { perReview } from '../../util/memo.js'
import { rewriteTarget } from './annotations/grammars.js'
import { knowsPrefix } from './installation/prefix.js'
import { locationsOf, type Location } from './locations.js'
import { keyIn, limitFor, ownRows, peerOf } from './peers.js'
import { isOn, ownAnnotations, setting } from './settings.js'

/** One location with use-regex or a rewrite turns every location of its host into a regular expression. */

interface RegexSwitch {
  readonly bound: BoundIngress
  readonly annotation: 'use-regex' | 'rewrite-target'
  readonly sure: boolean
}

export function switchOf({ bound, path, field }: Location): RegexSwitch | undefined {
  // The catch-all keeps none of its rewrite settings.
  if (!field.startsWith('spec.rules')) return undefined
  if (isOn(bound, 'use-regex')) return { bound, annotation: 'use-regex', sure: true }
  const target = setting(bound, 'rewrite-target')
  if (!target || (target === '/' && path === '/')) return undefined
  // A malformed target counts only without validation. One equal to its path can still differ from `path/` or `/`.
  const sure = target !== path && rewriteTarget.parse(ownAnnotations(bound).get('rewrite-target') ?? '').ok
  return { bound, annotation: 'rewrite-target', sure }
}

const NO_SWITCHES: ReadonlyMap<string, RegexSwitch> = new Map()

export const switchesOf = perReview((bound: BoundIngress): ReadonlyMap<string, RegexSwitch> => {
  const annotation = isOn(bound, 'use-regex') ? 'use-regex' : 'rewrite-target'
  if (!setting(bound, annotation) || isOn(bound, 'canary')) return NO_SWITCHES
  const byHost = new Map<string, RegexSwitch>()
  for (const location of locationsOf(bound)) {
    const found = switchOf(location)
    if (found && !byHost.get(location.host)?.sure) byHost.set(location.host, found)
  }
  // A host's default location takes the annotations of its oldest Ingress, even from a rule without paths.
  for (const { host, paths } of bound.ingress.spec.rules)
    if (paths.length === 0 && !byHost.has(host)) byHost.set(host, { bound, annotation, sure: false })
  return byHost
})

export const regexHosts = new DistinctIndex<RegexSwitch>(
  'ingress-nginx hosts in regex mode',
  ownRows(bound => [...switchesOf(bound)].map(([host, found]) => [keyIn(bound, host), String(found.sure), found])),
)

function firmest(switches: readonly (RegexSwitch | undefined)[], cluster: ClusterView): RegexSwitch | undefined {
  const judged = mapDefined(switches, found => {
    if (!found) return undefined
    const firm = limitFor([found.bound], cluster) === 'deny' && knowsPrefix(found.bound)
    return { ...found, sure: found.sure && firm }
  })
  return judged.find(({ sure }) => sure) ?? judged[0]
}

/** What keeps a host in regex mode whatever this Ingress says. */
function switchOfOthers(bound: BoundIngress, host: string, cluster: ClusterView): RegexSwitch | undefined {
  return firmest(
    cluster.distinct(regexHosts, keyIn(bound, host)).map(variant => peerOf(variant, bound, cluster)),
    cluster,
  )
}

/** Nothing, where the host is surely not in regex mode. */
export function regexMode(bound: BoundIngress, host: string, cluster: ClusterView): RegexSwitch | undefined {
  if (!switchesOf(bound).has(host) && cluster.distinct(regexHosts, keyIn(bound, host)).length === 0) return undefined
  const own = firmest([switchesOf(bound).get(host)], cluster)
  return own?.sure ? own : firmest([switchOfOthers(bound, host, cluster), own], cluster)
}

/** The switch of an Ingress that alone puts a host in regex mode. */
export function soleSwitch(bound: BoundIngress, host: string, cluster: ClusterView): RegexSwitch | undefined {
  const own = switchesOf(bound).has(host) ? firmest([switchesOf(bound).get(host)], cluster) : undefined
  return own?.sure && !switchOfOthers(bound, host, cluster) ? own : undefined
}
