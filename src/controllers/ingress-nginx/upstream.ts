import type { BoundIngress } from '../../model/controller.js'
import type { Link, Upstream } from '../../model/hops.js'
import type { ClusterView } from '../../model/view.js'
import { byBackendProtocol, byPassthrough } from '../../toolkit/shared/backend-protocol.js'
import { guardState } from './installation/guards.js'
import { fieldOf, isCanary, isOn, prefixOf, setting } from './settings.js'

const OWN_HANDLER = /\b(?:(?:proxy|grpc|fastcgi|uwsgi)_pass|return)\s/

/** A redirect or a snippet may answer in place of the backend. */
function isDecidedElsewhere(bound: BoundIngress): boolean {
  return (
    (setting(bound, 'permanent-redirect') ?? setting(bound, 'temporal-redirect')) !== undefined ||
    ['configuration-snippet', 'server-snippet'].some(name => OWN_HANDLER.test(setting(bound, name) ?? ''))
  )
}

export function upstream(bound: BoundIngress, link: Link, cluster: ClusterView): Upstream | undefined {
  // A canary is spoken to as its primary is.
  if (isCanary(bound) || bound.flags?.isPrefixUnseen) return undefined
  const found = asAnnotated(bound, link, cluster)
  return found && isDecidedElsewhere(bound) ? { ...found, isUnjudged: true } : found
}

function asAnnotated(bound: BoundIngress, { backend }: Link, cluster: ClusterView): Upstream | undefined {
  if (isOn(bound, 'ssl-passthrough')) {
    const state = guardState('no-passthrough', bound, cluster)
    const because = state === 'off' ? 'ssl-passthrough is on' : 'ssl-passthrough, if the controller enables it'
    // nginx-passthrough-unused reports a flag that is off.
    return state === 'on' ? undefined : byPassthrough(because, fieldOf(bound, 'ssl-passthrough'))
  }
  const text = setting(bound, 'backend-protocol')
  const found = byBackendProtocol(prefixOf(bound), text, text ? fieldOf(bound, 'backend-protocol') : backend.field)
  const host = setting(bound, 'upstream-vhost')
  return found && { ...found, host, howToSetHost: name => `Set ${prefixOf(bound)}upstream-vhost: ${name}` }
}
