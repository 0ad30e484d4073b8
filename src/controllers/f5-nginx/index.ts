import type { Controller } from '../../model/controller.js'
import { claims, clash } from './routes.js'

export const f5Nginx: Controller = {
  id: 'f5-nginx',
  title: 'F5 NGINX',
  ownsClass: specController => specController === 'nginx.org/ingress-controller',
  usualClassNames: ['nginx'],
  annotationPrefixes: ['nginx.org/', 'nginx.com/'],
  follows: 'annotation',
  claims,
  clash,
  rules: [],
}
