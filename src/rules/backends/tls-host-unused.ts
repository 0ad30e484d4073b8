import type { BoundIngress } from '../../model/controller.js'
import { DistinctIndex } from '../../model/indexes.js'
import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { balancerOf } from '../../toolkit/routing/bound.js'
import { wildcardFor, wildcardsAbove } from '../../toolkit/routing/hosts.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { hasTls } from '../triggers.js'
import { uncoveredHosts } from './tls-hosts.js'

// Many controllers pool certificates, so one Ingress can bring the certificate for the host of another.
const hostsWithoutTls = new DistinctIndex<true>('rule hosts without a tls host', {
  ingress: bound => uncoveredHosts(bound.ingress).map(({ host }) => [hostKey(bound, host), '', true]),
})

function hostKey(bound: BoundIngress, host: string): string {
  return `${balancerOf(bound).id} ${host}`
}

/** The rule hosts, and the further ones that annotations may bring: aliases, conditions, a redirect from or to www. */
function servedHosts({ ingress, controller, flags }: BoundIngress): Set<string> {
  const ruleHosts = ingress.spec.rules.map(({ host }) => host)
  const prefixes = flags?.annotationPrefix ? [flags.annotationPrefix] : controller.annotationPrefixes
  const further = [...ingress.annotations].flatMap(([key, text]) => {
    if (key.startsWith('kubectl.') || (prefixes.length > 0 && !prefixes.some(prefix => key.startsWith(prefix))))
      return []
    if (!key.endsWith('/from-to-www-redirect')) return text.toLowerCase().split(/[^a-z0-9.*-]+/)
    return ruleHosts.map(host => (host.startsWith('www.') ? host.slice('www.'.length) : `www.${host}`))
  })
  return new Set([...ruleHosts, ...further])
}

export const tlsHostUnused = defineRule({
  id: 'tls-host-unused',
  severity: 'warn',
  harms: 'self',
  summary: 'No host of a tls entry matches the host of any rule.',
  why:
    'It is usually misspelt, or left from a copy. The real host then gets the default certificate, and an ALB that ' +
    'discovers its certificates needs one for every tls host. The Secret is not read, so it may hold more names.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; ' +
    'kubernetes-sigs/aws-load-balancer-controller pkg/certs/cert_discovery.go',
  examples: () => ({
    bad: [
      ingress('shop/site', {
        className: 'nginx',
        spec: { tls: [{ hosts: ['shpo.example.com'], secretName: 'shop' }] },
      }),
    ],
    good: [
      ingress('shop/site', {
        className: 'nginx',
        spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'shop' }] },
      }),
    ],
  }),
  indexes: [hostsWithoutTls],
  wakesOn: { ingress: [hasTls] },
  *ingress(bound, cluster) {
    const { rules, tls } = bound.ingress.spec
    if (tls.length === 0 || rules.length === 0 || rules.some(({ host }) => !host)) return
    const ruleHosts = new Set(rules.map(({ host }) => host))
    if (tls.every(({ hosts }) => hosts.some(host => ruleHosts.has(host)))) return
    const served = servedHosts(bound)
    const covering = new Set([...served].map(wildcardFor))
    const isUsed = (host: string): boolean =>
      covering.has(host) ||
      [host, ...wildcardsAbove(host)].some(name => served.has(name)) ||
      cluster.distinct(hostsWithoutTls, hostKey(bound, host)).length > 0
    const uncovered = uncoveredHosts(bound.ingress)
    const wrongDepth = new Set(uncovered.map(({ nearMiss }) => nearMiss?.entry))
    const candidates = uncovered.map(({ host }) => host)
    for (const entry of tls) {
      const [first] = entry.hosts
      if (!first || wrongDepth.has(entry) || entry.hosts.some(isUsed)) continue
      const meant = nearest(first, candidates) ?? candidates[0]
      const effect = meant ? `${quote(meant)} may get the wrong certificate` : 'the entry serves nothing'
      yield {
        subject: [...entry.hosts].sort().join(),
        field: `${entry.field}.hosts`,
        message: `No rule has a host that matches tls host ${listOf(entry.hosts.map(quote), 'or', 2)}, so ${effect}.`,
        fix: 'List the hosts of the rules in the tls entry, or remove it.',
      }
    }
  },
})
