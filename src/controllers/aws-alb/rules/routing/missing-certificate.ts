import { defineRule } from '../../../../model/rule.js'
import { fieldOf } from '../../annotations/prefix.js'
import { albClass, albIngress, CERTIFICATE, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { describeListener } from '../../listeners.js'
import { memberOf } from '../../member.js'
import { namesNoCertificate } from '../triggers.js'
import { groupListeners, offerOf, otherOnPort } from './group-listeners.js'

const https = { 'listen-ports': '[{"HTTPS": 443}]' }

export const missingCertificate = defineRule({
  id: 'alb-missing-certificate',
  severity: 'deny',
  harms: 'balancer',
  indexes: [groupListeners],
  summary: 'An HTTPS listener has no certificate, and no host to discover one by.',
  why: 'AWS refuses the listener. In a named group a later member can bring the certificate, so it only warns there.',
  source: source('model_build_listener', 'model_builder'),
  examples: () => ({
    given: [albClass()],
    bad: [albIngress('shop/site', https, { host: '' })],
    good: [albIngress('shop/site', { ...https, 'certificate-arn': CERTIFICATE }, { host: '' })],
  }),
  wakesOn: { ingress: [namesNoCertificate] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    for (const listener of member.active ? member.listeners : []) {
      if (offerOf(member, listener) !== 'uncertified') continue
      // A member with HTTP on the port is a conflict of protocols, which comes first.
      if (otherOnPort(member, listener.port, ['certified', 'plain'], cluster)) continue
      const unless = member.paramsUnknown ? 'Unless the class parameters supply one, ' : ''
      yield {
        subject: String(listener.port),
        field: fieldOf('listen-ports'),
        severity: member.balancer.shared || member.paramsUnknown ? 'warn' : 'deny',
        message: `Listener ${describeListener(listener)} has no certificate-arn and no host to discover a certificate by. ${unless}AWS refuses it and ${stopsUpdating(member, cluster)}.`,
        fix: 'Set certificate-arn, or name a host that a certificate in ACM covers.',
      }
    }
  },
})
