import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { concat } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import {
  attachmentsOf,
  describePlace,
  isSamePlace,
  placesOnPort,
  type Attachment,
  type Place,
} from '../../attachment.js'
import { gateway, HTTP, PUBLIC, route, SPECIFICATION } from '../../examples.js'
import { hostsCovering } from '../../hostnames.js'
import { implementationOf } from '../../implementations.js'
import { LISTENER_OWNERS } from '../../kinds.js'
import { OPENINGS } from './clashes.js'

/** The listeners that get all of a host in place of the wider one to which the route is attached. */
function takersOf({ gateway: serving, listener }: Attachment, host: string, cluster: ClusterView): Place[] {
  for (const hostname of hostsCovering(host)) {
    if (hostname === listener.hostname) break
    const takers = placesOnPort(serving, listener.port, { hostname }, cluster).filter(
      place => OPENINGS.get(place.listener.protocol) === OPENINGS.get(listener.protocol),
    )
    if (takers.length > 0) return takers
  }
  return []
}

export const hostIsolated = defineRule({
  id: 'gateway-host-isolated',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: LISTENER_OWNERS,
  summary: "A more specific listener takes a route's host, and the route is attached only to a wider one.",
  why: 'A request sees only the routes of the most specific listener. So a new listener can take a host from stored routes, which stay Accepted.',
  source: SPECIFICATION,
  examples: () => ({
    given: [route('shop/site', { parentRefs: [{ ...PUBLIC, sectionName: 'http' }] }), gateway()],
    bad: [gateway('infra/public', { listeners: [HTTP, { ...HTTP, name: 'own', hostname: 'shop.example.com' }] })],
    good: [gateway('infra/public', { listeners: [HTTP, { ...HTTP, name: 'own', hostname: 'blog.example.com' }] })],
  }),
  *gatewayRoute(object, cluster) {
    const attachments = attachmentsOf(object, cluster)
    const served = concat(attachments, attachment => attachment.hosts.map(host => ({ attachment, host })))
    for (const { attachment, host } of served) {
      const takers = takersOf(attachment, host, cluster)
      const [taker] = takers
      if (!taker || takers.some(place => attachments.some(own => isSamePlace(own, place)))) continue
      if (implementationOf(attachment.gateway, cluster).lacksIsolation) continue
      const { port, name } = attachment.listener
      yield {
        subject: `${attachment.gateway.key} ${port} ${host}`,
        field: attachment.parent.field,
        onDependency: { field: 'spec.listeners' },
        message: `Requests for ${quote(host)} on port ${port} go to the more specific ${describePlace(taker)}, so the route on listener ${quote(name)} gets none.`,
        fix: 'Attach the route to the more specific listener too, which must admit it. Or remove that listener.',
      }
    }
  },
})
