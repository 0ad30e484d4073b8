import type { Controller } from '../../model/controller.js'
import { hostPattern } from '../../toolkit/routing/host-patterns.js'
import { annotationField } from '../../util/field.js'
import { globalPlugins } from '../../toolkit/shared/kong-plugins.js'
import { features, hostAliases, kongAnnotations, PREFIX } from './annotations.js'
import { certificate } from './certificate.js'
import { claims, clash, countRoutes } from './claims.js'
import { needsOf } from './conditions.js'
import { controls } from './controls.js'
import { CONTROLLER } from './examples.js'
import { addressSource, excludes, runsIn, servesClass } from './installation.js'
import { listeners } from './listeners.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { redirects } from './redirects.js'
import { refusal } from './refusal.js'
import { rewrite } from './rewrite.js'
import { rules } from './rules/index.js'
import { pluginKinds } from './running-plugins.js'
import { upstream } from './upstream.js'

export const kong: Controller = {
  id: 'kong',
  title: 'Kong',
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass: specController => specController === CONTROLLER,
    usualClassNames: ['kong'],
    follows: 'annotation',
    looksUpDefaultClass: true,
    needsNoIngressClass: true,
  },
  routing: {
    clashSettings: /\/(methods|snis|protocols|regex-priority|headers\..*)$/,
    claims,
    countRoutes,
    clash,
    matchers,
    matchRequest,
    needs: ({ ingress }) => needsOf(ingress),
  },
  installation: {
    listeners,
    runsIn,
    // The chart's label has the version of the proxy.
    versionLabelMisleads: true,
    namesClass: servesClass,
    servesClass,
    excludes,
    addressSource,
  },
  proxy: { redirects, rewrite, upstream, certificate, controls },
  exposure: {
    needsTlsHosts: true,
    extraHosts: ingress =>
      hostAliases(ingress).map(host => hostPattern(host, annotationField(`${PREFIX}host-aliases`))),
  },
  diagnostics: { refusal, refusalEvents: ['KongConfigurationTranslationFailed', 'KongConfigurationApplyFailed'] },
  features,
  annotations: [kongAnnotations],
  settingsKinds: pluginKinds,
  indexes: [globalPlugins],
  rules,
}
