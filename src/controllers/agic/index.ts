import type { Controller } from '../../model/controller.js'

export const agic: Controller = {
  id: 'agic',
  title: 'Azure Application Gateway',
  ownsClass: specController => specController === 'azure/application-gateway',
  usualClassNames: ['azure-application-gateway', 'azure/application-gateway'],
  annotationPrefixes: ['appgw.ingress.kubernetes.io/'],
  follows: 'field',
  claims: () => [],
  clash: () => undefined,
  rules: [],
}
