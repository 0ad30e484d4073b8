import type { Controller } from '../../model/controller.js'
import { certificate } from './certificate.js'
import { claims, clash } from './claims.js'
import { controls } from './controls.js'
import { exposure } from './exposure.js'
import { features } from './features.js'
import { installation, takesClassless } from './installation.js'
import { refusal } from './loading.js'
import { matchRequest, needs } from './match-request.js'
import { matchers } from './matchers.js'
import { CONTROLLER_ID, ORIGINAL_ID, PREFIX, STOCK_CLASS } from './names.js'
import { redirects } from './redirects.js'
import { regexHosts } from './routers.js'
import { rewrite } from './rewrite.js'
import { traefikNginxRules } from './rules/index.js'
import { upstream } from './upstream.js'

/** It reads ingress-nginx's classes and annotations, and makes Traefik routers of them. No nginx runs. */
export const traefikNginx: Controller = {
  id: CONTROLLER_ID,
  title: "Traefik's NGINX provider",
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass: () => false,
    usualClassNames: [],
    follows: 'field',
    takesClassAnnotation: value => value === STOCK_CLASS,
    takesClassless,
    mergesClasses: true,
    standsInFor: ORIGINAL_ID,
  },
  routing: {
    lockedAs: ORIGINAL_ID,
    clashSettings: /\/(canary|use-regex|rewrite-target|ssl-passthrough)$/,
    claims,
    clash,
    matchers,
    matchRequest,
    needs,
  },
  installation,
  backends: { dialsExternalNamePort: true },
  proxy: { redirects, rewrite, upstream, certificate, controls },
  exposure,
  diagnostics: { refusal },
  features,
  indexes: [regexHosts],
  rules: traefikNginxRules,
}
