import type { Plugin } from '../../../model/plugin.js'
import type { Resource } from '../../../model/resource.js'
import { orderRow, secretOrders } from '../../../toolkit/certificates/secrets.js'
import { CONTROLLER_ID } from '../hosts.js'
import { serversByDelegate } from './delegation.js'
import { delegatesByPath, duplicates } from './duplicates.js'
import { serversByHost } from './holders.js'
import { delegateKind, serverKind } from './kinds.js'
import { isServer } from './records.js'
import { routesOf } from './route-set.js'
import { ownRouting } from './routing.js'
import { rejected } from './rules/rejected.js'
import { routeLeftOut } from './rules/route-left-out.js'

/** For `tls.cert-manager`, the controller creates a Certificate. */
function orderedSecrets(object: Resource): ReadonlyMap<string, readonly string[]> {
  return new Map(isServer(object) && object.spec.tls?.isOrdered ? [[object.spec.tls.secret, [object.spec.host]]] : [])
}

const orders = secretOrders.fedBy({
  virtualServer: server => [...orderedSecrets(server)].map(([name, hosts]) => orderRow(server, name, hosts)),
})

export const f5VirtualServers: Plugin = {
  id: 'f5-virtual-servers',
  title: 'F5 VirtualServer',
  listedUnder: CONTROLLER_ID,
  kinds: [serverKind, delegateKind],
  indexes: [serversByHost, serversByDelegate, delegatesByPath, orders],
  extensions: [duplicates],
  rules: [rejected, routeLeftOut],
  ownRouting,
  orderedSecrets,
  factsOf: (object, cluster) =>
    isServer(object)
      ? {
          controller: { value: CONTROLLER_ID, certain: true },
          internetFacing: routesOf(object).exposed?.(cluster) && { value: true, certain: true },
        }
      : undefined,
}
