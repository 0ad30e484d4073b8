import type { BoundIngress } from '../../model/controller.js'
import type { Link, Upstream } from '../../model/hops.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { quote } from '../../util/text.js'
import { PREFIX } from './annotations.js'

const STEM = 'upstream-protocol.'
const BY_APP_PROTOCOL = new Map([
  ['kubernetes.io/h2c', 'h2c'],
  ['https', 'tls'],
])

function protocolFor({ tls, http2 }: Parameters<Upstream['howToSpeak']>[0]): string | undefined {
  if (http2) return tls ? 'h2' : 'h2c'
  return tls ? 'tls' : undefined
}

export function upstream(_bound: BoundIngress, link: Link): Upstream | undefined {
  return upstreamByService(link)
}

export function upstreamByService({ backend, service, port }: Link): Upstream | undefined {
  if (!service || !port) return undefined
  const listing = (entry: string | undefined): string | undefined =>
    ['tls', 'h2c', 'h2'].find(name =>
      splitList(service.annotations.get(PREFIX + STEM + name) ?? '').includes(entry ?? ''),
    )
  const { appProtocol } = port
  const annotated = listing(port.name) ?? listing(String(port.port))
  // Any appProtocol hides the annotations, but older releases do not read it.
  if (appProtocol && annotated && annotated !== BY_APP_PROTOCOL.get(appProtocol)) return undefined
  const protocol = appProtocol ? BY_APP_PROTOCOL.get(appProtocol) : annotated
  const byAnnotation = annotated ? `${STEM}${annotated} lists it` : 'no upstream-protocol annotation lists it'
  return {
    tls: protocol === 'tls' || protocol === 'h2',
    http2: protocol === 'h2' || protocol === 'h2c',
    because: appProtocol ? `for appProtocol ${quote(appProtocol)}` : byAnnotation,
    field: backend.field,
    howToSpeak: wanted => {
      const name = protocolFor(wanted)
      const step = name
        ? `List ${port.port} in ${PREFIX}${STEM}${name} on the Service`
        : 'Take the port out of the upstream-protocol annotations'
      return appProtocol ? `${step}, and remove its appProtocol` : step
    },
  }
}
