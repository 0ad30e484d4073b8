import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { keyValueMap, splitList, valueOf } from '../../../../toolkit/annotations/values.js'
import { offer, removing } from '../../../../toolkit/patches.js'
import { quote } from '../../../../util/text.js'
import { fieldOf, PREFIX } from '../../annotations/prefix.js'
import { sorted } from '../../claims.js'
import { albIngress, classWithParams, source } from '../../examples.js'
import { firstMember } from '../../group/summary.js'
import { activeMember, type Member } from '../../member.js'
import { paramsOverride, type Override } from '../../params.js'
import { hasParams } from '../triggers.js'

/** What the annotation asks for and what it gets instead, where the two differ. */
function difference(text: string, { value, pairs }: Override): [asked: string, given: string] | undefined {
  if (!pairs) {
    const [asked, given] = [text, value].map(list => sorted(splitList(list)).join())
    return asked === '' || asked === given ? undefined : [text, value]
  }
  for (const [key, asked] of valueOf(keyValueMap, text) ?? []) {
    const given = pairs.get(key) ?? asked
    if (given !== asked) return [`${key}=${asked}`, `${key}=${given}`]
  }
  return undefined
}

function takesEffect(member: Member, name: string, override: Override, cluster: ClusterView): boolean {
  if (!override.firstMemberOnly) return true
  const port = member.listeners.find(({ protocol, port }) => name === `listener-attributes.${protocol}-${port}`)?.port
  return firstMember(member, port, cluster).bound.params === member.bound.params
}

export const overridden = defineRule({
  id: 'alb-overridden-by-params',
  severity: 'warn',
  harms: 'self',
  summary: "An annotation is overridden by a different value in the class's IngressClassParams.",
  why: 'The parameters win without a word, so the ALB is not what the Ingress says.',
  source: source('model_build_load_balancer', 'model_build_listener', 'model_build_tags', 'group_loader'),
  examples: () => ({
    given: classWithParams('alb', { scheme: 'internet-facing' }),
    bad: [albIngress('shop/admin', { scheme: 'internal' })],
    good: [albIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasParams] },
  *ingress(bound, cluster) {
    const member = bound.params && activeMember(bound)
    if (!member) return
    for (const [key, text] of bound.ingress.annotations) {
      const name = key.startsWith(PREFIX) ? key.slice(PREFIX.length) : ''
      // Auto Mode never reads this one, with or without parameters.
      if (member.autoMode && name === 'group.name') continue
      const override = paramsOverride(member.params, name)
      const differing = override && difference(text, override)
      if (!differing || !takesEffect(member, name, override, cluster)) continue
      const [asked, given] = differing
      yield {
        subject: `${name}=${asked}`,
        field: fieldOf(name),
        message: `${name} ${quote(asked)} is ignored: the IngressClassParams of class ${bound.className} set ${override.field} to ${quote(given)}.`,
        fix: `Remove ${override.pairs ? 'that key' : 'the annotation'}, or use a class that leaves it open.`,
        patch: override.pairs ? undefined : offer(removing(fieldOf(name))),
      }
    }
  },
})
