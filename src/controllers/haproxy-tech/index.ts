import type { Controller } from '../../model/controller.js'
import { NEUTRAL_PREFIX } from '../../toolkit/shared/haproxy.js'
import {
  ENTERPRISE_PREFIX,
  enterpriseAnnotations,
  features,
  passesTlsThrough,
  PREFIX,
  settingsOf,
  techAnnotations,
} from './annotations.js'
import { claims, clash } from './claims.js'
import { controls } from './controls.js'
import { CONTROLLER_ID, installation, ownsClass, takesClassless } from './installation.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { proxy } from './proxy.js'
import { rules } from './rules/index.js'

const OWN_PREFIXES = [PREFIX, ENTERPRISE_PREFIX]

/** haproxytech/kubernetes-ingress. It logs a value that it cannot use, and serves the Ingress without the setting. */
export const haproxyTech: Controller = {
  id: CONTROLLER_ID,
  title: "HAProxy Technologies' controller",
  annotationPrefixes: OWN_PREFIXES,
  classes: {
    ownsClass,
    usualClassNames: ['haproxy'],
    // Several products call their class so.
    isNamesake: ingresses =>
      !ingresses.some(({ annotations }) =>
        [...annotations.keys()].some(key => OWN_PREFIXES.some(prefix => key.startsWith(prefix))),
      ),
    follows: 'field',
    takesClassAnnotation: () => false,
    looksUpDefaultClass: true,
    takesClassless,
    mergesClasses: true,
  },
  routing: { lockedAs: 'unknown', clashSettings: /\/ssl-passthrough$/, claims, clash, matchers, matchRequest },
  installation,
  proxy: { ...proxy, controls },
  backends: { missingPortEffect: () => 'HAProxy drops the path' },
  exposure: {
    needsTlsHosts: true,
    tls: (bound, _cluster, host) => (host && passesTlsThrough(bound) ? 'served' : undefined),
    stockKey(key, bound) {
      const name = key.slice(key.indexOf('/') + 1)
      const isRead =
        key.startsWith(ENTERPRISE_PREFIX) || key.startsWith(NEUTRAL_PREFIX) || settingsOf(bound).get(name)?.key === key
      return isRead && techAnnotations.row(name) ? PREFIX + name : undefined
    },
  },
  features,
  annotations: [techAnnotations, enterpriseAnnotations],
  rules,
}
