import type { Fault } from '../../../model/finding.js'
import type { Reviewed } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import { byKeysOf } from '../../../toolkit/annotations/ignored.js'
import { unknownAnnotations } from '../../../toolkit/annotations/unknown.js'
import { quote } from '../../../util/text.js'
import { ngrokAnnotations, PREFIX } from '../annotations.js'
import { ngrokIngress, sources } from '../examples.js'

function* ignoredKeys(object: Reviewed): Iterable<Fault> {
  const onIngress = object.kind === 'Ingress'
  for (const table of ngrokAnnotations) {
    for (const { key, name, field, row } of table.read(object)) {
      if (onIngress && row?.on === 'Service')
        yield {
          subject: key,
          field,
          message: `ngrok does not read ${name} on an Ingress.`,
          fix: 'Move it to the Service, or remove it.',
        }
    }
    yield* unknownAnnotations(table.read(object), ({ key, name }) => {
      const meant = table.nearest(name)
      // Older releases knew more names under the older prefix, and the operator marks Services of its own.
      if (!meant && !(onIngress && table.prefix === PREFIX)) return undefined
      return { subject: key, cause: `${quote(name)} is no annotation of ngrok`, meant }
    })
  }
}

export const ignoredAnnotation = defineRule({
  id: 'ngrok-ignored-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'An ngrok annotation is misspelt, or is on an Ingress though it is for Services.',
  why: 'The operator ignores it. If it was to name a traffic policy, the endpoint is open without that policy.',
  source: sources.annotations,
  examples: () => ({
    bad: [ngrokIngress('shop/site', { trafficpolicy: 'login' })],
    good: [ngrokIngress('shop/site', { 'traffic-policy': 'login' })],
  }),
  wakesOn: byKeysOf(...ngrokAnnotations),
  ingress: ({ ingress }) => ignoredKeys(ingress),
  service: ignoredKeys,
})
