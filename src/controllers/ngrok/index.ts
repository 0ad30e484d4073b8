import type { Controller } from '../../model/controller.js'
import type { FeatureSupport } from '../../model/features.js'
import { isService } from '../../model/records.js'
import { describeInstallation } from '../../toolkit/installation/installations.js'
import { hostPattern } from '../../toolkit/routing/host-patterns.js'
import { ngrokAnnotations, OLD_PREFIX, PREFIX } from './annotations.js'
import { certificate } from './certificate.js'
import { claims, clash } from './claims.js'
import { controls, trafficPolicyKind } from './controls.js'
import { excludes, ID, namesClass, ownsClass, runsIn, servesClass } from './installation.js'
import { matchRequest } from './match-request.js'
import { redirects } from './redirects.js'
import { rewrite } from './rewrite.js'
import { ngrokRules } from './rules/index.js'
import { upstream } from './upstream.js'
import { incompleteRules } from './validity.js'

const byPolicy: FeatureSupport = {
  keys: [`${PREFIX}traffic-policy`, `${OLD_PREFIX}traffic-policy`],
  how: `an NgrokTrafficPolicy, named in ${PREFIX}traffic-policy`,
}

export const ngrok: Controller = {
  id: ID,
  title: 'ngrok',
  annotationPrefixes: [PREFIX, OLD_PREFIX],
  classes: {
    ownsClass,
    usualClassNames: ['ngrok'],
    follows: 'field',
    takesClassAnnotation: () => false,
    looksUpDefaultClass: true,
    mergesClasses: true,
  },
  routing: {
    clashSettings: /\/(traffic-policy|pooling-enabled)$/,
    claims,
    clash,
    matchRequest,
  },
  installation: {
    carriesNoTraffic: true,
    runsIn,
    namesClass,
    servesClass,
    excludes,
    addressSource: installation => ({
      type: 'own',
      evidence: `${describeInstallation(installation)} publishes an address once the Domain object of a rule's host has one.`,
    }),
  },
  backends: { matchesUnnamedPort: true, missingPortEffect: () => 'ngrok drops the route' },
  settingsKinds: [trafficPolicyKind],
  proxy: { redirects, rewrite, upstream, certificate, controls },
  exposure: { tls: () => 'served', defaultBackendStaysOnItsHosts: true },
  diagnostics: {
    refusal: ({ ingress }) => {
      const [fault] = incompleteRules(ingress)
      return fault && { evidence: fault.message, fix: fault.fix }
    },
    refusalEvents: ['InvalidIngressSpec', 'NoDefaultIngressClassFound'],
  },
  features: {
    'basic-auth': byPolicy,
    'external-auth': byPolicy,
    'client-certificate': byPolicy,
    'allow-list': byPolicy,
    'rate-limit': byPolicy,
    redirect: byPolicy,
    rewrite: byPolicy,
    cors: byPolicy,
    'backend-protocol': { keys: [], how: `${PREFIX}app-protocols on the Service` },
  },
  publishedHosts: object =>
    (isService(object) ? ngrokAnnotations : [])
      .flatMap(table => table.read(object))
      .flatMap(({ name, text, field }) =>
        name === 'url' ? [hostPattern(URL.parse(text)?.hostname || text, field)] : [],
      ),
  annotations: ngrokAnnotations,
  rules: ngrokRules,
}
