import { defineRule } from '../../../../model/rule.js'
import { valueOf } from '../../../../toolkit/annotations/values.js'
import { coversAny, successCodesValue } from '../../annotations/success-codes.js'
import { albIngress, CERTIFICATE, source } from '../../examples.js'
import { blame, describeSetting, protocolVersion, setting, targetGroupsOf } from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'

const UNIMPLEMENTED = 12
const METHOD = /^\/[\w.]+\/\w+$/

const grpc = { 'backend-protocol-version': 'GRPC', 'certificate-arn': CERTIFICATE, 'success-codes': '0' }

export const grpcHealthCheckPath = defineRule({
  id: 'alb-grpc-health-check-path',
  severity: 'warn',
  harms: 'self',
  rechecksOn: ['Service'],
  summary: 'A gRPC health check calls a path that is no gRPC method, and does not accept status 12.',
  why: 'The server answers 12 (unimplemented), so the targets very likely stay unhealthy.',
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/api', { ...grpc, 'healthcheck-path': '/healthz' })],
    good: [albIngress('shop/api', { ...grpc, 'healthcheck-path': '/grpc.health.v1.Health/Check' })],
  }),
  wakesOn: { ingress: [/\/backend-protocol-version$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      if (protocolVersion(group).value !== 'GRPC') continue
      const [path, codes] = [
        setting(group, 'healthcheck-path', '/AWS.ALB/healthcheck'),
        setting(group, 'success-codes', '12'),
      ]
      const ranges = valueOf(successCodesValue, codes.value)
      // Codes above 99 are alb-success-codes' to report.
      if (METHOD.test(path.value) || !ranges || coversAny(ranges, UNIMPLEMENTED) || coversAny(ranges, 100, Infinity))
        continue
      yield {
        ...blame(group, path, codes),
        message: `${describeSetting(group, path)} is no gRPC method, so the check gets status 12, which ${describeSetting(group, codes)} does not accept.`,
        fix: 'Use a path such as /grpc.health.v1.Health/Check, or add 12 to success-codes.',
      }
    }
  },
})
