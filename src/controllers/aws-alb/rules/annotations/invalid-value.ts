import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { badValue } from '../../../../toolkit/annotations/bad-value.js'
import { albAnnotations } from '../../annotations/table.js'
import { controllersOf } from '../../controllers.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { memberOf, type Member } from '../../member.js'
import { ifRead, ifTightened, tighteningOf } from '../../releases.js'
import { hasBadValue } from '../triggers.js'
import { groupValues } from './group-values.js'
import { mayGoUnread, readForBalancer } from './in-use.js'

const LONGEST_NAME = 32

/** The controller checks only the length of a name. AWS sees it when an ALB is created, and never again. */
function effectOnExistingAlb({ bound }: Member, name: string, text: string): string | undefined {
  const harmless = name === 'load-balancer-name' && text.length <= LONGEST_NAME && bound.ingress.addresses.length > 0
  return harmless ? 'The ALB keeps its name, but could not be created again' : undefined
}

/** Only AWS checks the ARN, and only the WAFv2 add-on sends it there. */
function effectWithoutWaf({ bound }: Member, name: string): string | undefined {
  const mayBeOff = name === 'wafv2-acl-arn' && controllersOf(bound).some(({ managesWafv2 }) => !managesWafv2)
  return mayBeOff ? 'The ALB stops updating unless the controller has --enable-wafv2=false' : undefined
}

export const invalidValue = defineRule({
  id: 'alb-invalid-value',
  severity: 'deny',
  harms: 'balancer',
  indexes: [groupValues],
  summary: 'An annotation of the load balancer or its listeners has a value that the controller or AWS refuses.',
  why: 'A group is built as a whole. One bad value leaves an existing ALB with stale rules, and a new one never works.',
  source: source('model_build_load_balancer', 'model_build_listener', 'model_build_frontend_nlb', 'group_loader'),
  examples: () => ({
    bad: [albIngress('shop/site', { scheme: 'internet_facing' })],
    good: [albIngress('shop/site', { scheme: 'internet-facing' })],
  }),
  wakesOn: { ingress: [hasBadValue] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    for (const { name, text, field, row } of albAnnotations.read(bound.ingress)) {
      // A bad group.name hurts nobody else, so it has a rule of its own.
      const bad = row && name !== 'group.name' && badValue(name, text, row.value)
      if (!bad || !readForBalancer(member, name, row, cluster)) continue
      const mildEffect = row.mildEffect ?? effectOnExistingAlb(member, name, text) ?? effectWithoutWaf(member, name)
      const fault: Fault = {
        subject: `${name}=${text}`,
        field,
        severity: mildEffect || mayGoUnread(member, name, row) ? 'warn' : 'deny',
        stopsBalancer: !mildEffect,
        message: `${bad.complaint}. ${mildEffect ?? `With it, ${stopsUpdating(member, cluster)}`}.`,
        fix: bad.fix,
        patch: bad.patchAt(field),
      }
      yield* ifRead(name, ifTightened(tighteningOf(text, row.value), fault, bound, cluster), bound, cluster)
    }
  },
})
