import { defineRule } from '../../../../model/rule.js'
import { valueOf } from '../../../../toolkit/annotations/values.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { distinctListeners, listenPortsValue } from '../../listeners.js'
import { memberOf } from '../../member.js'

export const repeatedListenPort = defineRule({
  id: 'alb-repeated-listen-port',
  severity: 'warn',
  harms: 'self',
  summary: 'listen-ports gives one port both protocols.',
  why: 'A port has one listener. The later entry wins, and within one entry either may.',
  source: source('model_build_listener'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'listen-ports': '[{"HTTP": 443}, {"HTTPS": 443}]' })],
    good: [albIngress('shop/site', { 'listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]' })],
  }),
  wakesOn: { ingress: [/\/listen-ports$/] },
  *ingress(bound) {
    const listed = valueOf(listenPortsValue, annotation(bound.ingress, 'listen-ports')) ?? []
    if (listed.length === memberOf(bound).listeners.length) return
    const kept = new Map(distinctListeners(listed).map(({ port, protocol }) => [port, protocol]))
    for (const { port } of listed.filter(({ port, protocol }) => kept.get(port) !== protocol)) {
      yield {
        subject: String(port),
        field: fieldOf('listen-ports'),
        message: `listen-ports gives port ${port} to both HTTP and HTTPS. The later entry wins, and the other protocol is not served there.`,
        fix: 'Keep one entry, or give each protocol a port of its own.',
      }
    }
  },
})
