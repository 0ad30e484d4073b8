import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { splitList, valueOf } from '../../../../toolkit/annotations/values.js'
import { listOf, quote } from '../../../../util/text.js'
import { mutualAuthenticationValue } from '../../annotations/auth-grammars.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { albIngress, CERTIFICATE, source } from '../../examples.js'
import { describeListener } from '../../listeners.js'
import { memberOf, type Member } from '../../member.js'
import { mayDefaultToHttps } from './built.js'
import { familyOf } from './families.js'
import { groupListeners, httpsPorts } from './group-listeners.js'
import { redirectPortFault } from './ssl-redirect-port.js'

const MUTUAL = 'mutual-authentication'

/** Nothing is lost where an entry that turns it off is ignored. */
function mutualPorts({ bound }: Member): number[] {
  const entries = valueOf(mutualAuthenticationValue, annotation(bound.ingress, MUTUAL)) ?? []
  return entries.filter(({ mode }) => mode !== 'off').map(({ port }) => port)
}

function listening(member: Member): string {
  const caveat = mayDefaultToHttps(member) ? ', unless its class supplies a certificate' : ''
  return `this Ingress listens on ${listOf(member.listeners.map(describeListener))} only${caveat}`
}

function* withoutHttps(member: Member): Iterable<Fault> {
  const { ingress } = member.bound
  const names = [
    ...['certificate-arn', 'ssl-policy'].filter(name => splitList(annotation(ingress, name) ?? '').length > 0),
    ...(mutualPorts(member).length > 0 ? [MUTUAL] : []),
  ]
  const ignored = ingress.spec.tls.length > 0 ? [...names, 'spec.tls'] : names
  if (ignored.length === 0) return
  yield {
    subject: 'no HTTPS listener',
    field: names[0] ? fieldOf(names[0]) : 'spec.tls',
    message: `${listOf(ignored)} ${ignored.length > 1 ? 'are' : 'is'} ignored: ${listening(member)}.`,
    fix: 'Add {"HTTPS": 443} to listen-ports, or remove the TLS settings.',
  }
}

function* strayMutualEntries(member: Member): Iterable<Fault> {
  const open = new Set(httpsPorts(member))
  for (const port of mutualPorts(member).filter(port => !open.has(port))) {
    yield {
      subject: `${MUTUAL} ${port}`,
      field: fieldOf(MUTUAL),
      message: `The ${MUTUAL} entry for port ${port} is ignored, so it checks no client: ${listening(member)}.`,
      fix: `Name an HTTPS port of this Ingress, or add {"HTTPS": ${port}} to listen-ports.`,
    }
  }
}

function* strayAttributes(member: Member): Iterable<Fault> {
  const own = new Set(member.listeners.map(({ protocol, port }) => `${protocol}-${port}`))
  for (const suffix of familyOf(member.bound.ingress, 'listener-attributes').filter(suffix => !own.has(suffix))) {
    const name = `listener-attributes.${suffix}`
    yield {
      subject: name,
      field: fieldOf(name),
      message: `${quote(name)} is ignored: ${listening(member)}.`,
      fix: `End the key in ${listOf([...own], 'or')}, or add that listener to listen-ports.`,
    }
  }
}

const certificate = { 'certificate-arn': CERTIFICATE }

export const listenerSettingIgnored = defineRule({
  id: 'alb-listener-setting-ignored',
  severity: 'warn',
  harms: 'self',
  indexes: [groupListeners],
  summary: 'A certificate, a TLS setting or listener attributes are meant for a listener that the Ingress lacks.',
  why: 'They apply to the ports of the same Ingress only, and spec.tls opens no port.',
  source: source('model_build_listener'),
  examples: () => ({
    bad: [albIngress('shop/site', { ...certificate, 'listen-ports': '[{"HTTP": 80}]' })],
    good: [albIngress('shop/site', { ...certificate, 'listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]' })],
  }),
  wakesOn: {
    ingress: [/\/(?:mutual-authentication$|listener-attributes\.)/, bound => httpsPorts(memberOf(bound)).length === 0],
  },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    if (!member.active || member.listeners.length === 0) return
    if (httpsPorts(member).length > 0) yield* strayMutualEntries(member)
    else if (!redirectPortFault(member, cluster)) yield* withoutHttps(member)
    yield* strayAttributes(member)
  },
})
