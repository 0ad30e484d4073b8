import type { Controller } from '../../model/controller.js'
import { features } from './annotations.js'
import { claims, clash } from './claims.js'
import { controls, policiesByNamespace, policyKinds } from './controls.js'
import { CONTROLLER, CONTROLLER_ID, installation, STOCK_CLASS, takesClassless } from './installation.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { gateways, proxy, tlsEntryFor } from './proxy.js'
import { rules } from './rules/index.js'

export const istio: Controller = {
  id: CONTROLLER_ID,
  title: 'Istio',
  annotationPrefixes: [],
  classes: {
    ownsClass: specController => specController === CONTROLLER,
    usualClassNames: [STOCK_CLASS],
    follows: 'annotation',
    takesClassAnnotation: value => value === STOCK_CLASS,
    takesClassless,
    mergesClasses: true,
  },
  routing: { lockedAs: 'unknown', claims, clash, matchers, matchRequest },
  installation,
  proxy: { ...proxy, controls },
  exposure: {
    tls: (bound, _cluster, host) =>
      tlsEntryFor(bound, host) || (!host && bound.ingress.spec.tls.some(({ secretName }) => secretName))
        ? 'served'
        : { instead: 'Add a spec.tls entry for it, with a secretName' },
  },
  features,
  settingsKinds: policyKinds,
  indexes: [gateways, policiesByNamespace],
  rules,
}
