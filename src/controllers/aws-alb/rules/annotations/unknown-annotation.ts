import type { Fault } from '../../../../model/finding.js'
import type { Metadata } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import { anyRowOf, literally } from '../../../../toolkit/annotations/key-patterns.js'
import { unknownAnnotations, unreadFault } from '../../../../toolkit/annotations/unknown.js'
import { nearest, quote } from '../../../../util/text.js'
import { PREFIX } from '../../annotations/prefix.js'
import { albAnnotations, albRows } from '../../annotations/table.js'
import { albIngress } from '../../examples.js'
import { servesOnlyOthers } from './service-users.js'

const DOMAIN = PREFIX.slice(0, -1)
const NAMES = Object.keys(albRows).filter(name => !name.endsWith('*'))

/** An unknown name under the prefix, or a known one under any other. */
const STRANGE_KEY = new RegExp(
  `^${literally(PREFIX)}(?!${anyRowOf(albRows)})|^(?!${literally(PREFIX)}).*${anyRowOf(albRows)}`,
  's',
)

/** A misspelling, or the one name that the word is the beginning or the end of. */
function intended(name: string): string | undefined {
  const longer = NAMES.filter(known => known.startsWith(`${name}-`) || known.endsWith(`-${name}`))
  const plain = longer.filter(known => !known.startsWith('frontend-nlb-'))
  return albAnnotations.nearest(name) ?? (plain.length === 1 ? plain[0] : undefined)
}

/** The ALB annotation that a key under another prefix was meant to be. */
function underWrongPrefix(key: string): string | undefined {
  if (key.startsWith(PREFIX)) return undefined
  const split = key.includes('/') ? key.indexOf('/') : DOMAIN.length
  const [domain, name] = [key.slice(0, split), key.slice(split + 1)]
  if (!albAnnotations.row(name)) return undefined
  // Under a wholly different first label, such as `gce`, the key is another product's.
  const label = domain.endsWith(DOMAIN.slice('alb'.length)) ? domain.slice(0, domain.indexOf('.')) : 'alb'
  const resembles = nearest(domain, [DOMAIN]) !== undefined && nearest(label, ['alb', 'abl']) !== undefined
  return resembles || /^alb\.(?:ingress\.)?(?:kubernetes|k8s)\.(?:io|aws)$/.test(domain) ? name : undefined
}

function* unknownKeys(object: Metadata): Iterable<Fault> {
  yield* unknownAnnotations(albAnnotations.read(object), ({ key, name }) => ({
    subject: key,
    cause: `${quote(name)} is no annotation of the AWS Load Balancer Controller`,
    meant: intended(name),
  }))
  for (const key of object.annotations.keys()) {
    const name = underWrongPrefix(key)
    if (!name) continue
    const cause = `${quote(key)} does not start with ${PREFIX}`
    yield unreadFault(key, { subject: key, cause, meant: PREFIX + name })
  }
}

export const unknownAnnotation = defineRule({
  id: 'alb-unknown-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'An ALB annotation, on an Ingress or a Service, has a misspelt name or prefix.',
  why: 'The controller ignores keys that it does not know, without an event or a log line.',
  source: 'kubernetes-sigs/aws-load-balancer-controller pkg/annotations/constants.go',
  examples: () => ({
    bad: [albIngress('shop/site', { 'health-check-path': '/healthz' })],
    good: [albIngress('shop/site', { 'healthcheck-path': '/healthz' })],
  }),
  wakesOn: { ingress: [STRANGE_KEY], service: [STRANGE_KEY] },
  ingress: ({ ingress }) => unknownKeys(ingress),
  service: (service, cluster) => {
    const faults = [...unknownKeys(service)]
    return faults.length > 0 && servesOnlyOthers(service, cluster) ? [] : faults
  },
})
