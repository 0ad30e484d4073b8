import type { BoundIngress } from '../../../../model/controller.js'
import { DistinctIndex, type DistinctRow } from '../../../../model/indexes.js'
import { defineRule } from '../../../../model/rule.js'
import { distinctBy } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { nginxIngress, source } from '../../examples.js'
import { entriesOf, upstreamOf, type Location } from '../../locations.js'
import { keyIn, nameOf, ownRows, peerOf } from '../../peers.js'

function nameFor(upstream: string): string {
  return upstream.replace(/[/:]/g, '-')
}

function rowsOf(bound: BoundIngress): DistinctRow<Location>[] {
  const named = entriesOf(bound).map(entry => ({ entry, upstream: upstreamOf(entry) }))
  return distinctBy(named, ({ upstream }) => upstream).map(({ entry, upstream }) => [
    keyIn(bound, nameFor(upstream)),
    upstream,
    entry,
  ])
}

const upstreamNames = new DistinctIndex<Location>('ingress-nginx upstream names', ownRows(rowsOf))

export const upstreamCollision = defineRule({
  id: 'nginx-upstream-name-collision',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'Two different backends spell the same namespace-service-port.',
  why: "The controller keeps one upstream of that name, the oldest Ingress's, so the other's requests reach the wrong pods.",
  source: source('controller/util', 'controller/controller'),
  examples: () => ({
    given: [nginxIngress('shop-eu/site', {}, { host: 'eu.example.com', service: 'web' })],
    bad: [nginxIngress('shop/site', {}, { service: 'eu-web' })],
    good: [nginxIngress('shop/site', {}, { service: 'web-eu' })],
  }),
  indexes: [upstreamNames],
  *ingress(bound, cluster) {
    const own = new Map<string, Location>()
    for (const [key, upstream, mine] of rowsOf(bound)) {
      const rivals = cluster.distinct(upstreamNames, key).filter(({ variant }) => variant !== upstream)
      const theirs = own.get(key) ?? rivals.map(variant => peerOf(variant, bound, cluster)).find(Boolean)
      own.set(key, mine)
      if (!theirs) continue
      const other = theirs.bound.ingress === bound.ingress ? undefined : theirs.bound.ingress
      yield {
        subject: nameFor(upstream),
        field: mine.backend.field,
        other,
        otherField: other && theirs.backend.field,
        message: `Backend ${upstream} and ${upstreamOf(theirs)} of ${nameOf(theirs.bound, bound)} are both ${quote(nameFor(upstream))} to ingress-nginx. The older one's pods get the requests of both.`,
        fix: 'Use a Service with another name, or refer to the port the other way: by name instead of number, or the reverse.',
      }
    }
  },
})
