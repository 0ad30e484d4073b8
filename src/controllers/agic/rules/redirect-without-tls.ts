import { defineRule } from '../../../model/rule.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { PREFIX, settingField } from '../annotations.js'
import { agicIngress, source } from '../examples.js'
import { redirectWithoutTls } from '../listeners.js'

export const redirectNeedsTls = defineRule({
  id: 'agic-redirect-without-tls',
  severity: 'deny',
  harms: 'self',
  summary: 'ssl-redirect is on, but the Ingress has no certificate.',
  why: 'AGIC discards the whole Ingress, so it gets neither routes nor an address.',
  source: source('controller/prune'),
  examples: () => ({
    bad: [agicIngress('shop/site', { 'ssl-redirect': 'true' })],
    good: [agicIngress('shop/site', { 'ssl-redirect': 'true', 'appgw-ssl-certificate': 'shop' })],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}ssl-redirect`)] },
  *ingress({ ingress }) {
    const found = redirectWithoutTls(ingress)
    if (!found) return
    const severity = isSolver(ingress) ? 'warn' : 'deny'
    yield {
      subject: 'ssl-redirect',
      field: settingField('ssl-redirect'),
      severity,
      message: found.evidence,
      fix: found.fix,
    }
  },
})
