import { isIP } from 'node:net'
import type { BoundIngress } from '../../../model/controller.js'
import { DistinctIndex, Index } from '../../../model/indexes.js'
import { defineRule } from '../../../model/rule.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { distinct } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { GLOBAL_IP, REGIONAL_IP } from '../annotations.js'
import { gkeIngress, inSource } from '../examples.js'
import { allowsHttp, hasCertificate, staticIpOf } from '../front-end.js'
import { ID, isInternal, isTaken } from '../installation.js'

const source = inSource('annotations/ingress.go', 'loadbalancers/forwarding_rules.go')

function scopeOf({ ingress }: BoundIngress): string {
  return isInternal(ingress) ? 'regional' : 'global'
}

export const invalidStaticIp = defineRule({
  id: 'gke-invalid-static-ip',
  severity: 'deny',
  harms: 'balancer',
  summary: 'The static IP is given twice, as an address, or for the other scope.',
  why: 'GKE looks up one name, among global addresses for class gce and regional ones for gce-internal. The wrong key only warns.',
  source,
  examples: () => ({
    bad: [gkeIngress('shop/site', { [GLOBAL_IP]: '203.0.113.10' })],
    good: [gkeIngress('shop/site', { [GLOBAL_IP]: 'shop' })],
  }),
  wakesOn: { ingress: [keysNamed(GLOBAL_IP, REGIONAL_IP)] },
  *ingress(bound) {
    const { annotations } = bound.ingress
    const given = staticIpOf(bound.ingress)
    if (!given) return
    const { key, text, field } = given
    const right = isInternal(bound.ingress) ? REGIONAL_IP : GLOBAL_IP
    if (annotations.get(GLOBAL_IP) && annotations.get(REGIONAL_IP)) {
      const message = 'Both global-static-ip-name and regional-static-ip-name are set, so the sync fails.'
      yield { subject: 'both', field, message, fix: `Keep only ${right}.` }
    } else if (isIP(text)) {
      const message = `${key} holds the address ${text}. GKE looks for a reserved address of that name, and the sync fails.`
      yield { subject: text, field, message, fix: 'Give the name under which the address is reserved.' }
    } else if (key !== right && bound.ingress.addresses.length === 0) {
      const message = `Despite ${key}, this class looks for a ${scopeOf(bound)} address named ${quote(text)}. Without one the sync fails.`
      const fix = `Reserve a ${scopeOf(bound)} address, and name it in ${right}.`
      yield { subject: key, field, severity: 'warn', message, fix }
    }
  },
})

function forwardingRules(bound: BoundIngress): { address: string; port: number; key: string }[] {
  const { ingress, controller } = bound
  const name = controller.id === ID && isTaken(bound) && staticIpOf(ingress)?.text
  if (!name) return []
  const address = `${scopeOf(bound)} ${name}`
  const ports = [...(allowsHttp(ingress) ? [80] : []), ...(hasCertificate(ingress) ? [443] : [])]
  return ports.map(port => ({ address, port, key: `${address} ${port}` }))
}

const holders = new Index<BoundIngress>('GKE Ingresses by static IP and port', {
  ingress: bound => forwardingRules(bound).map(({ key }) => [key, bound]),
})

export const staticIpTaken = defineRule({
  id: 'gke-static-ip-taken',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  stopsBalancer: true,
  summary: 'Two Ingresses want one port of one static IP.',
  why: 'Each Ingress is a load balancer of its own, and Google refuses the second forwarding rule.',
  source,
  examples: () => ({
    given: [gkeIngress('blog/site', { [GLOBAL_IP]: 'web' }, { host: 'blog.example.com' })],
    bad: [gkeIngress('shop/site', { [GLOBAL_IP]: 'web' })],
    good: [gkeIngress('shop/site', { [GLOBAL_IP]: 'shop' })],
  }),
  indexes: [holders],
  locks: { ingress: bound => forwardingRules(bound).map(({ address, key }) => ({ name: `gke ${address}`, key })) },
  wakesOn: { ingress: [keysNamed(GLOBAL_IP, REGIONAL_IP)] },
  *ingress(bound, cluster) {
    const given = staticIpOf(bound.ingress)
    if (!given) return
    for (const { address, port, key } of forwardingRules(bound)) {
      for (const { ingress: other, certain } of cluster.lookup(holders, key))
        yield {
          subject: address,
          field: given.field,
          other,
          severity: certain || other.addresses.length > 0 ? 'deny' : 'warn',
          message: `Ingress ${other.key} also wants port ${port} of the static IP ${quote(given.text)}. Google gives it to only one load balancer.`,
          fix: `Reserve another address, or move these rules into ${other.key}.`,
        }
    }
  },
})

function namedHosts(bound: BoundIngress): string[] {
  if (bound.controller.id !== ID || !isTaken(bound) || isSolver(bound.ingress)) return []
  return distinct(bound.ingress.spec.rules.map(({ host }) => host)).filter(Boolean)
}

function addressOf({ ingress }: BoundIngress): string {
  return staticIpOf(ingress)?.text ?? ingress.key
}

const addressesByHost = new DistinctIndex<BoundIngress>('addresses of GKE Ingresses by host', {
  ingress: bound => namedHosts(bound).map(host => [`${scopeOf(bound)} ${host}`, addressOf(bound), bound]),
})

export const hostOnTwoBalancers = defineRule({
  id: 'gke-host-on-two-balancers',
  severity: 'warn',
  harms: 'self',
  isConflict: true,
  onlyIfFieldIsClean: true,
  summary: 'One host is on two GKE Ingresses of one class.',
  why: 'They are not merged. The name leads to one address, where the paths of the other get 404. It is also how one migrates.',
  source: inSource('loadbalancers/l7.go'),
  examples: () => ({
    given: [gkeIngress('shop/api', {}, { path: '/api' })],
    bad: [gkeIngress('shop/site')],
    good: [gkeIngress('shop/site', {}, { host: 'www.example.com' })],
  }),
  indexes: [addressesByHost],
  *ingress(bound, cluster) {
    const hosts = new Set(namedHosts(bound))
    for (const { host, field } of bound.ingress.spec.rules) {
      const rivals = hosts.delete(host) ? cluster.distinct(addressesByHost, `${scopeOf(bound)} ${host}`) : []
      const other = rivals.find(({ variant }) => variant !== addressOf(bound))?.sample.ingress
      if (!other) continue
      yield {
        subject: host,
        field: `${field}.host`,
        other,
        message: `Ingress ${other.key} also has host ${host}. GKE gives each its own address, so the name reaches the paths of only one.`,
        fix: 'Put all paths of the host in one Ingress, or use another host.',
      }
    }
  },
})
