import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { longestFirstReading, matcherAt, passthroughReading } from '../../toolkit/routing/matchers.js'
import { guardState } from './installation/guards.js'
import { entriesOf } from './locations.js'
import { keyIn } from './peers.js'
import { regexHosts, regexMode, switchesOf } from './regex-mode.js'
import { isOn } from './settings.js'

export function matchers(bound: BoundIngress, cluster: ClusterView): PathMatcher[] {
  const passthrough = isOn(bound, 'ssl-passthrough') && guardState('no-passthrough', bound, cluster)
  return entriesOf(bound).map(location => {
    const { host, path, exact } = location
    if (passthrough !== false && passthrough !== 'on' && path === '/')
      return matcherAt(location, { ...passthroughReading('ssl-passthrough'), isUnsure: passthrough !== 'off' })
    const own = switchesOf(bound).get(host)
    const mode = own?.sure ? own : regexMode(bound, host, cluster)
    if (!mode) return matcherAt(location, { type: exact ? 'exact' : 'segments', value: path })
    const neighbours = (): BoundIngress[] =>
      cluster.distinct(regexHosts, keyIn(bound, host)).flatMap(variant => variant.all().map(found => found.bound))
    return matcherAt(location, { ...longestFirstReading(location, neighbours, cluster), isUnsure: !mode.sure })
  })
}
