import { defineRule } from '../../../model/rule.js'
import { isAddressOrRange } from '../../../toolkit/shared/haproxy.js'
import { quote } from '../../../util/text.js'
import { settingsOf, STOCK_PREFIXES } from '../annotations.js'
import { REPOSITORY, techIngress } from '../examples.js'

// The second name of each is the older one, and is read only without the first.
const LISTS = [
  ['allow-list', 'whitelist'],
  ['deny-list', 'blacklist'],
]

export const invalidSourceList = defineRule({
  id: 'haproxy-tech-invalid-source-list',
  severity: 'deny',
  harms: 'self',
  summary: 'An entry of allow-list or deny-list is no IP address or CIDR.',
  why: 'The controller drops the whole list, with only a log line, and serves the Ingress to everybody.',
  source: `${REPOSITORY} pkg/annotations/ingress/accessControl.go`,
  examples: () => ({
    bad: [techIngress('shop/admin', { 'allow-list': '192.0.2.0/24 198.51.100.7' })],
    good: [techIngress('shop/admin', { 'allow-list': '192.0.2.0/24, 198.51.100.7' })],
  }),
  wakesOn: { ingress: [/list$/] },
  *ingress(bound) {
    for (const names of LISTS) {
      const list = names.map(name => settingsOf(bound).get(name)).find(found => found?.text)
      if (!list || list.text.startsWith('patterns/')) continue
      const { key, name, text, field } = list
      const bad = text
        .split(',')
        .map(entry => entry.trim())
        .find(entry => !isAddressOrRange(entry))
      if (bad === undefined) continue
      yield {
        subject: `${name}=${text}`,
        field,
        // Under another product's prefix it may be a leftover that nobody relies on.
        severity: STOCK_PREFIXES.some(prefix => key.startsWith(prefix)) ? 'deny' : 'warn',
        message: `${name} has ${bad ? `the entry ${quote(bad)}, which is no IP address or CIDR` : 'an empty entry'}. HAProxy drops the whole list, so this Ingress is open to everybody.`,
        fix: 'List addresses or CIDRs with commas between them, and none at the end.',
      }
    }
  },
})
