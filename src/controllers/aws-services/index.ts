import type { ServiceController } from '../../model/controller.js'
import { addressRules } from './addresses/index.js'
import { annotationRules } from './annotations/index.js'
import { serviceAnnotations } from './annotations/table.js'
import { describeOwner } from './describe-owner.js'
import { nginxRules } from './nginx/index.js'
import { nodesByKind } from './nodes.js'
import { ownerRules } from './owner/index.js'
import { portRules } from './ports/index.js'
import { targetRules } from './targets/index.js'

export const awsServices: ServiceController = {
  id: 'aws-services',
  title: 'AWS load balancers for Services',
  ownerOf: describeOwner,
  annotations: [serviceAnnotations],
  indexes: [nodesByKind],
  rules: [...ownerRules, ...annotationRules, ...targetRules, ...portRules, ...addressRules, ...nginxRules],
}
