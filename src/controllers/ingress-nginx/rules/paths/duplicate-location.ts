import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { describeHost } from '../../../../toolkit/routing/hosts.js'
import { groupBy } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { FROZEN, locationKey } from '../../claims.js'
import { nginxIngress, source, USE_REGEX } from '../../examples.js'
import { isLoaded } from '../../loading.js'
import {
  byArrival,
  describeLocation,
  locationsByText,
  locationsOf,
  sameLocation,
  textKey,
  withSameText,
  type Location,
} from '../../locations.js'
import { limitFor, peersAmong } from '../../peers.js'
import { regexMode, soleSwitch, switchesOf } from '../../regex-mode.js'
import { fieldOf } from '../../settings.js'
import { othersOnHost } from './overlaps.js'

type Pair = readonly [Location, Location]

/** Among locations of one text in their order, those of another type than the first are all kept. */
function keptTwice(sameText: readonly Location[]): Pair | undefined {
  const firstIsExact = sameText[0]?.path !== '/' && sameText[0]?.exact === true
  const [a, b] = sameText.filter(({ exact }) => exact !== firstIsExact)
  return a && b && [a, b]
}

function* collisions(locations: Location[]): Iterable<Pair> {
  for (const [a, ...rest] of groupBy(locations.sort(byArrival), locationKey).values()) {
    const b = rest.find(({ path }) => path !== a?.path)
    if (a && b) yield [a, b]
  }
  for (const sameText of groupBy(locations, ({ path }) => path).values()) {
    const pair = keptTwice(sameText)
    if (pair) yield pair
  }
}

function fault([a, b]: Pair, field: string, cause: string, bound: BoundIngress, cluster: ClusterView): Fault {
  const other = b.bound.ingress
  return {
    subject: locationKey(a),
    field,
    severity: limitFor([bound, a.bound, b.bound], cluster),
    other,
    otherField: b.field,
    message: `${cause} Then ${quote(a.path)} of ${a.bound.ingress.key} and ${quote(b.path)} of ${other.key} become one location twice. ${FROZEN}`,
    fix: 'Remove one of those two paths first.',
  }
}

export const duplicateLocation = defineRule({
  id: 'nginx-duplicate-location',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A change turns two paths of other Ingresses, which nginx loaded so far, into one location twice.',
  why:
    '/a beside /a/ loads only in regex mode, and a repeated path is dropped only while the first path of that text ' +
    'has its type. When that ends, nginx refuses the configuration and the controller stops applying changes.',
  source: source('controller/controller', 'controller/location'),
  examples: () => ({
    given: [
      nginxIngress('team-a/docs', {}, { path: '/docs' }),
      nginxIngress('team-b/docs', {}, { path: '/docs/' }),
      nginxIngress('team-c/api', USE_REGEX, { path: '/api' }),
    ],
    bad: [nginxIngress('team-c/api', {}, { path: '/api' })],
    good: [nginxIngress('team-c/api', USE_REGEX, { path: '/api/v2' })],
  }),
  *ingress(bound, cluster) {
    for (const mine of locationsOf(bound)) {
      if (mine.path === '/' || cluster.size(locationsByText, textKey(mine)) < 2) continue
      if (isLoaded(bound, cluster) === 'no') return
      const sameText = withSameText(mine, cluster)
      const pair = sameLocation(sameText[0], mine) ? keptTwice(sameText) : undefined
      // A pair that this Ingress is part of is a duplicate route, and one that is kept without it is not its fault.
      if (!pair || pair.some(location => location.bound === bound) || sameText[1]?.exact === mine.exact) continue
      if (!regexMode(bound, mine.host, cluster))
        yield fault(pair, mine.field, `The ${describeLocation(mine)} comes first with another type.`, bound, cluster)
    }
  },
  onUpdate: {
    *ingress(bound, stored, cluster) {
      if (stored.controller !== bound.controller || switchesOf(stored).size === 0 || isLoaded(bound, cluster) === 'no')
        return
      for (const host of switchesOf(stored).keys()) {
        const ended = soleSwitch(stored, host, cluster)
        if (!ended || (bound.className === stored.className && switchesOf(bound).has(host))) continue
        const cause = `Without ${ended.annotation} here, ${describeHost(host)} leaves regex mode.`
        for (const pair of collisions(peersAmong(othersOnHost(stored, host, cluster), stored, cluster)))
          yield fault(pair, fieldOf(stored, ended.annotation), cause, bound, cluster)
      }
    },
  },
})
