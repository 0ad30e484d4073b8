import type { Controller } from '../../model/controller.js'
import { configMapSelector, configMapsOf, installIndexes, runsIn } from './install.js'
import { claims, clash, regexHosts } from './routes.js'
import { PREFIX } from './settings.js'

export const ingressNginx: Controller = {
  id: 'ingress-nginx',
  title: 'ingress-nginx',
  // Further installations choose their own string, by custom one that keeps the project's name.
  ownsClass: specController => /^k8s\.io\/.*ingress-nginx/.test(specController),
  usualClassNames: ['nginx'],
  annotationPrefixes: [PREFIX],
  follows: 'field',
  matchesTargetPort: true,
  dialsExternalNamePort: true,
  runsIn,
  configMapsOf,
  configMapSelector,
  claims,
  clash,
  indexes: [...installIndexes, regexHosts],
  rules: [],
}
