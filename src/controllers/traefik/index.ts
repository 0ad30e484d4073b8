import type { Controller } from '../../model/controller.js'
import { listeners } from '../../toolkit/shared/traefik-listeners.js'
import { isTraefik, mayHideNginxProvider } from '../../toolkit/shared/traefik-options.js'
import { NONE } from '../../util/collections.js'
import { traefikAnnotations } from './annotations/table.js'
import { certificate } from './certificate.js'
import { claims, clash } from './claims.js'
import { controls } from './controls.js'
import { tls } from './exposure.js'
import { features } from './features.js'
import { addressSource, nodesByExternalIp } from './installation/address.js'
import { excludes, namesClass, servesClass, takesClassless } from './installation/scope.js'
import { middlewareKind } from './kinds/middleware.js'
import { traefikSettingsKinds } from './kinds/settings.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { middlewareIndexes } from './middlewares.js'
import { CONTROLLER_ID, PREFIX, SPEC_CONTROLLER, STOCK_CLASS } from './names.js'
import { redirects } from './redirects.js'
import { rewrite } from './rewrite.js'
import { traefikRules } from './rules/index.js'
import { upstream } from './upstream.js'

// It has no `refusal`: Traefik writes the address before it reads an Ingress, and raises no Events.
export const traefik: Controller = {
  id: CONTROLLER_ID,
  title: 'Traefik',
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass: specController => specController === SPEC_CONTROLLER,
    usualClassNames: [STOCK_CLASS],
    follows: 'field',
    takesClassAnnotation: value => value === STOCK_CLASS,
    takesClassless,
    adoptsClassless: true,
    mergesClasses: true,
  },
  routing: {
    clashSettings: /\/router\.(entrypoints|priority|tls)$/i,
    claims,
    clash,
    matchers,
    matchRequest,
  },
  installation: {
    runsIn: isTraefik,
    namesClass,
    mayStandInFor: found => (mayHideNginxProvider(found) ? 'ingress-nginx' : undefined),
    servesClass,
    excludes,
    addressSource,
    listeners,
  },
  backends: {
    // It ignores a default backend beside rules.
    servicesBehind: ({ ingress: { spec } }, backend) =>
      backend.type === 'service' && (backend !== spec.defaultBackend || spec.rules.length === 0) ? [backend] : NONE,
    missingPortEffect: () => 'Traefik drops the path',
  },
  proxy: { redirects, rewrite, upstream, certificate, controls },
  exposure: {
    tls,
    defaultBackendStaysOnItsHosts: true,
  },
  features,
  annotations: [traefikAnnotations],
  kinds: [middlewareKind],
  settingsKinds: traefikSettingsKinds,
  indexes: [nodesByExternalIp, ...middlewareIndexes],
  rules: traefikRules,
}
