import type { Fault } from '../../../model/finding.js'
import type { Metadata } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import { byKeysOf } from '../../../toolkit/annotations/ignored.js'
import { unknownAnnotations } from '../../../toolkit/annotations/unknown.js'
import { quote } from '../../../util/text.js'
import { OF_CONFIG_MAP, techAnnotations } from '../annotations.js'
import { REPOSITORY, techIngress } from '../examples.js'

// The enterprise edition has names of its own, so haproxy.com/ is left alone.
function unread(object: Metadata): Fault[] {
  return unknownAnnotations(techAnnotations.read(object), ({ name }) =>
    OF_CONFIG_MAP.test(name)
      ? {
          subject: name,
          cause: `${quote(name)} is read from the controller's ConfigMap only`,
          meant: undefined,
          fix: 'Move it there (chart value controller.config). It then holds for every Ingress.',
        }
      : {
          subject: name,
          cause: `${quote(name)} is no annotation of HAProxy's controller`,
          meant: techAnnotations.nearest(name),
        },
  )
}

export const unknownAnnotation = defineRule({
  id: 'haproxy-tech-unknown-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'A haproxy.org annotation, on an Ingress or a Service, is unknown, or is read from the ConfigMap only.',
  why: 'It is ignored without a word. timeout-tunnel and timeout-client are the usual ones.',
  source: `${REPOSITORY} documentation/doc.yaml`,
  examples: () => ({
    bad: [techIngress('shop/site', { 'timeout-tunnel': '1h' })],
    good: [techIngress('shop/site', { 'timeout-server': '1h' })],
  }),
  wakesOn: byKeysOf(techAnnotations),
  ingress: ({ ingress }) => unread(ingress),
  service: unread,
})
