import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { PREFIX, setting, settingField } from '../annotations.js'
import { agicIngress, source } from '../examples.js'

const [ROOT, HOSTNAME] = ['appgw-trusted-root-certificate', 'backend-hostname']

export const backendUnverifiable = defineRule({
  id: 'agic-backend-unverifiable',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'The gateway speaks TLS to the pods, with neither a trusted root nor a name to verify them by.',
  why: "The gateway verifies a backend's certificate by default, and AGIC has no setting to turn that off. If it cannot, it answers 502.",
  source: source('appgw/backendhttpsettings'),
  examples: () => ({
    bad: [agicIngress('shop/site', { 'backend-protocol': 'https' })],
    good: [agicIngress('shop/site', { 'backend-protocol': 'https', [ROOT]: 'pods', [HOSTNAME]: 'web.shop.svc' })],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}backend-protocol`)] },
  *ingress({ ingress }) {
    if (setting(ingress, 'backend-protocol')?.toLowerCase() !== 'https') return
    if (setting(ingress, ROOT) || setting(ingress, HOSTNAME)) return
    yield {
      subject: 'backend certificate',
      field: settingField('backend-protocol'),
      message:
        "The gateway verifies the pods' certificate. Unless a public CA issued it for the route's host, it answers 502.",
      fix: `Upload its CA to the gateway and name it in ${PREFIX}${ROOT}, and set ${HOSTNAME} to a name of the certificate.`,
    }
  },
})
