import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { quote } from '../../../../util/text.js'
import { gateway, gatewayClass, onPath, route as example, SPECIFICATION } from '../../examples.js'
import type { GatewayRoute } from '../../records.js'
import { hasPattern } from '../triggers.js'
import { describeMatch, keysCovering, liveMatchesOf, matchesByKey, type KeyedMatch } from './matches.js'
import { byCoveringMatch, byMatch, filedUnder, frontsOf, rivalsAmong, type Front } from './rivals.js'

function* repeats(route: GatewayRoute): Iterable<Fault> {
  for (const [key, [first, ...rest]] of matchesByKey(route)) {
    const repeat = rest.find(({ rule }) => rule !== first?.rule)
    if (!first || !repeat) continue
    yield {
      subject: `${key} twice`,
      field: repeat.match.field,
      message: `${describeMatch(route, route.spec.hostnames[0] ?? '', repeat.match)} repeats ${first.match.field}. Only the first rule gets these requests.`,
      fix: 'Remove or change one of the two. To split traffic, give one rule several backendRefs with weights.',
    }
  }
}

const FIX = 'Use PathPrefix or Exact in place of the pattern, or write the prefix as a pattern too, after the other.'

function* starvedPatterns(route: GatewayRoute, front: Front, title: string, cluster: ClusterView): Iterable<Fault> {
  const starved = (pattern: KeyedMatch, whose: string, prefix: KeyedMatch, where: string): string =>
    `The pattern ${quote(pattern.match.path.value)}${whose} gets no request: ${title} tries every prefix first, and ${quote(prefix.match.path.value)} ${where} takes them all.`
  const ownCover = (owner: GatewayRoute, pattern: KeyedMatch): KeyedMatch | undefined =>
    keysCovering(pattern).flatMap(key => matchesByKey(owner).get(key) ?? [])[0]

  for (const mine of liveMatchesOf(route)) {
    const [subject, field] = [mine.key, mine.match.field]
    const own = ownCover(route, mine)
    if (own && own.rule !== mine.rule)
      yield { subject, field, message: starved(mine, '', own, `in ${own.match.field}`), fix: FIX }
    for (const key of own ? [] : keysCovering(mine)) {
      const others = filedUnder(byMatch, route.kind, front.scopes, key, cluster)
      for (const { other } of rivalsAmong(others, route, front, cluster)) {
        const prefix = matchesByKey(other).get(key)?.[0]
        if (!prefix) continue
        const message = starved(mine, '', prefix, `of ${other.kind} ${other.key}`)
        yield { subject, field, other, otherField: prefix.match.field, winner: 'theirs', message, fix: FIX }
      }
    }
    const beneath = filedUnder(byCoveringMatch, route.kind, front.scopes, mine.key, cluster)
    for (const { other } of rivalsAmong(beneath, route, front, cluster)) {
      // Where both are reviewed, the pattern's side reports it.
      if (cluster.appliedTogether(other)) continue
      for (const pattern of liveMatchesOf(other)) {
        if (!keysCovering(pattern).includes(mine.key) || ownCover(other, pattern)) continue
        const message = starved(pattern, ` of ${other.kind} ${other.key}`, mine, 'here')
        yield { subject: pattern.key, field, other, otherField: pattern.match.field, winner: 'mine', message, fix: FIX }
      }
    }
  }
}

export const deadRule = defineRule({
  id: 'gateway-dead-rule',
  severity: 'warn',
  harms: 'others',
  impact: 'no-traffic',
  summary: 'A rule of a route gets no request: an earlier one has the same match, or a prefix outranks its pattern.',
  why:
    'The route is Accepted all the same. Two rules never split traffic. Istio and the AWS Load Balancer Controller ' +
    'rank every prefix above every regular expression, so the prefix "/" leaves a pattern nothing.',
  source: `${SPECIFICATION}; istio/istio pilot/pkg/config/kube/gateway/conversion.go; kubernetes-sigs/aws-load-balancer-controller pkg/gateway/routeutils`,
  examples: () => ({
    given: [gatewayClass('istio.io/gateway-controller'), gateway()],
    bad: [example('shop/site', { rules: [onPath('/orders/[0-9]+', 'RegularExpression'), onPath('/')] })],
    good: [example('shop/site', { rules: [onPath('/orders'), onPath('/')] })],
  }),
  wakesOn: {
    gatewayRoute: [({ spec }) => spec.rules.length > 1, hasPattern, (_, cluster) => cluster.hasRows(byCoveringMatch)],
  },
  *gatewayRoute(route, cluster) {
    yield* repeats(route)
    for (const { host, seats, scopes } of frontsOf(route, cluster)) {
      const ranking = seats.filter(({ implementation }) => implementation.regexRank === 'last')
      if (ranking[0])
        yield* starvedPatterns(route, { host, seats: ranking, scopes }, ranking[0].implementation.title, cluster)
    }
  },
})
