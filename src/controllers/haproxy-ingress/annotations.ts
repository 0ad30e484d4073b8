import { AnnotationTable, type AnnotationRow } from '../../model/annotation-table.js'
import type { BoundIngress } from '../../model/controller.js'
import { alsoUnder, type Features } from '../../model/features.js'
import type { Backend } from '../../model/records.js'
import type { ValueParser } from '../../model/value-parser.js'
import { rowsFor } from '../../toolkit/annotations/rows.js'
import { anyText, goBool, integer, matching, oneOf } from '../../toolkit/annotations/values.js'
import { NEUTRAL_PREFIX, settingsUnder } from '../../toolkit/shared/haproxy.js'
import { perReview } from '../../util/memo.js'

export const PREFIX = 'haproxy-ingress.github.io/'
export const STOCK_PREFIXES = [PREFIX, NEUTRAL_PREFIX]

interface Row extends AnnotationRow {
  /** What the setting holds for, if that is more than the paths of its Ingress. */
  readonly scope?: 'host' | 'backend'
}

type Place = Omit<Row, 'value'>
const HOST: Place = { on: 'Ingress', scope: 'host' }
const BACKEND: Place = { on: 'both', scope: 'backend' }
const PATH: Place = { on: 'both' }
const INGRESS: Place = { on: 'Ingress' }

function rows(place: Place, value: ValueParser<unknown>, names: string): Record<string, Row> {
  return rowsFor(names.split(/\s+/), { ...place, value })
}

const time = matching(/^\d+(?:us|ms|[smhd])$/, 'a whole number with its unit, such as "500ms", "30s" or "5m"')
const protocol = oneOf(['h1', 'h1-ssl', 'h2', 'h2-ssl', 'http', 'https', 'grpc', 'grpcs', 'fcgi', 'fcgi-ssl'], {
  anyCase: true,
})

export const haproxyAnnotations = new AnnotationTable<Row>(PREFIX, {
  ...rows(
    HOST,
    anyText,
    `acme-preferred-chain app-root auth-tls-error-page auth-tls-secret auth-tls-verify-client cert-signer
    redirect-from redirect-from-regex server-alias server-alias-regex ssl-cipher-suites ssl-ciphers ssl-options-host
    ssl-passthrough-http-port tls-alpn`,
  ),
  ...rows(
    HOST,
    goBool,
    'auth-tls-strict ssl-always-add-https ssl-always-follow-redirect ssl-passthrough var-namespace',
  ),
  ...rows(
    BACKEND,
    anyText,
    `affinity agent-check-addr agent-check-send backend-server-naming balance-algorithm blue-green-balance
    blue-green-cookie blue-green-deploy blue-green-header blue-green-mode config-backend config-backend-early
    config-backend-late dynamic-scaling fcgi-app headers health-check-addr health-check-uri limit-whitelist peers-table
    proxy-protocol request-add-headers request-del-headers request-set-headers response-add-headers response-del-headers
    response-set-headers secure-crt-secret secure-sni secure-verify-ca-secret secure-verify-hostname session-cookie-domain
    session-cookie-keywords session-cookie-name session-cookie-same-site session-cookie-strategy
    session-cookie-value-strategy source-address-intf ssl-cipher-suites-backend ssl-ciphers-backend ssl-options-backend
    use-resolver`,
  ),
  ...rows(
    BACKEND,
    goBool,
    `assign-backend-server-id auth-tls-cert-header secure-backends service-upstream session-cookie-dynamic
    session-cookie-preserve session-cookie-shared ssl-fingerprint-lower`,
  ),
  ...rows(
    BACKEND,
    integer(),
    `agent-check-port backend-server-slots-increment health-check-fall-count health-check-port
    health-check-rise-count initial-weight limit-connections limit-rps maxconn-server maxqueue-server slots-min-free
    ssl-fingerprint-sha2-bits`,
  ),
  ...rows(
    BACKEND,
    time,
    `agent-check-interval backend-check-interval health-check-interval timeout-connect timeout-http-request
    timeout-keep-alive timeout-queue timeout-server timeout-server-fin timeout-tunnel`,
  ),
  ...rows(BACKEND, protocol, 'backend-protocol'),
  ...rows(
    PATH,
    anyText,
    `allowlist-source-header allowlist-source-range auth-external-placement auth-headers-fail auth-headers-request
    auth-headers-succeed auth-method auth-realm auth-secret auth-signin auth-type auth-url cors-allow-headers
    cors-allow-methods cors-allow-origin cors-allow-origin-regex cors-expose-headers denylist-source-range http-response-*
    oauth oauth-headers oauth-uri-prefix proxy-body-size rewrite-target waf waf-mode whitelist-source-range`,
  ),
  ...rows(PATH, goBool, 'cors-allow-credentials cors-enable hsts hsts-include-subdomains hsts-preload ssl-redirect'),
  ...rows(PATH, integer(), 'cors-max-age hsts-max-age'),
  ...rows(
    INGRESS,
    anyText,
    `bind-fronting-proxy bind-http bind-http-passthrough bind-https bind-ip-addr-http config-tcp-service
    http-frontend http-header-match http-header-match-regex http-passthrough redirect-from-code redirect-to redirect-to-code
    tcp-service-log-format tcp-service-proxy-protocol use-forwarded-proto use-proxy-protocol`,
  ),
  ...rows(INGRESS, integer(1, 65535), 'tcp-service-port'),
  ...rows(INGRESS, oneOf(['begin', 'prefix', 'exact', 'regex'], { anyCase: true }), 'path-type'),
})

