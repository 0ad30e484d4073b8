import type { Controller } from '../../model/controller.js'

export const kong: Controller = {
  id: 'kong',
  title: 'Kong',
  ownsClass: specController => specController === 'ingress-controllers.konghq.com/kong',
  usualClassNames: ['kong'],
  annotationPrefixes: ['konghq.com/'],
  follows: 'field',
  claims: () => [],
  clash: () => undefined,
  rules: [],
}
