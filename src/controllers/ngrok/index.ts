import type { Controller } from '../../model/controller.js'

export const ngrok: Controller = {
  id: 'ngrok',
  title: 'ngrok',
  ownsClass: specController => /^(k8s\.)?ngrok\.com\/ingress-controller$/.test(specController),
  usualClassNames: ['ngrok'],
  annotationPrefixes: ['ngrok.com/', 'k8s.ngrok.com/'],
  follows: 'field',
  claims: () => [],
  clash: () => undefined,
  rules: [],
}
