import { concat } from '../../model/collections.js'
import type { Controller } from '../../model/controller.js'
import { annotationRules } from './annotations/index.js'
import { albAnnotations } from './annotations/table.js'
import { features } from './features.js'
import { groupMembers, stopsUpdating } from './group-size.js'
import { groupIndexes, groupRules } from './group/index.js'
import { exposed, extraHosts, groupOf, tls } from './guardrails.js'
import { addressSource, excludes, runsIn, runsOutOfSight, servesClass } from './install.js'
import { destinationsOf } from './listener-rules.js'
import { AUTO_MODE, CONTROLLER_ID, memberOf } from './member.js'
import { PREFIX } from './prefix.js'
import { protocolRules } from './protocols/index.js'
import { redirectIndexes } from './redirects.js'
import { route } from './route.js'
import { claims, clash } from './routes.js'
import { routingRules } from './routing/index.js'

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
  backends: bound => concat(destinationsOf(memberOf(bound)), ({ services }) => services),
  servicesBehind: (bound, backend) =>
    destinationsOf(memberOf(bound)).find(found => found.backend === backend)?.services ?? [],
  runsIn,
  runsOutOfSight,
  servesClass,
  excludes,
  addressSource,
  failsAsWhole: true,
  refusalEvents: ['FailedBuildModel', 'FailedDeployModel', 'FailedLoadGroupID'],
  features,
  extraHosts,
  groupOf,
  exposed,
  tls,
  clashSettings: /\/(listen-ports|group\.order)$/,
  conflictsAcrossHosts: true,
  claims,
  clash,
  route,
  missingPortEffect: (bound, cluster) => stopsUpdating(memberOf(bound), cluster),
  annotations: [albAnnotations],
  indexes: [groupMembers, ...redirectIndexes, ...groupIndexes],
  rules: [...annotationRules, ...routingRules, ...protocolRules, ...groupRules],
}
