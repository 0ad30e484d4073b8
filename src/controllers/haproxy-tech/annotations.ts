import { AnnotationTable, type AnnotationRow } from '../../model/annotation-table.js'
import type { BoundIngress } from '../../model/controller.js'
import { alsoUnder, type Features } from '../../model/features.js'
import type { Service } from '../../model/records.js'
import { rowsFor } from '../../toolkit/annotations/rows.js'
import { anyText, goBool, integer, isGoTrue, matching, oneOf, satisfying } from '../../toolkit/annotations/values.js'
import { NEUTRAL_PREFIX, settingsUnder } from '../../toolkit/shared/haproxy.js'
import { perReview } from '../../util/memo.js'

export const PREFIX = 'haproxy.org/'
export const ENTERPRISE_PREFIX = 'haproxy.com/'
export const STOCK_PREFIXES = [PREFIX, ENTERPRISE_PREFIX, NEUTRAL_PREFIX]

const bool = satisfying(text => goBool.parse(text).ok || /^(?:on|off|enabled|disabled)$/i.test(text), goBool.expects)
const time = matching(/^[+-]?\d+(?:ms|[smhd])?$/, 'a whole number with one unit, such as "500ms", "30s" or "5m"')
const algorithm = matching(
  /^\s*(?:roundrobin|static-rr|leastconn|first|source|uri|url_param|hdr|random|rdp-cookie|hash|sticky)(?:$|[\s(])/,
  'roundrobin, static-rr, leastconn, first, source, uri, url_param NAME, hdr(NAME), random or rdp-cookie',
)

export function isOn(text: string | undefined): boolean {
  return isGoTrue(text) || /^(?:on|enabled)$/i.test(text ?? '')
}

/** The fields of each line of `path-rewrite`. */
export function rewriteLines(text: string): string[][] {
  return text
    .trim()
    .split('\n')
    .map(line => line.split(/\s+/).filter(Boolean))
}

export function isRewriteLine(fields: readonly string[]): boolean {
  return fields.length === 1 || fields.length === 2
}

const rewrites = satisfying(
  text => text.trim() === '' || rewriteLines(text).every(isRewriteLine),
  'on each line either a new path, or a regex, a space and its replacement',
)

// The first six have rules of their own, because a bad value leaves the backend open.
const ROWS: Readonly<Record<string, AnnotationRow>> = {
  ...rowsFor(
    `allow-list whitelist deny-list blacklist auth-type auth-secret auth-realm cors-allow-origin cors-allow-methods
    cors-allow-headers src-ip-header ingress.class rate-limit-size rate-limit-whitelist request-capture request-set-header
    response-set-header request-redirect set-host`.split(/\s+/),
    { on: 'Ingress', value: anyText },
  ),
  ...rowsFor(['cors-enable', 'cors-allow-credentials', 'cors-respond-to-options', 'ssl-redirect'], {
    on: 'Ingress',
    value: bool,
  }),
  ...rowsFor(['cors-max-age', 'rate-limit-period'], { on: 'Ingress', value: time }),
  ...rowsFor(
    `rate-limit-requests rate-limit-status-code request-capture-len request-redirect-code ssl-redirect-code
    ssl-redirect-port`.split(/\s+/),
    { on: 'Ingress', value: integer() },
  ),
  'path-rewrite': { on: 'Ingress', value: rewrites },
  ...rowsFor(
    `backend-config-snippet check-http cookie-persistence cookie-persistence-no-dynamic cookie-indirect cookie-nocache
    cookie-type cr-backend server-ca server-crt`.split(/\s+/),
    { on: 'both', value: anyText },
  ),
  ...rowsFor(['abortonclose', 'check', 'forwarded-for', 'server-ssl', 'ssl-passthrough', 'standalone-backend'], {
    on: 'both',
    value: bool,
  }),
  ...rowsFor(['check-interval', 'timeout-check', 'timeout-server'], { on: 'both', value: time }),
  ...rowsFor(['pod-maxconn', 'scale-server-slots', 'server-slots', 'servers-increment'], {
    on: 'both',
    value: integer(),
  }),
  'load-balance': { on: 'both', value: algorithm },
  'server-proto': { on: 'both', value: oneOf(['h1', 'h2']) },
  'send-proxy-protocol': {
    on: 'both',
    value: oneOf(['proxy', 'proxy-v1', 'proxy-v2', 'proxy-v2-ssl', 'proxy-v2-ssl-cn'], { anyCase: true }),
  },
  'route-acl': { on: 'Service', value: anyText },
}

export const techAnnotations = new AnnotationTable(PREFIX, ROWS)
export const enterpriseAnnotations = new AnnotationTable(ENTERPRISE_PREFIX, ROWS)

/** Settings that look like annotations, and are read from the ConfigMap alone. */
export const OF_CONFIG_MAP =
  /^(?:timeout-(?:client|client-fin|connect|http-request|http-keep-alive|queue|server-fin|tunnel)|client-(?:ca|crt-optional|strict-sni)|(?:global|frontend|stats)-config-snippet|http-(?:connection-mode|keep-alive|server-close)|proxy-protocol|ssl-certificate|tls-alpn|maxconn|log-format)$/

export const settingsOf = perReview(({ ingress, flags }: BoundIngress) => settingsUnder(ingress, STOCK_PREFIXES, flags))

/** The condition under which a Service gets its routes' requests. Releases before 3.2 read it under any prefix. */
export function routeAclOf(service: Service | undefined): string | undefined {
  return (
    (service && settingsUnder(service, STOCK_PREFIXES, { annotationPrefixes: 'any' }).get('route-acl')?.text) ||
    undefined
  )
}

/** Unlike the other switches, it takes only this spelling. */
export function passesTlsThrough(bound: BoundIngress): boolean {
  return settingsOf(bound).get('ssl-passthrough')?.text === 'true'
}

function keys(...names: readonly string[]): string[] {
  return STOCK_PREFIXES.flatMap(prefix => names.map(name => prefix + name))
}

export const features: Features = {
  'basic-auth': {
    keys: keys('auth-type', 'auth-secret', 'auth-realm'),
    how: `${PREFIX}auth-type: basic-auth, with auth-secret`,
  },
  'client-certificate': { keys: [], how: "client-ca in the controller's ConfigMap" },
  'allow-list': { keys: keys('allow-list', 'whitelist', 'deny-list', 'blacklist') },
  'rate-limit': { keys: keys('rate-limit-requests', 'rate-limit-period') },
  'https-redirect': { keys: keys('ssl-redirect', 'ssl-redirect-code', 'ssl-redirect-port') },
  redirect: { keys: keys('request-redirect', 'request-redirect-code') },
  rewrite: { keys: keys('path-rewrite') },
  'read-timeout': { keys: keys('timeout-server') },
  'connect-timeout': { keys: [], how: "timeout-connect in the controller's ConfigMap" },
  'backend-protocol': { keys: keys('server-ssl', 'server-proto'), how: `${PREFIX}server-ssl or server-proto` },
  'load-balancing': { keys: keys('load-balance') },
  affinity: { keys: keys('cookie-persistence') },
  cors: { keys: keys('cors-enable', 'cors-allow-origin', 'cors-allow-methods', 'cors-allow-headers') },
  canary: { keys: [], how: `${PREFIX}route-acl on the canary's Service` },
  snippet: { keys: keys('backend-config-snippet') },
  'deny-list': alsoUnder(PREFIX, 'deny-list blacklist'),
  passthrough: alsoUnder(PREFIX, 'ssl-passthrough'),
  headers: alsoUnder(PREFIX, 'request-set-header response-set-header set-host'),
  'backend-tls': alsoUnder(PREFIX, 'server-ca server-crt'),
}
