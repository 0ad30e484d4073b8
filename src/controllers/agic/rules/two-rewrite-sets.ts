import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { quote } from '../../../util/text.js'
import { PREFIX, setting, settingField } from '../annotations.js'
import { agicIngress, source } from '../examples.js'

const [ON_GATEWAY, IN_CLUSTER] = ['rewrite-rule-set', 'rewrite-rule-set-custom-resource']

export const twoRewriteSets = defineRule({
  id: 'agic-two-rewrite-sets',
  severity: 'warn',
  harms: 'self',
  summary: 'Both rewrite-rule-set and rewrite-rule-set-custom-resource are set.',
  why: 'AGIC applies neither, and says so only in its log.',
  source: source('appgw/requestroutingrules'),
  examples: () => ({
    bad: [agicIngress('shop/site', { [ON_GATEWAY]: 'headers', [IN_CLUSTER]: 'cors' })],
    good: [agicIngress('shop/site', { [ON_GATEWAY]: 'headers' })],
  }),
  wakesOn: { ingress: [keysNamed(PREFIX + IN_CLUSTER)] },
  *ingress({ ingress }) {
    const [onGateway, inCluster] = [setting(ingress, ON_GATEWAY), setting(ingress, IN_CLUSTER)]
    if (!onGateway || !inCluster) return
    yield {
      subject: `${onGateway} ${inCluster}`,
      field: settingField(IN_CLUSTER),
      message: `${ON_GATEWAY} ${quote(onGateway)} and ${IN_CLUSTER} ${quote(inCluster)} are both set, so AGIC applies neither.`,
      fix: 'Remove one of the two.',
    }
  },
})
