import { podKind } from '../../kinds/pod.js'
import type { Plugin } from '../../model/plugin.js'
import { wakingOn } from '../../model/rule.js'
import { awsSettings } from '../../toolkit/shared/aws-defaults.js'
import { serviceAnnotations } from './annotations/table.js'
import { describeOwner } from './describe-owner.js'
import { nodesByKind } from '../../toolkit/shared/aws-nodes.js'
import { ownershipOf } from './ownership.js'
import { addressRules } from './rules/addresses/index.js'
import { annotationRules } from './rules/annotations/index.js'
import { nginxRules } from './rules/nginx/index.js'
import { ownerRules } from './rules/owner/index.js'
import { portRules } from './rules/ports/index.js'
import { targetRules } from './rules/targets/index.js'
import { DOMAIN } from './settings.js'

export const awsServices: Plugin = {
  id: 'aws-services',
  title: 'AWS load balancers for Services',
  annotationPrefixes: [DOMAIN],
  serviceOwner: describeOwner,
  // EKS labels every Pod that it runs on Fargate.
  watches: [{ kind: podKind, labelSelector: 'eks.amazonaws.com/fargate-profile', metadataOnly: true }],
  settings: awsSettings,
  annotations: [serviceAnnotations],
  indexes: [nodesByKind],
  rules: wakingOn({ service: [(service, cluster) => ownershipOf(service, cluster) !== undefined] }, [
    ...ownerRules,
    ...annotationRules,
    ...targetRules,
    ...portRules,
    ...addressRules,
    ...nginxRules,
  ]),
}
