import type { Controller } from '../../model/controller.js'

export const contour: Controller = {
  id: 'contour',
  title: 'Contour',
  ownsClass: specController => specController.startsWith('projectcontour.io/'),
  usualClassNames: ['contour'],
  annotationPrefixes: ['projectcontour.io/'],
  follows: 'field',
  claims: () => [],
  clash: () => undefined,
  rules: [],
}
