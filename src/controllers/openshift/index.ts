import type { Controller } from '../../model/controller.js'
import type { Plugin } from '../../model/plugin.js'
import { routesByHost } from './admission.js'
import { PREFIXES, TERMINATION } from './annotations.js'
import { claims, clash } from './claims.js'
import { duplicates } from './duplicates.js'
import { entriesOf, matcherOf, tlsFor } from './entries.js'
import { CONTROLLER, CONTROLLER_ID, installation, STOCK_CLASS, takesClassless } from './installation.js'
import { routeKind } from './kinds/index.js'
import { ingressControllerKind, ingressControllers } from './kinds/ingress-controller.js'
import { isRoute, matchRequest, ownRouting } from './match-request.js'
import { proxy } from './proxy.js'
import { routesOf } from './route-set.js'
import { rules } from './rules/index.js'

export const openshift: Controller = {
  id: CONTROLLER_ID,
  title: 'OpenShift',
  // Operators put OpenShift's annotations on the Ingresses of any cluster, so they say nothing about the controller.
  annotationPrefixes: [],
  classes: {
    ownsClass: specController => specController === CONTROLLER,
    usualClassNames: [STOCK_CLASS],
    follows: 'annotation',
    takesClassless,
    adoptsClassless: true,
    mergesClasses: true,
  },
  routing: {
    lockedAs: 'unknown',
    clashSettings: /^route\.openshift\.io\/termination$/,
    claims,
    clash,
    matchers: bound => [...entriesOf(bound).values()].flat().map(matcherOf),
    matchRequest,
  },
  installation,
  proxy,
  backends: { missingPortEffect: () => 'OpenShift makes no Route for the path' },
  exposure: {
    tls: ({ ingress }, _cluster, host) =>
      tlsFor(ingress, host) ? 'served' : { instead: `Add a spec.tls entry for it, or set ${TERMINATION} to edge` },
  },
  rules,
}

export const openshiftRoutes: Plugin = {
  id: 'openshift-routes',
  title: 'OpenShift Routes',
  listedUnder: CONTROLLER_ID,
  annotationPrefixes: PREFIXES,
  kinds: [routeKind, ingressControllerKind],
  indexes: [routesByHost, ingressControllers],
  extensions: [duplicates],
  ownRouting,
  factsOf(object, cluster) {
    if (!isRoute(object)) return undefined
    const internetFacing = routesOf(object).exposed?.(cluster) && { value: true, certain: true }
    return { controller: { value: CONTROLLER_ID, certain: true }, internetFacing }
  },
  rules: [],
}
