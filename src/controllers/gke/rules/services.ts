import { isIP } from 'node:net'
import { Index } from '../../../model/indexes.js'
import type { Manifest } from '../../../model/manifest.js'
import type { Protocol, Service } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import { splitList } from '../../../toolkit/annotations/values.js'
import { service, type ServiceOptions, type Strings } from '../../../toolkit/examples.js'
import { adding, offer, respeltWord } from '../../../toolkit/patches.js'
import { severityOn } from '../../../toolkit/shared/platform.js'
import { GKE_ADDRESSES, IP_FIELD, wantedAddresses } from '../../../toolkit/shared/wanted-addresses.js'
import { isLoadBalancer, keysNamed } from '../../../toolkit/triggers.js'
import { distinct } from '../../../util/collections.js'
import { annotationField } from '../../../util/field.js'
import { nearest, quote } from '../../../util/text.js'
import { setting } from '../annotations.js'
import { gkeNode, inSource } from '../examples.js'
import { ID } from '../installation.js'
import { asksForBackendService, isGoogles, isInternalService, TYPE, TYPE_KEYS } from '../services.js'

const source = `${inSource('l4/')}; kubernetes/cloud-provider-gcp providers/gce/`
const TIER = 'cloud.google.com/network-tier'
const TIERS = ['Standard', 'Premium']
const STRONG_AFFINITY = 'networking.gke.io/l4-strong-session-affinity'

function balanced(annotations: Strings, options: ServiceOptions = {}, key = 'shop/api'): Manifest {
  return service(key, { type: 'LoadBalancer', annotations, ...options })
}

