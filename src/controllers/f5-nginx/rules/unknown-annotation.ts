import { defineRule } from '../../../model/rule.js'
import { unknownAnnotations } from '../../../toolkit/annotations/unknown.js'
import { quote } from '../../../util/text.js'
import { annotationsOf, f5Annotations, OWN_KEYS, plusAnnotations } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'

// People who come from ingress-nginx often change only the prefix.
const INGRESS_NGINX_NAMES = new Map([
  ['proxy-body-size', 'client-max-body-size'],
  ['use-regex', 'path-regex'],
  ['load-balance', 'lb-method'],
  ['auth-secret', 'basic-auth-secret'],
  ['force-ssl-redirect', 'redirect-to-https'],
  ['configuration-snippet', 'location-snippets'],
])

function intended(written: string): string | undefined {
  const name = INGRESS_NGINX_NAMES.get(written) ?? written
  for (const table of [f5Annotations, plusAnnotations]) {
    const known = table.nearest(name)
    if (known) return table.prefix + known
  }
  return undefined
}

export const unknownAnnotation = defineRule({
  id: 'f5-unknown-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'An annotation under nginx.org/ or nginx.com/ has a name that F5 NGINX does not know.',
  why: 'It is ignored without an event or a log line.',
  source: source('configs/annotations', 'k8s/validation'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', { 'websocket-service': 'web' })],
    good: [f5Ingress('shop/site', { 'websocket-services': 'web' })],
  }),
  wakesOn: { ingress: [OWN_KEYS] },
  ingress: ({ ingress }) =>
    unknownAnnotations(annotationsOf(ingress), ({ key, name }) => ({
      subject: key,
      cause: `${quote(key)} is no annotation of F5 NGINX`,
      meant: intended(name),
    })),
})
