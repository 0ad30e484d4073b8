import type { Controller } from '../../model/controller.js'
import { listedTlsHosts, tlsByExactHost } from '../../toolkit/routing/tls.js'
import { f5Annotations, PLUS_PREFIX, plusAnnotations, PREFIX, roleOf } from './annotations/table.js'
import { certificate, secrets } from './certificate.js'
import { claims, clash } from './claims.js'
import { controls } from './controls.js'
import { SPEC_CONTROLLER } from './examples.js'
import { features } from './features.js'
import { CONTROLLER_ID, hostClaimants, hostMinions } from './hosts.js'
import { addressSource } from './installation/address.js'
import { listeners } from './installation/listeners.js'
import { releaseIn } from './installation/release.js'
import { configMapsOf, excludes, namesClass, runsIn, servesClass } from './installation/scope.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { policyKind } from './policies.js'
import { redirects } from './redirects.js'
import { refusal } from './refusal.js'
import { rewrite } from './rewrite.js'
import { rules } from './rules/index.js'
import { upstream } from './upstream.js'

export const f5Nginx: Controller = {
  id: CONTROLLER_ID,
  title: 'F5 NGINX',
  annotationPrefixes: [PREFIX, PLUS_PREFIX, 'appprotect.f5.com/', 'appprotectdos.f5.com/'],
  classes: {
    ownsClass: specController => specController === SPEC_CONTROLLER,
    usualClassNames: ['nginx'],
    follows: 'annotation',
  },
  routing: { claims, clash, matchers, matchRequest },
  installation: { listeners, runsIn, releaseIn, namesClass, servesClass, excludes, addressSource, configMapsOf },
  backends: { matchesUnnamedPort: true, dialsExternalNamePort: true },
  proxy: { redirects, rewrite, upstream, certificate, secrets, controls },
  exposure: {
    // Its master has the certificate.
    tls: ({ ingress }, _cluster, host) =>
      roleOf(ingress) === 'minion' ? 'served' : tlsByExactHost(listedTlsHosts(ingress), host),
    defaultBackendStaysOnItsHosts: true,
  },
  diagnostics: { refusal, refusalEvents: ['Rejected', 'RejectedWithError', 'NoIngressMasterFound'] },
  annotations: [f5Annotations, plusAnnotations],
  features,
  settingsKinds: [policyKind],
  indexes: [hostClaimants, hostMinions],
  rules,
}
