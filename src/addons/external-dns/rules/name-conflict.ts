import type { Fault } from '../../../model/finding.js'
import type { Manifest } from '../../../model/manifest.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { service } from '../../../toolkit/examples.js'
import { DNS_KEYS } from '../../../toolkit/shared/external-dns.js'
import { quote } from '../../../util/text.js'
import {
  ingressSource,
  publicBalancers,
  rivalFor,
  serviceSource,
  sharesHost,
  sourcesByName,
  wantedNames,
  type DnsSource,
} from '../sources.js'

function* faultsOf(mine: DnsSource | undefined, cluster: ClusterView): Iterable<Fault> {
  if (!mine) return
  for (const { name, field } of wantedNames(mine.object)) {
    const other = rivalFor(mine, name, cluster)?.object
    if (!other) continue
    const share =
      other.kind === 'Ingress' && mine.object.kind === 'Ingress'
        ? ' put both on one load balancer (by Ingress, class or group),'
        : ''
    yield {
      subject: name,
      field,
      other,
      message: `DNS name ${quote(name)} is also claimed by ${other.kind} ${other.key}, for another load balancer. external-dns points it at only one of the two.`,
      fix: `Keep the name on one of them,${share} or give each its own set-identifier and a routing policy.`,
    }
  }
}

function published(key: string, hostname: string): Manifest {
  return service(key, { type: 'LoadBalancer', annotations: { 'external-dns.kubernetes.io/hostname': hostname } })
}

export const dnsNameConflict = defineRule({
  id: 'dns-name-conflict',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'One external-dns name is claimed for two load balancers.',
  why:
    'The holder keeps the record and the other load balancer gets no traffic. It only warns, because separate ' +
    'instances of external-dns may write to separate zones.',
  source: 'kubernetes-sigs/external-dns plan/conflict.go, source/service.go, source/ingress.go',
  examples: () => ({
    given: [published('team-a/api', 'api.example.com')],
    bad: [published('team-b/api', 'api.example.com')],
    good: [published('team-b/api', 'v2.example.com')],
  }),
  indexes: [sourcesByName, publicBalancers],
  wakesOn: { ingress: [DNS_KEYS, sharesHost] },
  ingress: (bound, cluster) => faultsOf(ingressSource(bound), cluster),
  service: (service, cluster) => faultsOf(serviceSource(service), cluster),
})
