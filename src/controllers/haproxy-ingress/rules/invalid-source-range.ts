import { defineRule } from '../../../model/rule.js'
import { splitList } from '../../../toolkit/annotations/values.js'
import { isAddressOrRange } from '../../../toolkit/shared/haproxy.js'
import { listOf, quote } from '../../../util/text.js'
import { settingsOf } from '../annotations.js'
import { haproxyIngress, REPOSITORY } from '../examples.js'

// The older name is read only without the newer one.
const LISTS = [['allowlist-source-range', 'whitelist-source-range'], ['denylist-source-range']]

export const invalidSourceRange = defineRule({
  id: 'haproxy-ingress-invalid-source-range',
  severity: 'warn',
  harms: 'self',
  summary: 'An entry of allowlist-source-range or denylist-source-range is no IP address or CIDR.',
  why: 'The controller skips that entry. If no entry is left, the Ingress is open to everybody.',
  source: `${REPOSITORY} pkg/converters/ingress/annotations/updater.go`,
  examples: () => ({
    bad: [haproxyIngress('shop/admin', { 'allowlist-source-range': '192.0.2.0/33' })],
    good: [haproxyIngress('shop/admin', { 'allowlist-source-range': '192.0.2.0/24,!192.0.2.7' })],
  }),
  wakesOn: { ingress: [/list-source-range$/] },
  *ingress(bound) {
    for (const names of LISTS) {
      const list = names.map(name => settingsOf(bound).get(name)).find(found => found?.text)
      const entries = splitList(list?.text ?? '').filter(entry => entry !== '!')
      const bad = entries.filter(entry => !isAddressOrRange(entry.replace(/^!/, '')))
      if (!list || bad.length === 0) continue
      const effect =
        bad.length === entries.length
          ? 'No entry is left, so this Ingress is open to everybody'
          : 'HAProxy Ingress uses only the other entries'
      yield {
        subject: `${list.name}=${list.text}`,
        field: list.field,
        message: `${list.name} has ${listOf(bad.map(quote), 'and', 2)}, where an IP address or a CIDR is needed. ${effect}.`,
        fix: 'List addresses or CIDRs with commas between them. A leading ! makes an exception.',
      }
    }
  },
})
