import type { Controller } from '../../model/controller.js'
import { features, haproxyAnnotations, isRedirected, PREFIX } from './annotations.js'
import { claims, clash } from './claims.js'
import { controls } from './controls.js'
import { exposure } from './exposure.js'
import { CONTROLLER, CONTROLLER_ID, installation, STOCK_CLASS, takesClassless } from './installation.js'
import { matchRequest, needs } from './match-request.js'
import { matchers } from './matchers.js'
import { proxy } from './proxy.js'
import { rules } from './rules/index.js'

/** jcmoraisjr/haproxy-ingress. It logs a value that it cannot use, and serves the Ingress without the setting. */
export const haproxyIngress: Controller = {
  id: CONTROLLER_ID,
  title: 'HAProxy Ingress',
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass: specController => specController === CONTROLLER || specController.startsWith(`${CONTROLLER}/`),
    usualClassNames: [STOCK_CLASS],
    follows: 'annotation',
    takesClassAnnotation: value => value === STOCK_CLASS,
    takesClassless,
    mergesClasses: true,
  },
  routing: {
    lockedAs: 'unknown',
    clashSettings: /\/http-header-match(?:-regex)?$/,
    claims,
    clash,
    matchers,
    matchRequest,
    needs,
  },
  installation,
  proxy: { ...proxy, controls },
  backends: {
    servicesBehind: (bound, backend) => (backend.type === 'service' && !isRedirected(bound, backend) ? [backend] : []),
    matchesTargetPort: true,
    dialsExternalNamePort: true,
    missingPortEffect: () => 'HAProxy Ingress skips the path',
  },
  exposure,
  features,
  annotations: [haproxyAnnotations],
  rules,
}
