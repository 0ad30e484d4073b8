import { defineRule } from '../../../model/rule.js'
import { respeltWord } from '../../../toolkit/patches.js'
import { quote } from '../../../util/text.js'
import { azureNode, azureService, SOURCE } from '../examples.js'
import { isInternal, setting, severityFor } from '../settings.js'

const MEANS_YES = /^[\s"']*(true|t|yes|y|on|1|enabled|internal)[\s"']*$/i

export const publicByMistake = defineRule({
  id: 'azure-service-public-by-mistake',
  severity: 'deny',
  harms: 'self',
  impact: 'unprotected',
  summary: 'azure-load-balancer-internal says yes in a spelling that Azure does not know.',
  why: 'Only "true" counts. With anything else the Service gets a public address.',
  source: SOURCE,
  examples: () => ({
    given: [azureNode()],
    bad: [azureService({ 'load-balancer-internal': 'True' })],
    good: [azureService({ 'load-balancer-internal': 'true' })],
  }),
  *service(service, cluster) {
    const given = setting(service, 'load-balancer-internal')
    const severity = given && !isInternal(service) && MEANS_YES.test(given.text) && severityFor(service, cluster)
    if (!severity) return
    yield {
      subject: given.text,
      field: given.field,
      severity,
      message: `azure-load-balancer-internal is ${quote(given.text)}, and only "true" counts. Azure builds a public load balancer.`,
      fix: 'Set it to "true", or remove it if the Service is to be public.',
      patch: respeltWord(given.field, given.text, 'true'),
    }
  },
})
