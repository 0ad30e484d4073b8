import { configMapKind } from '../../kinds/config-map.js'
import type { Controller } from '../../model/controller.js'
import { nginxAnnotations } from './annotations/table.js'
import { certificate, secrets } from './certificate.js'
import { claims, clash } from './claims.js'
import { controls } from './controls.js'
import { extraHosts, stockKey, tls } from './exposure.js'
import { features } from './features.js'
import { addressSource } from './installation/address.js'
import { APP_ROUTING_CLASS, isAppRoutingController } from './installation/app-routing.js'
import { listeners } from './installation/listeners.js'
import { bindingFlags } from './installation/prefix.js'
import { adoptsClassless, excludes, namesClass, servesClass, takesClassless } from './installation/scope.js'
import { configMapSelector, configMapsOf, installIndexes, runsIn } from './installation/workload.js'
import { refusal } from './loading.js'
import { locationsByText } from './locations.js'
import { matchRequest, needs } from './match-request.js'
import { matchers } from './matchers.js'
import { redirects } from './redirects.js'
import { regexHosts } from './regex-mode.js'
import { rewrite } from './rewrite.js'
import { annotationRules } from './rules/annotations/index.js'
import { canaryIndexes } from './rules/canary/attachment.js'
import { canaryRules } from './rules/canary/index.js'
import { stanceIndexes } from './rules/hosts/imposed.js'
import { hostRules } from './rules/hosts/index.js'
import { hostMembers } from './rules/hosts/names.js'
import { pathRules } from './rules/paths/index.js'
import { overlapIndexes } from './rules/paths/overlaps.js'
import { sensitivePaths } from './rules/paths/patterns.js'
import { ID, PREFIX } from './settings.js'
import { upstream } from './upstream.js'

const USUAL_CLASSES = ['nginx', APP_ROUTING_CLASS]

export const ingressNginx: Controller = {
  id: ID,
  title: 'ingress-nginx',
  annotationPrefixes: [PREFIX],
  classes: {
    // Further installations choose their own string, by custom one that keeps the project's name.
    ownsClass: specController => specController.includes('ingress-nginx') || isAppRoutingController(specController),
    usualClassNames: USUAL_CLASSES,
    follows: 'field',
    takesClassAnnotation: value => USUAL_CLASSES.includes(value),
    takesClassless,
    mergesClasses: true,
  },
  routing: {
    clashSettings: /\/(canary|use-regex|rewrite-target)$/,
    claims,
    clash,
    matchers,
    matchRequest,
    needs,
  },
  installation: {
    runsIn,
    adoptsClassless,
    namesClass,
    bindingFlags,
    servesClass,
    excludes,
    addressSource,
    healthPath: '/healthz',
    listeners,
    configMapsOf,
  },
  backends: { matchesTargetPort: true, dialsExternalNamePort: true },
  proxy: { redirects, rewrite, upstream, certificate, secrets, controls },
  exposure: {
    extraHosts,
    tls,
    stockKey,
    defaultBackendStaysOnItsHosts: true,
  },
  diagnostics: { refusal },
  features,
  watches: [{ kind: configMapKind, labelSelector: configMapSelector }],
  annotations: [nginxAnnotations],
  indexes: [
    ...installIndexes,
    ...overlapIndexes,
    sensitivePaths,
    ...canaryIndexes,
    locationsByText,
    regexHosts,
    hostMembers,
    ...stanceIndexes,
  ],
  rules: [...pathRules, ...hostRules, ...canaryRules, ...annotationRules],
}
