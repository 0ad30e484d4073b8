import type { BoundIngress } from '../../model/controller.js'
import type { Link, Upstream } from '../../model/hops.js'
import type { ServicePort } from '../../model/records.js'
import { quote } from '../../util/text.js'
import { decodeAnnotations } from './annotations/decode.js'
import { PREFIX } from './names.js'

const SCHEME = 'service.serversscheme'

/** Where a scheme is asked for. */
interface SchemeSetting {
  readonly name: string
  readonly owner: string
  readonly field: string
  howToSet(scheme: string): string
}

export function upstreamOf(port: ServicePort, asked: string | undefined, setting: SchemeSetting): Upstream | undefined {
  if (asked && !['http', 'https', 'h2c'].includes(asked)) return undefined
  const { name, owner, field } = setting
  const guess = port.port === 443 ? 'the port is 443' : port.name?.startsWith('https') && `its name starts with "https"`
  const tls = asked ? asked === 'https' : Boolean(guess)
  return {
    tls,
    // Over TLS, the backend chooses the version of HTTP.
    http2: tls ? undefined : asked === 'h2c',
    isGuessed: !asked,
    because: asked ? `${name} is ${quote(asked)}` : tls ? `because ${guess}` : `${owner} has no ${name}`,
    field,
    howToSpeak: wanted => setting.howToSet(wanted.tls ? 'https' : wanted.http2 ? 'h2c' : 'http'),
  }
}

export function upstream(_bound: BoundIngress, { backend, service, port }: Link): Upstream | undefined {
  if (!service || !port) return undefined
  const { settings, fatal } = decodeAnnotations(service)
  if (fatal.length > 0) return undefined
  return upstreamOf(port, settings.get(SCHEME)?.text, {
    name: SCHEME,
    owner: 'the Service',
    field: backend.field,
    howToSet: scheme => `Set ${PREFIX}${SCHEME}: ${scheme} on the Service`,
  })
}
