import type { Fault } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import type { HostPattern, RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress } from '../../toolkit/examples.js'
import { quote } from '../../util/text.js'
import { admits, describeOwners, holdingsOf, overlapsAgainst, ownerAgainst, reservesPaths } from './grants.js'
import { frontOf, publishedHosts, routedHosts } from './hosts.js'
import { takenOn } from './reach.js'
import { delegationsOf, pathFaults } from './reserved-paths.js'
import { askForEntry, GUARDRAIL, listenerSeverity } from './shared.js'

type Use = 'route' | 'name' | 'certificate' | 'listener'

function* faultsOf(
  { namespace }: Reviewed,
  patterns: readonly HostPattern[],
  use: Use,
  set: RouteSet | undefined,
  cluster: ClusterView,
): Iterable<Fault> {
  const { hosts } = cluster.policy
  const admitted = new Set<string>()
  for (const { pattern, text, field } of patterns) {
    // Teams share wildcard certificates, and listing one takes nobody's traffic.
    if (use === 'certificate' && pattern.startsWith('*')) continue
    const holdings = holdingsOf(hosts, pattern, namespace, cluster)
    // A reserved path lets its owner route on the host and list it for TLS, but not publish it or listen for it.
    const isGuest =
      (use === 'route' || use === 'certificate') &&
      holdings.some(found => found.path && admits(found, namespace, cluster))
    const owner = isGuest ? undefined : ownerAgainst(holdings, namespace, cluster)
    const holding = owner ?? overlapsAgainst(hosts, pattern, namespace, cluster).find(({ path }) => !path)
    if (!holding) {
      admitted.add(pattern)
      continue
    }
    yield {
      subject: `${use} ${set?.attachedTo ?? ''} ${pattern}`,
      reach: set && use === 'route' ? takenOn(set, pattern) : undefined,
      field,
      message: `The policy gives ${holding.match} to ${describeOwners(holding)}, not to ${namespace}.${text === holding.match ? '' : ` ${quote(text)} ${owner ? 'falls under' : 'can match'} that.`}`,
      fix: `Use a host that ${namespace} may serve, ${askForEntry(pattern, '', namespace)}`,
    }
  }
  if (set && use === 'route' && reservesPaths(hosts))
    yield* pathFaults(set, [...admitted, ...delegationsOf(set).keys()], cluster)
}

function besides(patterns: readonly HostPattern[], earlier: readonly HostPattern[]): HostPattern[] {
  const seen = new Set(earlier.map(({ pattern }) => pattern))
  return patterns.filter(({ pattern }) => !seen.has(pattern))
}

export const hostNotAllowed = defineRule({
  id: 'host-not-allowed',
  ...GUARDRAIL,
  guardrail: 'ownership',
  summary: 'An object claims a host or a path that the policy gives to other namespaces.',
  why:
    'Rule and TLS hosts count, and so do covering wildcards, aliases, listeners on a shared Gateway, ALB host conditions and external-dns names. ' +
    'A reserved path is kept from every path, pattern or priority that can take its requests. ' +
    'An override softens this only by naming the rule.',
  examples: () => ({
    policy: { hosts: [{ match: '*.pay.example.com', namespaces: ['payments'] }] },
    bad: [ingress('shop/site', { className: 'nginx', host: 'api.pay.example.com' })],
    good: [ingress('payments/site', { className: 'nginx', host: 'api.pay.example.com' })],
  }),
  *routes(set, cluster) {
    if (cluster.policy.hosts.length === 0) return
    const { object } = set
    const routed = routedHosts(set, cluster)
    const published = besides(publishedHosts(object, cluster), routed)
    yield* faultsOf(object, routed, 'route', set, cluster)
    yield* faultsOf(object, published, 'name', undefined, cluster)
    yield* faultsOf(
      object,
      besides(set.certificateHosts?.() ?? [], [...routed, ...published]),
      'certificate',
      set,
      cluster,
    )
  },
  *object(object, cluster) {
    const front = cluster.policy.hosts.length > 0 ? frontOf(object, cluster) : undefined
    if (!front) return
    for (const host of front.hosts.filter(({ pattern }) => pattern)) {
      for (const fault of faultsOf(object, [host], 'listener', undefined, cluster))
        yield { ...fault, subject: `${fault.subject} ${front.attachedTo}`, ...listenerSeverity(host) }
    }
  },
  service: (service, cluster) =>
    cluster.policy.hosts.length === 0
      ? []
      : faultsOf(service, publishedHosts(service, cluster), 'name', undefined, cluster),
})
