import type { Controller } from '../../model/controller.js'
import { ciliumAnnotations, features, OLDER_PREFIX, olderAnnotations, PREFIX } from './annotations.js'
import { balancer, claims, clash } from './claims.js'
import { controls } from './controls.js'
import { CLASS_NAME, installation } from './installation.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { hasHttpsListener } from './paths.js'
import { proxy } from './proxy.js'
import { rules } from './rules/index.js'

export const cilium: Controller = {
  id: 'cilium',
  title: 'Cilium',
  annotationPrefixes: [PREFIX, OLDER_PREFIX],
  classes: {
    ownsClass: specController => specController === 'cilium.io/ingress-controller',
    usualClassNames: [CLASS_NAME],
    follows: 'annotation',
    takesClassAnnotation: value => value === CLASS_NAME,
    looksUpDefaultClass: true,
    needsNoIngressClass: true,
  },
  routing: {
    lockedAs: 'unknown',
    clashSettings: /\/loadbalancer-mode$/,
    balancer,
    claims,
    clash,
    matchers,
    matchRequest,
  },
  installation,
  proxy: { ...proxy, controls },
  exposure: {
    needsTlsHosts: true,
    tls: ({ ingress }, _cluster, host) =>
      hasHttpsListener(ingress, host)
        ? 'served'
        : {
            instead:
              'Give the route a host, and list that very host in spec.tls (a wildcard there covers no other name)',
          },
    stockKey: key => (key.startsWith(OLDER_PREFIX) ? PREFIX + key.slice(OLDER_PREFIX.length) : undefined),
  },
  features,
  annotations: [ciliumAnnotations, olderAnnotations],
  rules,
}
