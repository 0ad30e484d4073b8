import type { Controller } from '../../model/controller.js'

export const traefik: Controller = {
  id: 'traefik',
  title: 'Traefik',
  ownsClass: specController => specController === 'traefik.io/ingress-controller',
  usualClassNames: ['traefik'],
  annotationPrefixes: ['traefik.ingress.kubernetes.io/'],
  follows: 'field',
  claims: () => [],
  clash: () => undefined,
  rules: [],
}
