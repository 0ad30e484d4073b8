import { defineRule } from '../../../model/rule.js'
import { configured } from '../../../toolkit/shared/haproxy.js'
import { quote } from '../../../util/text.js'
import { PREFIX, settingsOf, STOCK_PREFIXES } from '../annotations.js'
import { REPOSITORY, techIngress } from '../examples.js'

export const authIgnored = defineRule({
  id: 'haproxy-tech-auth-ignored',
  severity: 'deny',
  harms: 'self',
  impact: 'unprotected',
  summary: 'auth-type is not basic-auth, or auth-secret comes without it.',
  why: "No password is asked. ingress-nginx's value, basic, is the usual slip.",
  source: `${REPOSITORY} pkg/annotations/ingress/basicAuth.go`,
  examples: () => ({
    bad: [techIngress('shop/admin', { 'auth-type': 'basic', 'auth-secret': 'users' })],
    good: [techIngress('shop/admin', { 'auth-type': 'basic-auth', 'auth-secret': 'users' })],
  }),
  wakesOn: { ingress: [/auth-(?:type|secret)$/] },
  *ingress(bound, cluster) {
    const [type, secret] = [settingsOf(bound).get('auth-type'), settingsOf(bound).get('auth-secret')]
    const fix = `Set ${PREFIX}auth-type to "basic-auth".`
    if (type?.text && type.text !== 'basic-auth') {
      const isMeant = Boolean(secret?.text) && STOCK_PREFIXES.some(prefix => type.key.startsWith(prefix))
      yield {
        subject: `auth-type=${type.text}`,
        field: type.field,
        // Without a Secret, a value such as "none" may be meant to switch it off.
        severity: isMeant || (type.key.startsWith(PREFIX) && /basic/i.test(type.text)) ? 'deny' : 'warn',
        message: `auth-type is ${quote(type.text)}, and HAProxy knows only "basic-auth". It serves this Ingress WITHOUT asking for a password.`,
        fix,
      }
    } else if (secret?.text && !type && !configured(bound, 'auth-type', cluster)) {
      yield {
        subject: 'auth-secret alone',
        field: secret.field,
        severity: 'warn',
        message:
          "auth-secret is set and auth-type is not. Unless the controller's ConfigMap sets it, no password is asked.",
        fix,
      }
    }
  },
})
