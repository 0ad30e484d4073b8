import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { overriddenPort, PREFIX, settingField } from '../annotations.js'
import { agicIngress, source } from '../examples.js'
import { hasCertificate, servedRules, wantsRedirect } from '../listeners.js'

const onOwnPort = { 'appgw-ssl-certificate': 'shop', 'override-frontend-port': '8443' }

export const redirectOnOnePort = defineRule({
  id: 'agic-redirect-on-one-port',
  severity: 'warn',
  harms: 'self',
  summary: 'ssl-redirect is combined with override-frontend-port.',
  why: 'The override moves both the HTTP and the HTTPS listener to one port, and only the HTTP one is kept.',
  source: source('appgw/ingress_rules', 'appgw/configbuilder'),
  examples: () => ({
    bad: [agicIngress('shop/site', { ...onOwnPort, 'ssl-redirect': 'true' })],
    good: [agicIngress('shop/site', onOwnPort)],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}override-frontend-port`)] },
  *ingress({ ingress }) {
    const port = overriddenPort(ingress)
    if (!port || !wantsRedirect(ingress) || !servedRules(ingress).some(({ host }) => hasCertificate(ingress, host)))
      return
    yield {
      subject: String(port),
      field: settingField('ssl-redirect'),
      message: `With ssl-redirect, override-frontend-port puts the HTTP and the HTTPS listener on port ${port}. Only plain HTTP is served there.`,
      fix: 'Remove ssl-redirect, or remove override-frontend-port.',
    }
  },
})
