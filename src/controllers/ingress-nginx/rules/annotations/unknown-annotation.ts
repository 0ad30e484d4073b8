import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { anyRowOf, literally } from '../../../../toolkit/annotations/key-patterns.js'
import { unknownAnnotations, unreadFault } from '../../../../toolkit/annotations/unknown.js'
import { isSolver } from '../../../../toolkit/routing/bound.js'
import { quote } from '../../../../util/text.js'
import { nginxAnnotations, nginxRows } from '../../annotations/table.js'
import { annotationsOf } from '../../annotations/values.js'
import { nginxIngress, source } from '../../examples.js'
import { isMisspeltPrefix, knowsPrefix } from '../../installation/prefix.js'
import { PREFIX, prefixOf } from '../../settings.js'

const REMOVED = /influxdb|opentracing|^global-rate-limit|^secure-verify-ca-secret$/
// Names of early releases, of nginx directives and of the ConfigMap.
const COUNTERPARTS = new Map([
  ['secure-backends', 'backend-protocol'],
  ['grpc-backend', 'backend-protocol'],
  ['client-max-body-size', 'proxy-body-size'],
])

/** Under the stock prefix, only such a key can be at fault. */
const STRANGE_KEY = new RegExp(`^(?!${literally(PREFIX)}${anyRowOf(nginxRows)})n`)

function* underWrongPrefix(bound: BoundIngress): Iterable<Fault> {
  const { annotations } = bound.ingress
  const own = prefixOf(bound)
  for (const key of annotations.keys()) {
    if (!key.startsWith('n') || key.startsWith(own)) continue
    const [domain = '', name = ''] = key.split('/')
    if (!nginxAnnotations.row(name) || annotations.has(own + name)) continue
    if (!key.startsWith(PREFIX) && !isMisspeltPrefix(`${domain}/`)) continue
    const wanted = own === PREFIX ? own : `${quote(own)}, the --annotations-prefix of its controller`
    const cause = `${quote(key)} does not start with ${wanted}`
    yield unreadFault(key, { subject: key, cause, meant: own + name })
  }
}

export const unknownAnnotation = defineRule({
  id: 'nginx-unknown-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'An ingress-nginx annotation is misspelt, has the wrong prefix, is no longer read, or is on a Service.',
  why: 'The controller ignores it without an event or a log line.',
  source: source('annotations/annotations', 'annotations/parser/main'),
  examples: () => ({
    bad: [nginxIngress('shop/site', { 'proxy-body-sise': '50m' })],
    good: [nginxIngress('shop/site', { 'proxy-body-size': '50m' })],
  }),
  wakesOn: {
    ingress: [STRANGE_KEY, bound => prefixOf(bound) !== PREFIX],
    service: [new RegExp(`^${literally(PREFIX)}`)],
  },
  *ingress(bound) {
    yield* unknownAnnotations(annotationsOf(bound), ({ key, name }) => ({
      subject: key,
      cause: `${quote(name)} ${REMOVED.test(name) ? 'is no longer read by' : 'is no annotation of'} ingress-nginx`,
      meant: REMOVED.test(name) ? undefined : (COUNTERPARTS.get(name) ?? nginxAnnotations.nearest(name)),
    }))
    if (knowsPrefix(bound) && !isSolver(bound.ingress)) yield* underWrongPrefix(bound)
  },
  *service(service) {
    for (const { key, name, field, row } of nginxAnnotations.read(service)) {
      if (!row) continue
      const message = `ingress-nginx reads ${name} only on an Ingress, so it is ignored on this Service.`
      yield { subject: key, field, message, fix: 'Move it to the Ingress.' }
    }
  },
})
