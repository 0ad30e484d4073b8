import type { Controller, ServiceController } from '../model/controller.js'
import { agic } from './agic/index.js'
import { awsAlb } from './aws-alb/index.js'
import { awsServices } from './aws-services/index.js'
import { contour } from './contour/index.js'
import { f5Nginx } from './f5-nginx/index.js'
import { ingressNginx } from './ingress-nginx/index.js'
import { kong } from './kong/index.js'
import { ngrok } from './ngrok/index.js'
import { traefik } from './traefik/index.js'

export { unknownController } from './unknown/index.js'

/** Where two share a usual class name and nothing else tells them apart, the earlier is assumed. */
export const controllers: readonly Controller[] = [ingressNginx, f5Nginx, awsAlb, traefik, kong, contour, agic, ngrok]

/** Controllers that act on Services alone. */
export const serviceControllers: readonly ServiceController[] = [awsServices]
