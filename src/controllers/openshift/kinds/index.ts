import { itself } from '../../../kinds/define.js'
import type { ReviewedKind } from '../../../model/kind.js'
import { route } from '../examples.js'
import { routesOf } from '../route-set.js'
import { decodeRoute, routeNames, specShape, withoutSecrets, type OpenShiftRoute } from './route.js'

export const routeKind: ReviewedKind<OpenShiftRoute, 'openShiftRoute'> = {
  ...routeNames,
  hook: 'openShiftRoute',
  shortNames: [],
  watch: { need: 'optional' },
  knownInStateBy: 'kind',
  failsClosed: false,
  decode: decodeRoute,
  withoutSecrets,
  specShape,
  // An update cannot clear the host, which the API server may have chosen.
  withServerDefaults: (object, { stored }) =>
    stored && !object.spec.host && !object.spec.subdomain
      ? { ...object, spec: { ...object.spec, host: stored.spec.host } }
      : object,
  subjectOf: itself,
  routesOf,
  // Naming a host takes a right of its own.
  probe: (key, annotations) => route(key, { host: undefined }, { annotations }),
}
