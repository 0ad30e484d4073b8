import type { BoundIngress } from '../../model/controller.js'
import type { Certificate, Link, Proxy, Redirect, Rewrite, Upstream } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import { keepsPath } from '../../toolkit/hops/rewrites.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { REWRITE_TARGET, TERMINATION } from './annotations.js'
import { controlsOf } from './controls.js'
import { entriesOf, tlsFor, type Entry } from './entries.js'

/** What the router does with the requests of an entry. */

type Served = Pick<Entry, 'object' | 'tls'>

export function certificateOf({ object, tls }: Served): Certificate {
  const field = 'spec.tls'
  if (!tls) return { type: 'none', because: 'it asks for no TLS', field }
  if (tls.termination === 'passthrough') return { type: 'elsewhere', because: 'the termination is passthrough', field }
  if (tls.hasInlineCertificate) return { type: 'elsewhere', because: 'spec.tls holds it', field }
  if (!tls.secret?.name) return { type: 'default', isSelfSigned: undefined, because: 'it names no certificate', field }
  const otherwise = object.kind === 'Route' ? 'the router refuses the Route' : 'OpenShift makes no Route for the host'
  const { namespace } = object
  return { type: 'secret', namespace, ...tls.secret, otherwise, needsTlsType: true, because: 'spec.tls names it' }
}

export function redirectsOf({ object, tls }: Served): Redirect[] {
  if (tls?.insecure !== 'Redirect') return []
  const because = object.kind === 'Route' ? 'insecureEdgeTerminationPolicy is Redirect' : 'the Ingress asks for TLS'
  const howToStop = 'Set insecureEdgeTerminationPolicy to Allow on the Route'
  return [{ type: 'to-https', because, field: 'spec.tls', howToStop }]
}

export function rewriteOf({ object, tls }: Served, { path, field }: Route): Rewrite | undefined {
  const target = object.annotations.get(REWRITE_TARGET)
  const prefix = path?.value ?? ''
  const howToStrip = `Set ${REWRITE_TARGET} to "/"`
  if (tls?.termination === 'passthrough') return undefined
  if (!target?.startsWith('/')) return keepsPath({ because: 'no annotation rewrites the path', field }, howToStrip)
  // HAProxy reads the path as a pattern, and the target as a format.
  if (/[^\w./~-]/.test(prefix + target)) return undefined
  return {
    because: `rewrite-target is ${quote(target)}`,
    field: annotationField(REWRITE_TARGET),
    apply: sent => target + sent.slice(prefix.length).replace(target === '/' ? /^\// : /^/, ''),
    howToStrip,
    howToKeep: `Remove ${REWRITE_TARGET}`,
  }
}

export function upstreamOf({ object, tls }: Served, { backend }: Link): Upstream {
  const termination = tls?.termination
  const setting = object.kind === 'Route' ? 'spec.tls.termination' : TERMINATION
  return {
    tls: termination === 'reencrypt' || termination === 'passthrough',
    http2: undefined,
    ...(termination === 'passthrough' && { passthrough: true }),
    because: termination ? `the termination is ${quote(termination)}` : `${setting} is not set`,
    field: backend.field,
    howToSpeak: wanted => `Set ${setting} to ${wanted.tls ? 'reencrypt' : 'edge'}`,
  }
}

function servedOn({ ingress }: BoundIngress, host: string): Served {
  return { object: ingress, tls: tlsFor(ingress, host) }
}

export const proxy: Proxy<BoundIngress> = {
  certificate: (bound, host) => (entriesOf(bound).has(host) ? certificateOf(servedOn(bound, host)) : undefined),
  redirects: (bound, { host }) => redirectsOf(servedOn(bound, host)),
  rewrite: (bound, route) => rewriteOf(servedOn(bound, route.host), route),
  controls: (bound, route, arrival, cluster) => {
    const served = servedOn(bound, route.host)
    return controlsOf(served, rewriteOf(served, route) !== undefined, arrival, cluster)
  },
  // Whether the router opens TLS to the pods rests on an annotation, which is the same for all hosts.
  upstream: (bound, link) => upstreamOf(servedOn(bound, ''), link),
}
