import type { Controller } from '../../model/controller.js'
import { awsSettings } from '../../toolkit/shared/aws-defaults.js'
import { isAlibaba } from './alibaba.js'
import { PREFIX } from './annotations/prefix.js'
import { albAnnotations } from './annotations/table.js'
import { certificate } from './certificate.js'
import { claims, clash, countRoutes } from './claims.js'
import { AUTO_MODE, bindingFlags } from './controllers.js'
import { controls } from './controls.js'
import { exposed, extraHosts, extraRoutes, groupOf, mayBePublic, tls } from './exposure.js'
import { features } from './features.js'
import { groupMembers, stopsUpdating } from './group/size.js'
import { groupSettings } from './group/votes.js'
import { healthCheck } from './health-check.js'
import {
  addressSource,
  excludes,
  namesClass,
  runsIn,
  runsOutOfSight,
  servesClass,
  takesClassless,
} from './installation.js'
import { classParamsKinds } from './kinds/class-params.js'
import { destinationOf } from './listener-rules.js'
import { matchRequest, endpoints, needs } from './match-request.js'
import { matchers } from './matchers.js'
import { CONTROLLER_ID, memberOf } from './member.js'
import { redirectIndexes } from './redirects.js'
import { redirects } from './route-redirects.js'
import { rewrite } from './rewrite.js'
import { annotationRules } from './rules/annotations/index.js'
import { groupIndexes, groupRules } from './rules/group/index.js'
import { protocolRules } from './rules/protocols/index.js'
import { routingRules } from './rules/routing/index.js'
import { upstream } from './upstream.js'

export const awsAlb: Controller = {
  id: CONTROLLER_ID,
  title: 'AWS Application Load Balancer',
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass: specController => specController === 'ingress.k8s.aws/alb' || specController === AUTO_MODE,
    usualClassNames: ['alb'],
    isNamesake: isAlibaba,
    follows: 'annotation',
    takesClassAnnotation: value => value === 'alb',
    looksUpDefaultClass: true,
    takesClassless,
  },
  routing: {
    balancer: bound => memberOf(bound).balancer,
    clashSettings: /\/(listen-ports|group\.order)$/,
    conflictsAcrossHosts: true,
    takesPathsLiterally: true,
    claims,
    countRoutes,
    clash,
    matchers,
    groupSettings,
    matchRequest,
    endpoints,
    needs,
  },
  installation: {
    runsIn,
    namesClass,
    bindingFlags,
    runsOutOfSight,
    servesClass,
    excludes,
    addressSource,
    carriesNoTraffic: true,
  },
  backends: {
    servicesBehind: ({ ingress }, backend) => destinationOf(ingress, backend).services,
    missingPortEffect: (bound, cluster) => stopsUpdating(memberOf(bound), cluster),
  },
  proxy: { isOutsideCluster: true, redirects, healthCheck, rewrite, upstream, certificate, controls },
  exposure: { extraHosts, extraRoutes, groupOf, exposed, mayBePublic, tls },
  diagnostics: { failsAsWhole: true, refusalEvents: ['FailedBuildModel', 'FailedDeployModel', 'FailedLoadGroupID'] },
  features,
  kinds: classParamsKinds,
  settings: awsSettings,
  annotations: [albAnnotations],
  indexes: [groupMembers, ...redirectIndexes, ...groupIndexes],
  rules: [...annotationRules, ...routingRules, ...protocolRules, ...groupRules],
}
