import { isKind, type ReviewedKind } from '../../../model/kind.js'
import type { Plugin } from '../../../model/plugin.js'
import { storedProxies } from './decode.js'
import { delegationKind } from './delegation.js'
import { extensions } from './duplicates.js'
import { rootProxy } from './examples.js'
import { ownRouting } from './own-routing.js'
import type { HttpProxy } from './records.js'
import { routesOf } from './route-set.js'
import { brokenInclude } from './rules/broken-include.js'
import { invalidRoot } from './rules/invalid-root.js'
import { invalidRoute } from './rules/invalid-route.js'
import { secretNotDelegated } from './rules/secret-not-delegated.js'
import { CONTOUR } from './serving.js'
import { includesByChild, parentsOf, rootsByHost } from './tree.js'

const httpProxyKind: ReviewedKind<HttpProxy, 'httpProxy'> = {
  ...storedProxies,
  shortNames: ['proxy', 'proxies'],
  watch: { need: 'optional' },
  failsClosed: false,
  routesOf,
  dependents: parentsOf,
  usersOf: parentsOf,
  probe: (key, annotations) =>
    rootProxy(key, { virtualhost: { fqdn: 'doctor.ingress-guard.invalid' } }, { annotations }),
}

export const contourHttpProxies: Plugin = {
  id: 'contour-http-proxies',
  title: 'Contour HTTPProxy',
  listedUnder: CONTOUR.id,
  kinds: [httpProxyKind, delegationKind],
  indexes: [rootsByHost, includesByChild],
  rules: [invalidRoot, invalidRoute, brokenInclude, secretNotDelegated],
  extensions,
  ownRouting,
  factsOf: (object, cluster) =>
    isKind(object, storedProxies)
      ? {
          controller: { value: CONTOUR.id, certain: true },
          internetFacing: routesOf(object).exposed?.(cluster) && { value: true, certain: true },
        }
      : undefined,
}
