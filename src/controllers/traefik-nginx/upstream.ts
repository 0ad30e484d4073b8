import type { BoundIngress } from '../../model/controller.js'
import type { Link, Upstream } from '../../model/hops.js'
import type { ClusterView } from '../../model/view.js'
import { byBackendProtocol, byPassthrough } from '../../toolkit/shared/backend-protocol.js'
import { fieldOf, isOn, SINCE_3_7, textOf } from './annotations.js'
import { dialectsServing } from './dialects.js'
import { PREFIX } from './names.js'

export function upstream(bound: BoundIngress, { backend }: Link, cluster: ClusterView): Upstream | undefined {
  const { ingress } = bound
  const text = (name: string): string | undefined => textOf(ingress, name, SINCE_3_7)
  if (isOn(ingress, 'canary', SINCE_3_7) || (text('permanent-redirect') ?? text('temporal-redirect'))) return undefined
  if (isOn(ingress, 'ssl-passthrough', SINCE_3_7))
    return byPassthrough('ssl-passthrough is on', fieldOf('ssl-passthrough'))
  const protocol = text('backend-protocol')
  const found = byBackendProtocol(PREFIX, protocol, protocol ? fieldOf('backend-protocol') : backend.field)
  const isRead = text('upstream-vhost') && dialectsServing([bound], cluster).every(({ isEarly }) => !isEarly)
  const sent = found && isRead ? { ...found, host: text('upstream-vhost') } : found
  // Over TLS, Traefik lets the backend choose the version of HTTP.
  return sent?.tls ? { ...sent, http2: undefined, isGrpc: false } : sent
}
