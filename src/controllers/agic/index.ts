import type { Controller } from '../../model/controller.js'
import { imageIs } from '../../toolkit/installation/command-line.js'
import { describeInstallation } from '../../toolkit/installation/installations.js'
import { hostPattern } from '../../toolkit/routing/host-patterns.js'
import { tlsByExactHost } from '../../toolkit/routing/tls.js'
import { annotationField } from '../../util/field.js'
import { agicAnnotations, hostnameExtensions, PREFIX } from './annotations.js'
import { certificate } from './certificate.js'
import { claims, clash } from './claims.js'
import { gatewayOf } from './class.js'
import { controls, rewriteKind } from './controls.js'
import { healthCheck } from './health-check.js'
import {
  configMapsOf,
  excludes,
  ID,
  isAgicString,
  namesClass,
  servesClass,
  STOCK_CLASS,
  STOCK_CONTROLLER,
  takesClassless,
} from './installation.js'
import { discarded, hasCertificate, securedHosts } from './listeners.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { redirects } from './redirects.js'
import { rewrite } from './rewrite.js'
import { agicRules } from './rules/index.js'
import { upstream } from './upstream.js'

function keys(...names: readonly string[]): { keys: string[] } {
  return { keys: names.map(name => PREFIX + name) }
}

export const agic: Controller = {
  id: ID,
  title: 'Azure Application Gateway',
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass: isAgicString,
    usualClassNames: [STOCK_CLASS, STOCK_CONTROLLER],
    follows: 'annotation',
    takesClassAnnotation: isAgicString,
    takesClassless,
  },
  routing: {
    balancer: gatewayOf,
    clashSettings: /\/(rule-priority|use-private-ip|override-frontend-port|ssl-redirect|appgw-ssl-certificate)$/,
    conflictsAcrossHosts: true,
    takesPathsLiterally: true,
    claims,
    clash,
    matchers,
    matchRequest,
  },
  installation: {
    carriesNoTraffic: true,
    runsIn: container => imageIs(container, 'azure-application-gateway/kubernetes-ingress'),
    namesClass,
    servesClass,
    excludes,
    configMapsOf,
    addressSource: installation => ({
      type: 'own',
      evidence: `${describeInstallation(installation)} publishes the frontend IP of its gateway.`,
    }),
  },
  backends: { matchesTargetPort: true },
  proxy: { isOutsideCluster: true, redirects, healthCheck, rewrite, upstream, certificate, controls },
  exposure: {
    extraHosts: ingress =>
      hostnameExtensions(ingress).map(host => hostPattern(host, annotationField(`${PREFIX}hostname-extension`))),
    tls: ({ ingress }, _cluster, host) =>
      hasCertificate(ingress, host) ? 'served' : tlsByExactHost(securedHosts(ingress), host),
    defaultBackendStaysOnItsHosts: true,
  },
  diagnostics: {
    refusal: ({ ingress }) => discarded(ingress),
    refusalEvents: [
      'RedirectWithNoTLS',
      'NoPrivateIP',
      'NoPublicIP',
      'NoPreInstalledSslCertificate',
      'NoPreInstalledSslProfile',
      'NoPreInstalledRootCertificate',
    ],
    providerEvents: ['ResetIngressStatus', 'ARMAuthFailure', 'UnableToFetchAppGw'],
  },
  features: {
    'client-certificate': keys('appgw-ssl-profile'),
    waf: keys('waf-policy-for-path'),
    'https-redirect': keys('ssl-redirect'),
    rewrite: keys('backend-path-prefix', 'rewrite-rule-set', 'rewrite-rule-set-custom-resource'),
    'read-timeout': keys('request-timeout'),
    'backend-protocol': keys('backend-protocol'),
    affinity: keys('cookie-based-affinity', 'cookie-based-affinity-distinct-name'),
  },
  annotations: [agicAnnotations],
  settingsKinds: [rewriteKind],
  rules: agicRules,
}
