import { defineRule } from '../../../model/rule.js'
import { byKeysOf } from '../../../toolkit/annotations/ignored.js'
import { unknownAnnotations } from '../../../toolkit/annotations/unknown.js'
import { quote } from '../../../util/text.js'
import { agicAnnotations } from '../annotations.js'
import { agicIngress, source } from '../examples.js'

export const ignoredAnnotation = defineRule({
  id: 'agic-ignored-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'An AGIC annotation has an unknown name, or is on a Service.',
  why: 'AGIC reads a fixed list of names, and only on Ingresses.',
  source: source('annotations/ingress_annotations'),
  examples: () => ({
    bad: [agicIngress('shop/site', { 'healthprobe-path': '/healthz' })],
    good: [agicIngress('shop/site', { 'health-probe-path': '/healthz' })],
  }),
  wakesOn: byKeysOf(agicAnnotations),
  ingress: ({ ingress }) =>
    unknownAnnotations(agicAnnotations.read(ingress), ({ key, name }) => ({
      subject: key,
      cause: `${quote(name)} is no annotation of AGIC`,
      meant: agicAnnotations.nearest(name) ?? (agicAnnotations.row(`appgw-${name}`) && `appgw-${name}`),
    })),
  *service(service) {
    for (const { key, name, field, row } of agicAnnotations.read(service)) {
      if (row)
        yield {
          subject: key,
          field,
          message: `AGIC does not read ${name} on a Service.`,
          fix: 'Move it to the Ingress.',
        }
    }
  },
})
