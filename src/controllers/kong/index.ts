import type { Controller } from '../../model/controller.js'
import { features, kongAnnotations, PREFIX } from './annotations.js'
import { claims, clash } from './claims.js'
import { CONTROLLER } from './examples.js'
import { addressSource, excludes, runsIn, servesClass } from './installation.js'
import { refusal } from './refusal.js'
import { route } from './route.js'
import { rules } from './rules/index.js'

export { hostAliases } from './annotations.js'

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
  claims,
  clash,
  route,
  annotations: [kongAnnotations],
  rules,
}
