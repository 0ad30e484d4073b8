import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { splitList, valueOf } from '../../../../toolkit/annotations/values.js'
import { counted } from '../../../../util/text.js'
import { allocationsValue } from '../../annotations/grammars.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { defaultSchemeOf, memberOf } from '../../member.js'
import { ifRead } from '../../releases.js'
import { valuesInGroup } from './group-values.js'
import { hasFrontendNlb } from './in-use.js'

const NAME = 'frontend-nlb-eip-allocations'
const frontend = { 'enable-frontend-nlb': 'true', [NAME]: 'eipalloc-0a1b2c3d, eipalloc-4e5f6a7b' }

export const frontendNlbAddresses = defineRule({
  id: 'alb-frontend-nlb-addresses',
  severity: 'deny',
  harms: 'balancer',
  summary: 'The Elastic IPs of the frontend NLB do not fit its scheme or its subnets.',
  why: 'The controller takes them for an internet-facing NLB only, one a subnet. Otherwise the whole ALB stops updating.',
  source: source('model_build_frontend_nlb'),
  examples: () => ({
    bad: [albIngress('shop/site', { ...frontend, 'frontend-nlb-scheme': 'internal' })],
    good: [albIngress('shop/site', { ...frontend, 'frontend-nlb-scheme': 'internet-facing' })],
  }),
  wakesOn: { ingress: [/\/frontend-nlb-eip-allocations$/] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    const addresses = valueOf(allocationsValue, annotation(bound.ingress, NAME))
    if (!addresses || !member.active || !hasFrontendNlb(member, cluster)) return
    const schemes = valuesInGroup(member, 'frontend-nlb-scheme', cluster)
    const byDefault = defaultSchemeOf(member)
    if (schemes.length > 0 ? schemes.every(scheme => scheme === 'internal') : byDefault !== 'internet-facing') {
      const fault: Fault = {
        subject: 'scheme',
        field: fieldOf(NAME),
        // An unseen flag can move the default, and a later member can set the scheme.
        severity: schemes.length > 0 || (byDefault && !member.balancer.shared) ? 'deny' : 'warn',
        message: `${NAME} is set, but frontend-nlb-scheme is internal${schemes.length > 0 ? '' : ' by default'}, so ${stopsUpdating(member, cluster)}.`,
        fix: 'Set frontend-nlb-scheme: internet-facing, or remove the addresses.',
      }
      yield* ifRead(NAME, fault, bound, cluster)
    }
    const subnets = splitList(annotation(bound.ingress, 'frontend-nlb-subnets') ?? '')
    if (addresses.length === 0 || subnets.length === 0 || subnets.length === addresses.length) return
    const fault: Fault = {
      subject: `${addresses.length} for ${subnets.length}`,
      field: fieldOf(NAME),
      // Several subnets can bear one Name tag.
      severity: subnets.length > addresses.length || subnets.every(id => id.startsWith('subnet-')) ? 'deny' : 'warn',
      message: `${NAME} has ${counted(addresses.length, 'address', 'addresses')} for ${counted(subnets.length, 'subnet')}, so ${stopsUpdating(member, cluster)}.`,
      fix: 'List one allocation for each of frontend-nlb-subnets.',
    }
    yield* ifRead(NAME, fault, bound, cluster)
  },
})
