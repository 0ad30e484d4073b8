import { AnnotationTable, type AnnotationRow } from '../../model/annotation-table.js'
import type { Features, FeatureSupport } from '../../model/features.js'
import type { Ingress } from '../../model/records.js'
import { rowsFor } from '../../toolkit/annotations/rows.js'
import { anyText, integer, matching, oneOf } from '../../toolkit/annotations/values.js'

export const PREFIX = 'projectcontour.io/'
export const OWN_CLASS = `${PREFIX}ingress.class`
export const ALLOW_HTTP = 'kubernetes.io/ingress.allow-http'
export const FORCE_REDIRECT = 'ingress.kubernetes.io/force-ssl-redirect'

const timeout = matching(
  /^(?:infinit[ye]|[+-]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[nuµμm]s|[smh]))+))$/,
  'a duration with its unit, such as "30s" or "1m30s", or "infinity"',
)

export const contourAnnotations = new AnnotationTable<AnnotationRow>(PREFIX, {
  ...rowsFor(['ingress.class', 'retry-on', 'websocket-routes', 'tls-cert-namespace'], {
    on: 'Ingress',
    value: anyText,
  }),
  'num-retries': { on: 'Ingress', value: integer(-1) },
  ...rowsFor(['per-try-timeout', 'response-timeout', 'request-timeout'], { on: 'Ingress', value: timeout }),
  ...rowsFor(['tls-minimum-protocol-version', 'tls-maximum-protocol-version'], {
    on: 'Ingress',
    value: oneOf(['1.2', '1.3']),
  }),
  ...rowsFor(['max-connections', 'max-pending-requests', 'max-requests', 'max-retries', 'per-host-max-connections'], {
    on: 'Service',
    value: integer(0, 2 ** 32 - 1),
  }),
  ...rowsFor(['upstream-protocol.h2', 'upstream-protocol.h2c', 'upstream-protocol.tls'], {
    on: 'Service',
    value: anyText,
  }),
})

export function redirectsToHttps({ annotations }: Ingress): boolean {
  return annotations.get(FORCE_REDIRECT) === 'true'
}

/** A redirect needs the plain listener, so it overrides `allow-http`. */
export function onHttpListener(ingress: Ingress): boolean {
  return redirectsToHttps(ingress) || ingress.annotations.get(ALLOW_HTTP) !== 'false'
}

function proxyField(field: string): FeatureSupport {
  return { keys: [], how: `an HTTPProxy with ${field}` }
}

export const features: Features = {
  'basic-auth': proxyField('virtualhost.authorization'),
  'external-auth': proxyField('virtualhost.authorization'),
  'client-certificate': proxyField('tls.clientValidation'),
  'allow-list': proxyField('ipAllowPolicy'),
  'rate-limit': proxyField('rateLimitPolicy'),
  redirect: proxyField('requestRedirectPolicy'),
  rewrite: proxyField('pathRewritePolicy'),
  'load-balancing': proxyField('loadBalancerPolicy'),
  affinity: proxyField('the Cookie loadBalancerPolicy'),
  cors: proxyField('corsPolicy'),
  canary: proxyField('weighted services'),
  'deny-list': proxyField('ipDenyPolicy'),
  'token-auth': proxyField('jwtProviders'),
  headers: proxyField('requestHeadersPolicy or responseHeadersPolicy'),
  conditions: proxyField('conditions'),
  passthrough: proxyField('tls.passthrough'),
  'backend-tls': proxyField("a service's validation"),
  retries: { keys: [], also: [`${PREFIX}retry-on`, `${PREFIX}num-retries`, `${PREFIX}per-try-timeout`] },
  'https-redirect': { keys: [FORCE_REDIRECT] },
  regex: { keys: [], how: 'an ImplementationSpecific path' },
  'read-timeout': { keys: [`${PREFIX}response-timeout`, `${PREFIX}request-timeout`] },
  'backend-protocol': { keys: [], how: `${PREFIX}upstream-protocol.tls, .h2 or .h2c on the backend Service` },
}
