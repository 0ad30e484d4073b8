import { defineRule } from '../../../../model/rule.js'
import { listOf } from '../../../../util/text.js'
import { nginxIngress, source } from '../../examples.js'
import { guarded } from '../../installation/guards.js'
import { ALLOW_SNIPPETS, snippetsOf } from '../../loading.js'
import { fieldOf } from '../../settings.js'
import { SNIPPET_KEY } from '../triggers.js'

export const snippetDisabled = defineRule({
  id: 'nginx-snippet-disabled',
  severity: 'warn',
  harms: 'self',
  summary: 'An Ingress has a snippet annotation, and nothing shows that the controller allows snippets.',
  why: 'They are off by default. Since 1.12 the controller then discards the whole Ingress.',
  source: source('annotations/parser/validators', 'controller/config/config'),
  examples: () => ({
    bad: [nginxIngress('shop/site', { 'configuration-snippet': 'proxy_read_timeout 300s;' })],
    good: [nginxIngress('shop/site', { 'proxy-read-timeout': '300' })],
  }),
  wakesOn: { ingress: [SNIPPET_KEY] },
  *ingress(bound, cluster) {
    const names = snippetsOf(bound)
    if (!names[0] || !guarded('no-snippets', bound, cluster)) return
    yield {
      subject: 'snippets',
      field: fieldOf(bound, names[0]),
      message: `Unless snippets are allowed, ingress-nginx refuses an Ingress with ${listOf(names, 'or')}.`,
      fix: ALLOW_SNIPPETS,
      sharedCause: `snippets on class ${bound.className}`,
    }
  },
})
