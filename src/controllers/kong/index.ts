import type { Controller } from '../../model/controller.js'
import { annotationField } from '../../model/field.js'
import { hostClaim } from '../../model/host-claims.js'
import { features, hostAliases, kongAnnotations, PREFIX } from './annotations.js'
import { claims, clash } from './claims.js'
import { CONTROLLER } from './examples.js'
import { addressSource, excludes, runsIn, servesClass } from './installation.js'
import { refusal } from './refusal.js'
import { route } from './route.js'
import { rules } from './rules/index.js'

export const kong: Controller = {
  id: 'kong',
  title: 'Kong',
  ownsClass: specController => specController === CONTROLLER,
  usualClassNames: ['kong'],
  annotationPrefixes: [PREFIX],
  follows: 'annotation',
  looksUpDefaultClass: true,
  needsNoIngressClass: true,
  runsIn,
  servesClass,
  excludes,
  addressSource,
  refusal,
  refusalEvents: ['KongConfigurationTranslationFailed', 'KongConfigurationApplyFailed'],
  features,
  extraHosts: ingress => hostAliases(ingress).map(host => hostClaim(host, annotationField(`${PREFIX}host-aliases`))),
  clashSettings: /\/(methods|snis|protocols|regex-priority|headers\..*)$/,
  claims,
  clash,
  route,
  annotations: [kongAnnotations],
  rules,
}
