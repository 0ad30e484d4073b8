import type { Controller } from '../../model/controller.js'
import { destinationsOf } from './listener-rules.js'
import { AUTO_MODE, CONTROLLER_ID, memberOf } from './member.js'
import { PREFIX } from './prefix.js'
import { redirectIndexes } from './redirects.js'
import { claims, clash } from './routes.js'
import { backendProtocolMismatch } from './rules/backend-protocol.js'
import { grpcHealthCheckPath } from './rules/grpc-health-check-path.js'
import { grpcOverHttp1 } from './rules/grpc-over-http1.js'
import { healthCheckPlain } from './rules/health-check-plain.js'
import { healthCheckTls } from './rules/health-check-tls.js'
import { successCodes } from './rules/success-codes.js'
import { versionNeedsHttps } from './rules/version-needs-https.js'

export const awsAlb: Controller = {
  id: CONTROLLER_ID,
  title: 'AWS Application Load Balancer',
  ownsClass: specController => specController === 'ingress.k8s.aws/alb' || specController === AUTO_MODE,
  usualClassNames: ['alb'],
  annotationPrefixes: [PREFIX],
  follows: 'annotation',
  takesClassAnnotation: value => value === 'alb',
  looksUpDefaultClass: true,
  balancer: bound => memberOf(bound).balancer,
  backends: bound => destinationsOf(memberOf(bound)).flatMap(({ services }) => services),
  claims,
  clash,
  indexes: redirectIndexes,
  rules: [
    healthCheckTls,
    healthCheckPlain,
    backendProtocolMismatch,
    versionNeedsHttps,
    successCodes,
    grpcHealthCheckPath,
    grpcOverHttp1,
  ],
}
