import type { Controller } from '../../model/controller.js'
import { addressSource } from './address.js'
import { annotationRules } from './annotations/index.js'
import { nginxAnnotations } from './annotations/table.js'
import { canaryIndexes } from './canary/attachment.js'
import { canaryRules } from './canary/index.js'
import { features } from './features.js'
import { extraHosts, tls } from './guardrails.js'
import { stanceIndexes } from './hosts/imposed.js'
import { hostRules } from './hosts/index.js'
import { hostMembers } from './hosts/names.js'
import { configMapSelector, configMapsOf, installIndexes, runsIn } from './install.js'
import { refusal } from './loading.js'
import { locationsByText } from './locations.js'
import { pathRules } from './paths/index.js'
import { patternIndexes } from './paths/patterns.js'
import { regexHosts } from './regex-mode.js'
import { route } from './route.js'
import { claims, clash } from './routes.js'
import { excludes, servesClass, takesClassless } from './scope.js'
import { ID, PREFIX } from './settings.js'

export const ingressNginx: Controller = {
  id: ID,
  title: 'ingress-nginx',
  // Further installations choose their own string, by custom one that keeps the project's name.
  ownsClass: specController => specController.includes('ingress-nginx'),
  usualClassNames: ['nginx'],
  annotationPrefixes: [PREFIX],
  follows: 'field',
  matchesTargetPort: true,
  dialsExternalNamePort: true,
  takesClassAnnotation: value => value === 'nginx',
  takesClassless,
  mergesClasses: true,
  features,
  extraHosts,
  tls,
  defaultBackendStaysOnItsHosts: true,
  runsIn,
  servesClass,
  excludes,
  addressSource,
  configMapsOf,
  configMapSelector,
  clashSettings: /\/(canary|use-regex|rewrite-target)$/,
  claims,
  clash,
  refusal,
  route,
  annotations: [nginxAnnotations],
  indexes: [
    ...installIndexes,
    ...patternIndexes,
    ...canaryIndexes,
    locationsByText,
    regexHosts,
    hostMembers,
    ...stanceIndexes,
  ],
  rules: [...pathRules, ...hostRules, ...canaryRules, ...annotationRules],
}
