import { defineRule } from '../../../../model/rule.js'
import { readPcre } from '../../../../toolkit/regex/pcre.js'
import { counted, quote } from '../../../../util/text.js'
import { nginxIngress, pattern, source } from '../../examples.js'
import { describeLocation, locationsOf } from '../../locations.js'
import { switchOf } from '../../regex-mode.js'
import { setting } from '../../settings.js'

export const rewriteMissingGroup = defineRule({
  id: 'nginx-rewrite-missing-group',
  severity: 'warn',
  harms: 'self',
  summary: 'rewrite-target uses $n, and a path has fewer capture groups.',
  why: 'The variable is empty, so every request of the path reaches the backend with the same URL.',
  source: source('controller/template/template'),
  examples: () => ({
    bad: [nginxIngress('shop/api', { 'rewrite-target': '/$2' }, pattern('/api/(.*)'))],
    good: [nginxIngress('shop/api', { 'rewrite-target': '/$2' }, pattern('/api(/|$)(.*)'))],
  }),
  wakesOn: { ingress: [/\/rewrite-target$/] },
  *ingress(bound) {
    const target = setting(bound, 'rewrite-target') ?? ''
    if (!target.includes('$')) return
    const highest = [9, 8, 7, 6, 5, 4, 3, 2, 1].find(group => target.includes(`$${group}`))
    if (!highest) return
    for (const location of locationsOf(bound)) {
      const { groups } = readPcre(location.path)
      if (groups === undefined || groups >= highest || !switchOf(location)?.sure) continue
      yield {
        subject: `${location.path} ${target}`,
        field: location.field,
        message: `rewrite-target ${quote(target)} uses $${highest}, but the ${describeLocation(location)} has ${counted(groups, 'capture group')}, so $${highest} is empty.`,
        fix: 'Add the group, as in /app(/|$)(.*) for /$2, or move the path to an Ingress without rewrite-target.',
      }
    }
  },
})
