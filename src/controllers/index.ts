import type { Controller } from '../model/controller.js'
import type { RuleSet } from '../model/rule.js'
import { awsAlb } from './aws-alb/index.js'
import { awsServices } from './aws-services/index.js'
import { f5Nginx } from './f5-nginx/index.js'
import { ingressNginx } from './ingress-nginx/index.js'

export { unknownController } from './unknown/index.js'

/** Where two share a usual class name and nothing else tells them apart, the earlier is assumed. */
export const controllers: readonly Controller[] = [ingressNginx, f5Nginx, awsAlb]

/** Controllers that act on Services alone. */
export const serviceControllers: readonly RuleSet[] = [awsServices]
