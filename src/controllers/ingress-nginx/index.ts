import type { Controller } from '../../model/controller.js'
import { addressSource } from './address.js'
import { features } from './features.js'
import { configMapSelector, configMapsOf, installIndexes, runsIn } from './install.js'
import { claims, clash, regexHosts } from './routes.js'
import { excludes, servesClass, takesClassless } from './scope.js'
import { ID, PREFIX } from './settings.js'

export const ingressNginx: Controller = {
  id: ID,
  title: 'ingress-nginx',
  // Further installations choose their own string, by custom one that keeps the project's name.
  ownsClass: specController => /^k8s\.io\/.*ingress-nginx/.test(specController),
  usualClassNames: ['nginx'],
  annotationPrefixes: [PREFIX],
  follows: 'field',
  matchesTargetPort: true,
  dialsExternalNamePort: true,
  takesClassAnnotation: value => value === 'nginx',
  takesClassless,
  mergesClasses: true,
  features,
  runsIn,
  servesClass,
  excludes,
  addressSource,
  configMapsOf,
  configMapSelector,
  claims,
  clash,
  indexes: [...installIndexes, regexHosts],
  rules: [],
}
