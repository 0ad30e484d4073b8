import type { BoundIngress, TlsSupport } from '../../model/controller.js'
import type { ClusterView } from '../../model/view.js'
import { listensOn, setupsServing, type Setup } from './installation/setup.js'
import { PREFIX } from './names.js'
import { configOf, type Listening } from './routing/routers.js'

/** `spec.tls` only loads certificates. The router's annotations or its entry points switch TLS on. */
export function tls(bound: BoundIngress, cluster: ClusterView): TlsSupport | undefined {
  return tlsOn(configOf(bound.ingress), setupsServing([bound], cluster))
}

export function tlsOn(config: Listening, setups: readonly Setup[]): TlsSupport | undefined {
  if (config.tls) return 'served'
  const declared = setups.map(({ entryPoints }) => entryPoints)
  if (declared.includes(undefined)) return undefined
  const serving = declared
    .flatMap(points => points ?? [])
    .filter(point => listensOn(config.entryPoints, point) && !point.redirect?.outranksAll)
  if (serving.length === 0) return undefined
  if (serving.every(point => point.tls)) return 'served'
  if (serving.some(point => point.tls)) return undefined
  return { instead: `Put it on an entry point with TLS as well, in ${PREFIX}router.entrypoints` }
}
