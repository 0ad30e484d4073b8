import { defineRule } from '../../../model/rule.js'
import { listOf, quote } from '../../../model/text.js'
import { albIngress, source } from '../examples.js'
import { destinationsOf } from '../listener-rules.js'
import { memberOf, type Member } from '../member.js'
import { annotation } from '../prefix.js'
import { controlPortName } from '../target-groups.js'
import { listenerAttributeNames } from './in-use.js'
import { albAnnotations } from './table.js'

const FAMILIES = [
  {
    start: 'listener-attributes.',
    noun: 'listener',
    // Parameters that cannot be seen may hold a certificate, which moves the default listener.
    namesRead: (member: Member): string[] =>
      member.paramsUnknown && annotation(member.bound.ingress, 'listen-ports') === undefined
        ? []
        : listenerAttributeNames(member),
  },
  {
    start: 'target-control-port.',
    noun: 'backend',
    namesRead: (member: Member): string[] =>
      destinationsOf(member).flatMap(({ services }) => services.map(controlPortName)),
  },
]

export const unmatchedKey = defineRule({
  id: 'alb-unmatched-key',
  severity: 'warn',
  harms: 'self',
  summary: 'listener-attributes or target-control-port names a listener or backend that the Ingress does not have.',
  why: "The controller builds these keys from the Ingress's own listeners and backends, and reads no others.",
  source: source('model_build_listener', 'model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'target-control-port.web.8080': '3000' })],
    good: [albIngress('shop/site', { 'target-control-port.web.80': '3000' })],
  }),
  *ingress(bound) {
    const annotations = albAnnotations.read(bound.ingress)
    for (const { start, noun, namesRead } of FAMILIES) {
      const given = annotations.filter(({ name }) => name.startsWith(start))
      const read = new Set(given.length > 0 ? namesRead(memberOf(bound)) : [])
      for (const { name, field } of read.size > 0 ? given : []) {
        if (read.has(name)) continue
        yield {
          subject: name,
          field,
          message: `${quote(name)} names no ${noun} of this Ingress, so it is ignored.`,
          fix: `Remove it, or rename it to ${listOf([...read], 'or', 3)}.`,
        }
      }
    }
  },
})
