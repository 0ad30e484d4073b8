import type { Controller } from '../../model/controller.js'
import type { FeatureSupport } from '../../model/features.js'
import { APP_PROTOCOLS, FRONTEND_CONFIG, gkeAnnotations, PREFIXES } from './annotations.js'
import { STOPS_SYNC } from './backends.js'
import { balancer, claims, clash } from './claims.js'
import { ADD_CERTIFICATE, servesHttps } from './front-end.js'
import { classes, exposed, ID } from './installation.js'
import { backendConfigKind, frontendConfigKind, managedCertificateKind } from './kinds.js'
import { matchRequest } from './match-request.js'
import { proxy } from './proxy.js'
import { gkeRules } from './rules/index.js'
import { serviceOwner } from './services.js'

function inBackendConfig(field: string): FeatureSupport {
  return { keys: [], how: `${field} in a BackendConfig of the Service` }
}

export const gke: Controller = {
  id: ID,
  title: 'GKE',
  annotationPrefixes: PREFIXES,
  annotations: gkeAnnotations,
  kinds: [backendConfigKind, frontendConfigKind, managedCertificateKind],
  classes,
  routing: { balancer, claims, clash, matchRequest },
  proxy,
  serviceOwner,
  backends: { missingPortEffect: () => STOPS_SYNC },
  exposure: { exposed, tls: ({ ingress }) => (servesHttps(ingress) ? 'served' : { instead: ADD_CERTIFICATE }) },
  diagnostics: { failsAsWhole: true, refusalEvents: ['Translate', 'WillNotConfigureFrontend'] },
  features: {
    'https-redirect': {
      keys: [FRONTEND_CONFIG],
      how: `redirectToHttps in a FrontendConfig, named in ${FRONTEND_CONFIG}`,
    },
    'backend-protocol': { keys: [], how: `${APP_PROTOCOLS} on the Service` },
    'external-auth': inBackendConfig('iap'),
    'allow-list': inBackendConfig('securityPolicy'),
    'deny-list': inBackendConfig('securityPolicy'),
    waf: inBackendConfig('securityPolicy'),
    headers: inBackendConfig('customRequestHeaders or customResponseHeaders'),
    'health-check': inBackendConfig('healthCheck'),
    extension: { keys: [], also: ['*cloud.google.com/backend-config'] },
    certificate: { keys: [], also: ['networking.gke.io/managed-certificates', '*/pre-shared-cert'] },
    'load-balancer': { keys: [], also: ['kubernetes.io/ingress.*-static-ip-name', 'cloud.google.com/neg*'] },
    'rate-limit': inBackendConfig('securityPolicy'),
    'read-timeout': inBackendConfig('timeoutSec'),
    affinity: inBackendConfig('sessionAffinity'),
  },
  rules: gkeRules,
}
