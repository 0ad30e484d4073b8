import { defineRule } from '../../../../model/rule.js'
import { isSolver } from '../../../../toolkit/routing/bound.js'
import { nginxIngress, source } from '../../examples.js'
import { knowsPrefix } from '../../installation/prefix.js'
import { IF_STOCK_PREFIX, passthroughCondition } from '../../loading.js'
import { fieldOf, isCanary, setting } from '../../settings.js'

export const incompleteAuth = defineRule({
  id: 'nginx-incomplete-auth',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'auth-type is set without auth-secret, or the other way round.',
  why: 'Without the Secret every path answers 503. Without the type nobody is asked for a password, which is a warning.',
  source: source('annotations/auth/main'),
  examples: () => ({
    bad: [nginxIngress('shop/admin', { 'auth-type': 'basic' })],
    good: [nginxIngress('shop/admin', { 'auth-type': 'basic', 'auth-secret': 'users' })],
  }),
  wakesOn: { ingress: [/\/auth-(?:type|secret)$/] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const [type, secret] = [setting(bound, 'auth-type'), setting(bound, 'auth-secret')]
    if (isCanary(bound)) return
    if (secret && !type) {
      yield {
        subject: 'auth-secret',
        field: fieldOf(bound, 'auth-secret'),
        severity: 'warn',
        message: 'auth-secret is read only beside auth-type, so this Ingress asks for no password.',
        fix: 'Add auth-type: basic, or remove auth-secret.',
      }
    } else if (!secret && /basic|digest/.test(type ?? '')) {
      const condition = knowsPrefix(bound) ? passthroughCondition(bound, cluster) : IF_STOCK_PREFIX
      yield {
        subject: 'auth-type',
        field: fieldOf(bound, 'auth-type'),
        severity: isSolver(ingress) || condition ? 'warn' : 'deny',
        message: `auth-type is set without auth-secret${condition ? `. ${condition},` : ', so'} every path of this Ingress answers 503.`,
        fix: 'Add auth-secret with the name of a Secret that holds the users, or remove auth-type.',
      }
    }
  },
})
