import { defineRule } from '../../../../model/rule.js'
import { valueOf } from '../../../../toolkit/annotations/values.js'
import { successCodesValue } from '../../annotations/success-codes.js'
import { albIngress, CERTIFICATE, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { blame, describeSetting, protocolVersion, setting, targetGroupsOf } from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'

const HTTP = { lowest: 200, highest: 499, fix: 'Use HTTP status codes, such as "200".' }
const GRPC = { lowest: 0, highest: 99, fix: 'Set success-codes to "0" or "12" on the gRPC Service.' }
const CODES_OF_VERSION = new Map([
  ['HTTP1', HTTP],
  ['HTTP2', HTTP],
  ['GRPC', GRPC],
])

const grpc = { 'backend-protocol-version': 'GRPC', 'certificate-arn': CERTIFICATE }

export const successCodes = defineRule({
  id: 'alb-success-codes',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'The success codes do not fit the protocol version: 0 to 99 for gRPC, 200 to 499 for HTTP.',
  why: 'AWS refuses the target group and the whole ALB stops updating. A gRPC Service often inherits "200" from its Ingress.',
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/api', { ...grpc, 'success-codes': '200' })],
    good: [albIngress('shop/api', { ...grpc, 'success-codes': '0' })],
  }),
  wakesOn: { ingress: [/\/success-codes$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      const [version, codes] = [protocolVersion(group), setting(group, 'success-codes', '')]
      const allowed = CODES_OF_VERSION.get(version.value)
      const ranges = valueOf(successCodesValue, codes.value)
      if (!allowed || !ranges?.some(({ from, to }) => from < allowed.lowest || to > allowed.highest)) continue
      const fitsOtherVersion = [HTTP, GRPC].some(other =>
        ranges.every(({ from, to }) => from >= other.lowest && to <= other.highest),
      )
      yield {
        ...(fitsOtherVersion ? blame(group, codes, version) : blame(group, codes)),
        message: `${describeSetting(group, codes)} is outside ${allowed.lowest}-${allowed.highest}, the codes for ${describeSetting(group, version)}. AWS refuses it and ${stopsUpdating(group.member, cluster)}.`,
        fix: allowed.fix,
      }
    }
  },
})