export const settingsOf = perReview(({ ingress, flags }: BoundIngress) => settingsUnder(ingress, STOCK_PREFIXES, flags))

export function textOf(bound: BoundIngress, name: string): string {
  return settingsOf(bound).get(name)?.text ?? ''
}

/** With one, the Ingress is no HTTP route at all. Zero: none. */
export function tcpPortOf(bound: BoundIngress): number {
  return Number(textOf(bound, 'tcp-service-port')) || 0
}

/** The controller answers for such a path itself, and never looks at its backend. */
export function isRedirected(bound: BoundIngress, backend: Backend): boolean {
  return textOf(bound, 'redirect-to') !== '' && backend !== bound.ingress.spec.defaultBackend
}

function keys(...names: readonly string[]): { keys: string[] } {
  return { keys: STOCK_PREFIXES.flatMap(prefix => names.map(name => prefix + name)) }
}

export const features: Features = {
  'basic-auth': keys('auth-secret', 'auth-realm'),
  'external-auth': keys('auth-url', 'auth-signin', 'oauth'),
  'client-certificate': keys('auth-tls-secret', 'auth-tls-verify-client'),
  'allow-list': keys('allowlist-source-range', 'whitelist-source-range', 'denylist-source-range'),
  waf: keys('waf'),
  'rate-limit': keys('limit-rps', 'limit-connections'),
  'https-redirect': keys('ssl-redirect'),
  redirect: keys('redirect-to', 'redirect-from', 'app-root'),
  rewrite: keys('rewrite-target'),
  regex: { ...keys('path-type'), how: `${PREFIX}path-type: regex, with an ImplementationSpecific path` },
  'body-size': keys('proxy-body-size'),
  'connect-timeout': keys('timeout-connect'),
  'read-timeout': keys('timeout-server'),
  'backend-protocol': keys('backend-protocol', 'secure-backends'),
  'load-balancing': keys('balance-algorithm'),
  affinity: keys('affinity', 'session-cookie-name'),
  cors: keys('cors-enable', 'cors-allow-origin', 'cors-allow-methods', 'cors-allow-headers'),
  canary: keys('blue-green-balance', 'http-header-match'),
  snippet: keys('config-backend'),
  'deny-list': alsoUnder(PREFIX, 'denylist-source-range'),
  passthrough: alsoUnder(PREFIX, 'ssl-passthrough'),
  headers: alsoUnder(PREFIX, 'headers'),
  alias: alsoUnder(PREFIX, 'server-alias'),
  'backend-tls': alsoUnder(PREFIX, 'secure-verify-ca-secret secure-crt-secret'),
}
