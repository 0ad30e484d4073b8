import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { nginxRows } from '../../annotations/table.js'
import { badAnnotations } from '../../annotations/values.js'
import { nginxIngress, source } from '../../examples.js'
import { guarded } from '../../installation/guards.js'
import { fieldOf, isCanary, setting } from '../../settings.js'

const REFERENCES = ['auth-secret', 'auth-tls-secret', 'proxy-ssl-secret', 'auth-proxy-set-headers']

export const crossNamespace = defineRule({
  id: 'nginx-cross-namespace-reference',
  severity: 'warn',
  harms: 'self',
  summary: 'An annotation names a Secret or a ConfigMap in another namespace.',
  why: 'Since 1.12 that is off by default, and the paths of the Ingress answer with an error.',
  source: source('annotations/auth/main', 'annotations/authtls/main', 'controller/config/config'),
  examples: () => ({
    bad: [nginxIngress('shop/admin', { 'auth-type': 'basic', 'auth-secret': 'platform/users' })],
    good: [nginxIngress('shop/admin', { 'auth-type': 'basic', 'auth-secret': 'users' })],
  }),
  wakesOn: { ingress: [new RegExp(`/(?:${REFERENCES.join('|')})$`)] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    for (const name of isCanary(bound) ? [] : REFERENCES) {
      const text = setting(bound, name)
      if (!text) continue
      const [namespace, object] = text.split('/')
      if (!namespace || !object || namespace === ingress.namespace) continue
      if (!setting(bound, nginxRows[name]?.needs ?? name) || badAnnotations(bound).some(bad => bad.name === name))
        continue
      if (!guarded('own-namespace', bound, cluster)) return
      yield {
        subject: `${name}=${text}`,
        sharedCause: `${name}=${text}`,
        field: fieldOf(bound, name),
        message: `${name} ${quote(text)} is in another namespace. Unless that is allowed, this Ingress answers ${name === 'auth-tls-secret' ? 403 : 503}.`,
        fix: `Copy it into ${ingress.namespace}, or set allow-cross-namespace-resources: "true" in the ConfigMap of the controller.`,
      }
    }
  },
})
