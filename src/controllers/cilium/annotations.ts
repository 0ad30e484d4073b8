import { AnnotationTable, type AnnotationRow } from '../../model/annotation-table.js'
import type { BoundIngress } from '../../model/controller.js'
import { alsoUnder, type Features } from '../../model/features.js'
import type { Ingress } from '../../model/records.js'
import { rowsFor } from '../../toolkit/annotations/rows.js'
import { anyText, goBool, integer, matching, oneOf, satisfying, valueOf } from '../../toolkit/annotations/values.js'

export const PREFIX = 'ingress.cilium.io/'
export const OLDER_PREFIX = 'io.cilium.ingress/'

export const balancerMode = oneOf(['shared', 'dedicated'])
export type Mode = 'shared' | 'dedicated'

declare module '../../model/installation.js' {
  interface BindingFlags {
    /** For the Ingresses that choose none. */
    readonly ciliumMode?: Mode
  }
}

export function switchValue(text: string | undefined): boolean | undefined {
  return text === 'enabled' || text === 'disabled' ? text === 'enabled' : valueOf(goBool, text)
}

const onOrOff = satisfying(text => switchValue(text) !== undefined, '"enabled" or "disabled"')
const duration = matching(
  /^[+-]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[nuµμm]s|[smh]))+)$/,
  'a duration with its unit, such as "30s" or "1m30s"',
)

const UNDER_BOTH_PREFIXES: Readonly<Record<string, AnnotationRow>> = {
  'loadbalancer-mode': { on: 'Ingress', value: balancerMode },
  'service-type': { on: 'Ingress', value: oneOf(['LoadBalancer', 'NodePort', 'ClusterIP']) },
  'tls-passthrough': { on: 'Ingress', value: onOrOff },
  ...rowsFor(['insecure-node-port', 'secure-node-port'], { on: 'Ingress', value: integer(0, 65535) }),
}

export const olderAnnotations = new AnnotationTable(OLDER_PREFIX, UNDER_BOTH_PREFIXES)
export const ciliumAnnotations = new AnnotationTable<AnnotationRow>(PREFIX, {
  ...UNDER_BOTH_PREFIXES,
  'loadbalancer-class': { on: 'Ingress', value: anyText },
  'service-external-traffic-policy': { on: 'Ingress', value: oneOf(['Cluster', 'Local']) },
  'host-listener-port': { on: 'Ingress', value: integer(0, 65535) },
  'force-https': { on: 'Ingress', value: onOrOff },
  'request-timeout': { on: 'Ingress', value: duration },
})

function underEitherPrefix({ annotations }: Ingress, name: string): string | undefined {
  return annotations.get(PREFIX + name) ?? annotations.get(OLDER_PREFIX + name)
}

export function passesTlsThrough(ingress: Ingress): boolean {
  return switchValue(underEitherPrefix(ingress, 'tls-passthrough')) === true
}

/** Undefined where the Ingress chooses none and the default cannot be seen. */
export function modeOf({ ingress, flags }: BoundIngress): Mode | undefined {
  return valueOf(balancerMode, underEitherPrefix(ingress, 'loadbalancer-mode')) ?? flags?.ciliumMode
}

const ROUTE_FILTER = { keys: [], how: 'a Gateway API HTTPRoute' }

export const features: Features = {
  'allow-list': { keys: [], how: 'a CiliumClusterwideNetworkPolicy for the ingress identity' },
  'https-redirect': { keys: [`${PREFIX}force-https`] },
  'read-timeout': { keys: [`${PREFIX}request-timeout`] },
  regex: { keys: [], how: 'an ImplementationSpecific path' },
  redirect: ROUTE_FILTER,
  rewrite: ROUTE_FILTER,
  canary: ROUTE_FILTER,
  passthrough: alsoUnder(PREFIX, 'tls-passthrough'),
  headers: { keys: [], how: 'a Gateway API HTTPRoute' },
}
