import { defineRule } from '../../../../../model/rule.js'
import { listOf, quote } from '../../../../../util/text.js'
import { albAnnotations } from '../../../annotations/table.js'
import { albIngress, source } from '../../../examples.js'
import { destinationsOf } from '../../../listener-rules.js'
import { memberOf } from '../../../member.js'
import { controlPortName } from '../../../target-groups.js'

export const controlPortUnmatched = defineRule({
  id: 'alb-control-port-unmatched',
  severity: 'warn',
  harms: 'self',
  summary: 'target-control-port names a backend that the Ingress does not have.',
  why: "The controller builds the key from a backend's Service and port, as the Ingress spells them, and reads no other.",
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'target-control-port.web.8080': '3000' })],
    good: [albIngress('shop/site', { 'target-control-port.web.80': '3000' })],
  }),
  wakesOn: { ingress: [/\/target-control-port\./] },
  *ingress(bound) {
    const given = albAnnotations.read(bound.ingress).filter(({ name }) => name.startsWith('target-control-port.'))
    if (given.length === 0) return
    const read = new Set(destinationsOf(memberOf(bound)).flatMap(({ services }) => services.map(controlPortName)))
    for (const { name, field } of read.size > 0 ? given : []) {
      if (read.has(name)) continue
      yield {
        subject: name,
        field,
        message: `${quote(name)} names no backend of this Ingress, so it is ignored.`,
        fix: `Remove it, or rename it to ${listOf([...read], 'or', 3)}.`,
      }
    }
  },
})
