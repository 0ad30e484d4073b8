import type { Controls, Unmodelled } from '../../../model/controls.js'
import type { HttpRequest } from '../../../model/request.js'
import type { ClusterView } from '../../../model/view.js'
import { contentOf, otherFields, wholeSpecOf } from '../../../toolkit/hops/controls.js'
import { itemsAt, partAt, textAt, valueAt, without } from '../../../toolkit/hops/spec-values.js'
import { referenceTo } from '../../../toolkit/shared/traefik-middlewares.js'
import { concat, distinct } from '../../../util/collections.js'
import { controlsOf, tlsOptionOfRoute } from '../controls.js'
import type { Chain } from '../rewrite.js'
import type { Entry, IngressRoute } from './records.js'
import { traefikServiceKind } from './traefik-service.js'

const SERVICE = { modelled: /^(name|namespace|kind|port|scheme|weight|serversTransport)$/, tuning: /^(?!middlewares$)/ }

/** The ServersTransports of the services that these lead to, and what is not worked out on the way. */
function follow(start: readonly unknown[], namespace: string, cluster: ClusterView): [string[], Unmodelled[]] {
  const queue = start.map(named => ({ named, namespace }))
  const [transports, seen] = [new Array<string>(), new Set<string>()]
  const open = concat(queue, ({ named, namespace: outer }): Unmodelled[] => {
    const [name, own] = [textAt(named, 'name'), textAt(named, 'namespace') || outer]
    const transport = textAt(named, 'serversTransport')
    const rest = otherFields(named, 'a service', SERVICE)
    if (textAt(named, 'kind') !== 'TraefikService') {
      transports.push(transport && referenceTo({ namespace: outer, name: transport }))
      return rest
    }
    const found = cluster.find(traefikServiceKind, own, name)
    if (!found) return [{ what: `the Traefik service ${name}, which is not visible`, content: name, mayDecide: true }]
    const spec = seen.has(found.key) ? {} : wholeSpecOf(found)
    seen.add(found.key)
    queue.push(...itemsAt(spec, 'weighted.services').map(next => ({ named: next, namespace: own })))
    const further = { ...without(spec, 'weighted'), ...without(spec.weighted, 'services') }
    return [...rest, ...otherFields(further, 'a TraefikService', { modelled: /^$/, tuning: /^/ })]
  })
  return [distinct(transports).sort(), open]
}

export function controlsOfEntry(
  object: IngressRoute,
  entry: Entry,
  chain: Chain,
  request: HttpRequest,
  cluster: ClusterView,
): Controls | undefined {
  const spec = wholeSpecOf(object)
  const [transports, unmodelled] = follow(itemsAt(partAt(object, entry.field), 'services'), object.namespace, cluster)
  if (transports.length > 1)
    unmodelled.push({ what: 'the ServersTransports of its services', content: contentOf(transports) })
  if (object.spec.hasParents)
    unmodelled.push({ what: 'parentRefs', content: contentOf(valueAt(spec, 'parentRefs')), mayDecide: true })
  const router = { ...chain, tlsOption: tlsOptionOfRoute(object), transport: transports[0] ?? '', unmodelled }
  return controlsOf(router, request, cluster)
}
