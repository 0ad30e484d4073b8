import { defineRule } from '../../../../model/rule.js'
import { badValue } from '../../../../toolkit/annotations/bad-value.js'
import { offer, replacing } from '../../../../toolkit/patches.js'
import { quote } from '../../../../util/text.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { groupNameValue, memberOf } from '../../member.js'
import { hasBadValue } from '../triggers.js'

export const invalidGroupName = defineRule({
  id: 'alb-invalid-group-name',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'group.name is not a valid name of an IngressGroup.',
  why: 'The controller leaves the Ingress out: it gets no ALB, and loses the one that it had.',
  source: source('group_loader'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'group.name': 'Public_Sites' })],
    good: [albIngress('shop/site', { 'group.name': 'public-sites' })],
  }),
  wakesOn: { ingress: [hasBadValue] },
  *ingress(bound) {
    const { autoMode, params } = memberOf(bound)
    const text = annotation(bound.ingress, 'group.name')
    if (text === undefined || autoMode || params.group) return
    const bad = badValue('group.name', text, groupNameValue)
    if (!bad) return
    const mended = text.trim().toLowerCase().replace(/[_ /]/g, '-')
    const isMended = groupNameValue.parse(mended).ok
    yield {
      subject: text,
      field: fieldOf('group.name'),
      severity: bound.params === 'unseen' ? 'warn' : 'deny',
      message: `${bad.complaint}. The Ingress gets no ALB, and leaves the one that it had.`,
      fix: `${isMended ? `Did you mean ${quote(mended)}? ` : ''}${bad.fix}`,
      patch: isMended ? offer(replacing(fieldOf('group.name'), text, mended)) : undefined,
    }
  },
})
