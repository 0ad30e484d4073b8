import { isKind } from '../../../model/kind.js'
import type { Plugin } from '../../../model/plugin.js'
import { CONTROLLER_ID } from '../installation.js'
import { exposureOf, frontOf, keyPairs } from './exposure.js'
import { destinationRuleKind, gatewayKind, virtualServiceKind } from './kinds.js'
import { indexes } from './lookups.js'
import { ownRouting } from './own-routing.js'
import { GROUP } from './records.js'
import { destinationUnknown } from './rules/destination-unknown.js'
import { extensions } from './rules/extensions.js'
import { meshHostShared } from './rules/mesh-host-shared.js'
import { notAttached } from './rules/not-attached.js'
import { routeShadowed } from './rules/route-shadowed.js'
import { serverConflict } from './rules/server-conflict.js'
import { seatsOf } from './seats.js'

export const istioVirtualServices: Plugin = {
  id: 'istio-virtual-services',
  title: 'Istio VirtualService',
  kinds: [virtualServiceKind, gatewayKind, destinationRuleKind],
  indexes,
  rules: [notAttached, routeShadowed, destinationUnknown, meshHostShared, serverConflict],
  extensions,
  ownRouting,
  frontOf,
  keyPairs,
  factsOf(object, cluster) {
    if (object.apiGroup !== GROUP) return undefined
    const exposed = isKind(object, virtualServiceKind) ? exposureOf(seatsOf(object, cluster), cluster) : undefined
    return {
      controller: { value: CONTROLLER_ID, certain: true },
      internetFacing: exposed && { value: true, certain: true },
    }
  },
}
