import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { listOf, quote } from '../../../util/text.js'
import { hostnameExtensions, PREFIX, settingField } from '../annotations.js'
import { agicIngress, source } from '../examples.js'
import { listenerHosts, MOST_HOST_NAMES, servedRules } from '../listeners.js'

function extendedBy(...labels: readonly string[]): Record<string, string> {
  return { 'hostname-extension': labels.map(label => `${label}.example.com`).join(', ') }
}

export const tooManyHostnames = defineRule({
  id: 'agic-too-many-hostnames',
  severity: 'warn',
  harms: 'self',
  summary: "A rule's host and hostname-extension come to more than five names.",
  why: 'A listener holds five names. AGIC drops the rest in silence.',
  source: source('appgw/configbuilder', 'appgw/internaltypes'),
  examples: () => ({
    bad: [agicIngress('shop/site', extendedBy('a', 'b', 'c', 'd', 'e'))],
    good: [agicIngress('shop/site', extendedBy('a', 'b', 'c', 'd'))],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}hostname-extension`)] },
  *ingress({ ingress }) {
    const extensions = hostnameExtensions(ingress)
    if (extensions.length < MOST_HOST_NAMES) return
    // A name that one rule loses may still be on the listener of another.
    const kept = new Set(servedRules(ingress).flatMap(({ host }) => listenerHosts(ingress, host)))
    const lost = extensions.filter(name => !kept.has(name))
    if (kept.size === 0 || lost.length === 0) return
    yield {
      subject: lost.join(),
      field: settingField('hostname-extension'),
      message: `A listener holds ${MOST_HOST_NAMES} names, the rule's host included, so AGIC drops ${listOf(lost.map(quote), 'and', 3)} of hostname-extension.`,
      fix: 'Move the extra names to another Ingress, or cover them with a wildcard.',
    }
  },
})