function meansInternal(text: string): boolean {
  const word = text.replace(/[\s"']/g, '').toLowerCase()
  return (
    ['true', 'private'].includes(word) || word === 'internal' || nearest(word, ['internal', 'external']) === 'internal'
  )
}

export const publicByMistake = defineRule({
  id: 'gke-service-public-by-mistake',
  severity: 'deny',
  harms: 'self',
  impact: 'unprotected',
  summary: 'load-balancer-type asks for an internal load balancer in a spelling that GKE does not know.',
  why: 'Only Internal and internal count. With anything else the Service gets a public address.',
  source,
  examples: () => ({
    given: [gkeNode()],
    bad: [balanced({ [TYPE]: 'INTERNAL' })],
    good: [balanced({ [TYPE]: 'Internal' })],
  }),
  wakesOn: { service: [isLoadBalancer] },
  *service(service, cluster) {
    if (service.spec.type !== 'LoadBalancer' || service.spec.loadBalancerClass || isInternalService(service)) return
    const given = setting(service, TYPE_KEYS)
    const severity =
      given && given.text.toLowerCase() !== 'external' && meansInternal(given.text) && severityOn('gce', cluster)
    if (!severity) return
    yield {
      subject: given.text,
      field: given.field,
      severity,
      message: `GKE does not know load-balancer-type ${quote(given.text)}, and builds a public load balancer.`,
      fix: 'Set it to "Internal", or remove it if the Service is to be public.',
      patch: respeltWord(given.field, given.text, 'Internal', ['External']),
    }
  },
})

export const doubtfulServiceSetting = defineRule({
  id: 'gke-service-setting-unusable',
  severity: 'warn',
  harms: 'self',
  summary: 'A LoadBalancer Service has a tier, an address or a mix of protocols that Google ignores or refuses.',
  why: 'Which of the two depends on the controller that GKE picks for the Service, and that cannot be seen.',
  source,
  examples: () => ({
    given: [gkeNode()],
    bad: [balanced({ [TIER]: 'standard' })],
    good: [balanced({ [TIER]: 'Standard' })],
  }),
  wakesOn: { service: [isLoadBalancer] },
  *service(service, cluster) {
    if (!isGoogles(service, cluster)) return
    const { annotations, spec, addresses } = service
    const isExternal = !isInternalService(service)
    const tier = annotations.get(TIER)
    if (isExternal && tier !== undefined && !TIERS.includes(tier)) {
      const message = `network-tier ${quote(tier)} is not valid, so the sync fails or the default tier is used.`
      const field = annotationField(TIER)
      const patch = respeltWord(field, tier, nearest(tier, TIERS))
      yield { subject: `tier ${tier}`, field, message, fix: 'Use "Standard" or "Premium".', patch }
    }
    const names = splitList(annotations.get(GKE_ADDRESSES) ?? '')
    const [field, address] = [annotationField(GKE_ADDRESSES), names.find(name => isIP(name))]
    if (address) {
      const message = `load-balancer-ip-addresses takes names, so ${address} is skipped and the Service gets an ephemeral address.`
      yield { subject: address, field, message, fix: 'Give the name under which the address is reserved.' }
    } else if (names.length > 0 && isExternal && !asksForBackendService(service) && addresses.length === 0) {
      const message =
        'A load balancer with a target pool, the default on most clusters, ignores load-balancer-ip-addresses.'
      yield { subject: 'target pool', field, message, fix: `Set cloud.google.com/l4-rbs: enabled, or use ${IP_FIELD}.` }
    }
    if (spec.loadBalancerIP && !isIP(spec.loadBalancerIP) && names.length === 0) {
      const message = `loadBalancerIP ${quote(spec.loadBalancerIP)} is no IP address, so Google refuses it.`
      yield {
        subject: spec.loadBalancerIP,
        field: IP_FIELD,
        message,
        fix: 'Give the reserved address itself, not its name.',
      }
    }
    if (addresses.length === 0 && distinct(spec.ports.map(({ protocol }) => protocol)).length > 1) {
      const message = 'The ports mix protocols. Unless this cluster supports that, the Service gets no load balancer.'
      const fix = 'Use one Service per protocol, on one reserved address.'
      yield { subject: 'protocols', field: 'spec.ports', message, fix }
    }
  },
})

const servicesByAddress = new Index<Service>('Services by the address that they ask of Google', {
  service: service => wantedAddresses(service, ID).map(({ ip }) => [ip, service]),
})

const MOST_LISTED_PORTS = 5

function portsOf({ spec }: Service, wanted: Protocol): number[] {
  return spec.ports.filter(({ protocol }) => protocol === wanted).map(({ port }) => port)
}

/** The ranges of ports that its forwarding rule takes. */
function spansOf(service: Service, protocol: Protocol): [from: number, to: number][] {
  const ports = portsOf(service, protocol)
  if (ports.length === 0) return []
  if (!isInternalService(service)) return [[Math.min(...ports), Math.max(...ports)]]
  return ports.length > MOST_LISTED_PORTS ? [[1, 65_535]] : ports.map(port => [port, port])
}

function overlapsOnly(mine: Service, theirs: Service, protocol: Protocol): boolean {
  const taken = new Set(portsOf(theirs, protocol))
  // A port that both have is the general conflict.
  if (portsOf(mine, protocol).some(port => taken.has(port))) return false
  const others = spansOf(theirs, protocol)
  return spansOf(mine, protocol).some(([from, to]) => others.some(([low, high]) => from <= high && low <= to))
}

export const overlappingPorts = defineRule({
  id: 'gke-service-ports-overlap',
  severity: 'warn',
  harms: 'self',
  isConflict: true,
  summary: 'Two Services share an address, and the port ranges of their forwarding rules overlap.',
  why: 'An external rule covers everything from the lowest port to the highest. An internal one with over five ports takes all.',
  source,
  examples: () => {
    const at = (key: string, ...ports: number[]): Manifest =>
      balanced(
        {},
        { spec: { loadBalancerIP: '203.0.113.10' }, ports: ports.map(port => ({ name: `p${port}`, port })) },
        key,
      )
    return { given: [gkeNode(), at('shop/web', 80, 443)], bad: [at('shop/imap', 143)], good: [at('shop/imap', 993)] }
  },
  indexes: [servicesByAddress],
  wakesOn: { service: [isLoadBalancer] },
  *service(service, cluster) {
    for (const { ip, field } of isGoogles(service, cluster) ? wantedAddresses(service, ID) : []) {
      for (const other of cluster.lookup(servicesByAddress, ip)) {
        if (!isGoogles(other, cluster) || !(['TCP', 'UDP'] as const).some(one => overlapsOnly(service, other, one)))
          continue
        yield {
          subject: ip,
          field,
          other,
          message: `Service ${other.key} also uses ${quote(ip)}. A forwarding rule takes a whole range of ports and the two overlap, so Google may refuse the second.`,
          fix: 'Use another address, or ports outside the range of the other Service.',
        }
      }
    }
  },
})

export const strongAffinity = defineRule({
  id: 'gke-service-strong-affinity',
  severity: 'deny',
  harms: 'self',
  summary: 'Strong session affinity is on without sessionAffinity ClientIP.',
  why: 'The controller refuses the pair, and does not sync the load balancer.',
  source,
  examples: () => {
    const annotations = { [STRONG_AFFINITY]: 'enabled', 'cloud.google.com/l4-rbs': 'enabled' }
    const good = balanced(annotations, { spec: { sessionAffinity: 'ClientIP' } })
    return { given: [gkeNode()], bad: [balanced(annotations)], good: [good] }
  },
  wakesOn: { service: [keysNamed(STRONG_AFFINITY)] },
  *service(service, cluster) {
    if (service.annotations.get(STRONG_AFFINITY) !== 'enabled' || service.spec.sessionAffinity === 'ClientIP') return
    if (!isGoogles(service, cluster) || isInternalService(service) || !asksForBackendService(service)) return
    yield {
      subject: 'affinity',
      field: annotationField(STRONG_AFFINITY),
      message: 'l4-strong-session-affinity is enabled, but sessionAffinity is None, so the sync fails.',
      fix: 'Set spec.sessionAffinity: ClientIP, or remove the annotation.',
      patch: offer(adding('spec.sessionAffinity', 'ClientIP')),
    }
  },
})
