import { AnnotationTable, type AnnotationRow } from '../../../model/annotation-table.js'
import type { ValueParser } from '../../../model/value-parser.js'
import { rowsFor } from '../../../toolkit/annotations/rows.js'
import { anyText, goBool, inSeconds, integer, matching } from '../../../toolkit/annotations/values.js'
import { PREFIX } from '../settings.js'
import {
  absoluteUrl,
  BASIC,
  cacheDurations,
  characters,
  choice,
  commaList,
  commonName,
  corsOrigins,
  objectName,
  qualifiedName,
  REGEX_MARKS,
  rewriteTarget,
  size,
  sourceRanges,
  spaceless,
  wholeNumber,
  words,
} from './grammars.js'

/** What a bad value leads to: the default, no Ingress, 503 on its paths, or no external authentication. */
export type Effect = 'ignored' | 'refused' | 'unavailable' | 'unauthenticated'

export interface Check {
  readonly value: ValueParser<unknown>
  readonly effect: Effect
  /** It only limits the characters. Without annotation validation, as before 1.12, such a value works. */
  readonly onlyCharacters?: true
}

export interface NginxRow extends AnnotationRow, Check {
  /** A check that the parser makes itself, with or without annotation validation. */
  readonly parsed?: Check
  /** It is read only beside this annotation, or only without that one. */
  readonly needs?: string
  readonly unless?: string
  /** The first release that reads it. */
  readonly since?: string
  /** Bad values that pass the looser check of earlier releases. */
  readonly tolerated?: RegExp
  /** An empty value fails too. Elsewhere it counts as absent. */
  readonly required?: true
}

function row(value: ValueParser<unknown>, effect: Effect = 'ignored', more: Partial<NginxRow> = {}): NginxRow {
  return { on: 'Ingress', value, effect, ...more }
}

function text(value: ValueParser<unknown>, effect: Effect = 'ignored', more: Partial<NginxRow> = {}): NginxRow {
  return row(value, effect, { onlyCharacters: true, ...more })
}

function parsedAs(value: ValueParser<unknown>, effect: Effect = 'unavailable'): Partial<NginxRow> {
  return { parsed: { value, effect } }
}

function each(names: string, shared: NginxRow): Record<string, NginxRow> {
  return rowsFor(names.trim().split(/\s+/), shared)
}

function beside(needs: string, rows: Record<string, NginxRow>): Record<string, NginxRow> {
  return Object.fromEntries(Object.entries(rows).map(([name, own]) => [name, { ...own, needs }]))
}

const basic = characters(`${BASIC} `)
const url = characters(`${BASIC},?&=`)
const urlWithVariables = characters(`${BASIC},?&=$ `)
const variables = characters('-_${} ')
const serverName: ValueParser<string> = {
  ...characters(REGEX_MARKS),
  parse: name => characters(REGEX_MARKS).parse(name.trim()),
}
const onOff = choice(['on', 'off'])
const headerNames = commaList(/^[\w-]+$/, 'header names')
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE']
const ranges = { ...parsedAs(sourceRanges), identifier: true } as const

export const SNIPPETS = [
  'configuration-snippet',
  'server-snippet',
  'auth-snippet',
  'modsecurity-snippet',
  'stream-snippet',
]

export const nginxRows: Readonly<Record<string, NginxRow>> = {
  ...rowsFor(SNIPPETS, row(anyText)),
  ...each(
    `canary use-regex ssl-redirect force-ssl-redirect preserve-trailing-slash use-port-in-redirects service-upstream
    enable-cors cors-allow-credentials enable-access-log enable-rewrite-log enable-global-auth enable-modsecurity
    enable-owasp-core-rules enable-opentelemetry opentelemetry-trust-incoming-span disable-proxy-intercept-errors
    ssl-prefer-server-ciphers session-cookie-secure session-cookie-change-on-failure
    session-cookie-conditional-samesite-none`,
    row(goBool),
  ),
  ...each('ssl-passthrough from-to-www-redirect http2-push-preload upstream-hash-by-subset', row(goBool, 'refused')),
  'relative-redirects': row(goBool, 'refused', { since: '1.13' }),
  ...each(
    `proxy-connect-timeout proxy-send-timeout proxy-read-timeout proxy-next-upstream-timeout cors-max-age
    session-cookie-expires session-cookie-max-age`,
    row(inSeconds(wholeNumber)),
  ),
  ...each(
    `proxy-next-upstream-tries proxy-buffers-number canary-weight canary-weight-total limit-rate limit-rate-after
    limit-burst-multiplier`,
    row(wholeNumber),
  ),
  ...each('limit-rps limit-rpm limit-connections upstream-hash-by-subset-size', row(wholeNumber, 'refused')),
  ...each('proxy-body-size proxy-buffer-size proxy-busy-buffers-size proxy-max-temp-file-size', row(size)),
  'client-body-buffer-size': row(size, 'refused'),
  ...each('proxy-buffering proxy-request-buffering mirror-request-body', row(onOff)),

  'allowlist-source-range': row(anyText, 'ignored', { ...ranges, required: true, since: '1.9.1' }),
  'denylist-source-range': row(anyText, 'ignored', { ...ranges, required: true, since: '1.6' }),
  'whitelist-source-range': row(anyText, 'ignored', { ...ranges, unless: 'allowlist-source-range' }),
  'limit-allowlist': row(sourceRanges, 'refused'),
  'limit-whitelist': row(sourceRanges, 'refused', { unless: 'limit-allowlist' }),

  'backend-protocol': row(choice(['HTTP', 'HTTPS', 'GRPC', 'GRPCS', 'AUTO_HTTP', 'FCGI'], true)),
  affinity: row(choice(['cookie'])),
  'affinity-mode': row(choice(['balanced', 'persistent'])),
  'affinity-canary-behavior': row(choice(['sticky', 'legacy'])),
  'session-cookie-samesite': row(choice(['None', 'Lax', 'Strict'], true)),
  satisfy: row(choice(['any', 'all'])),
  'proxy-http-version': row(choice(['1.0', '1.1'])),
  'load-balance': row(
    choice(['round_robin', 'ewma', 'chash', 'chashsubset', 'sticky_balanced', 'sticky_persistent']),
    'refused',
  ),
  'connection-proxy-header': row(spaceless(choice(['close', 'keep-alive'])), 'refused'),
  'proxy-next-upstream': text(
    words(
      'error',
      'timeout',
      'invalid_header',
      'non_idempotent',
      'off',
      ...[403, 404, 429, 500, 502, 503, 504].map(code => `http_${code}`),
    ),
  ),

  ...each(
    'canary-by-header canary-by-header-value canary-by-cookie session-cookie-name session-cookie-domain custom-headers',
    text(basic),
  ),
  'proxy-cookie-domain': text(matching(/^(?:off|[\w.~/:-]+\s+[\w.~/:-]+)$/, '"off", or a domain and its replacement')),
  'fastcgi-params-configmap': row(basic, 'refused'),
  'fastcgi-index': text(characters('-._ '), 'refused'),
  ...each('rewrite-target app-root', text(rewriteTarget)),
  'x-forwarded-prefix': text(spaceless(rewriteTarget), 'refused'),
  ...each('proxy-redirect-from proxy-redirect-to proxy-cookie-path session-cookie-path', text(spaceless(url))),
  'temporal-redirect': text(url, 'refused', parsedAs(matching(/^\s*http[a-z]*:/i, 'an http or https URL'), 'ignored')),
  'temporal-redirect-code': row(wholeNumber, 'refused', {
    needs: 'temporal-redirect',
    since: '1.12',
    ...parsedAs(integer(300, 307), 'ignored'),
  }),
  'permanent-redirect': text(url, 'refused', { unless: 'temporal-redirect' }),
  'permanent-redirect-code': row(wholeNumber, 'refused', {
    unless: 'temporal-redirect',
    ...parsedAs(integer(300, 308), 'ignored'),
  }),
  ...each('canary-by-header-pattern mirror-target mirror-host', text(serverName)),
  'upstream-vhost': text(serverName, 'refused'),
  'server-alias': text(commaList(/^[\w.~/:^$[\](){}*+?|&=\\-]*$/, 'host names'), 'refused'),
  'modsecurity-transaction-id': text(variables),
  'upstream-hash-by': text(variables, 'refused'),
  'cors-allow-origin': row(corsOrigins),
  'cors-allow-methods': row(commaList(/^[A-Za-z ]+$/, 'HTTP methods')),
  'cors-allow-headers': row(characters('-_, ')),
  'cors-expose-headers': row(commaList(/^[\w* -]+$/, 'header names')),
  'custom-http-errors': row(
    spaceless(matching(/^(?:[45,]\d\d,?)*$/, 'status codes from 400 to 599, separated by commas')),
    'refused',
  ),
  'ssl-ciphers': text(characters('!:+-_@= '), 'refused'),
  'default-backend': row(
    matching(/^[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?$/, 'the bare name of a Service in this namespace'),
    'refused',
  ),
  'opentelemetry-operation-name': text(characters('-_ '), 'refused', { needs: 'enable-opentelemetry' }),

  // The controller looks for either word anywhere in the value.
  'auth-type': row(anyText, 'ignored', parsedAs(matching(/basic|digest/, 'basic or digest'), 'refused')),
  ...beside('auth-type', {
    'auth-secret': row(anyText, 'ignored', parsedAs(objectName)),
    'auth-secret-type': row(anyText, 'ignored', parsedAs(choice(['auth-file', 'auth-map']), 'refused')),
    'auth-realm': text(basic, 'refused'),
  }),

  'auth-url': text(urlWithVariables, 'refused', parsedAs(absoluteUrl)),
  ...beside('auth-url', {
    'auth-method': row(spaceless(choice(METHODS)), 'unavailable', { tolerated: new RegExp(METHODS.join('|')) }),
    'auth-signin': text(urlWithVariables),
    'auth-signin-redirect-param': text(spaceless(url)),
    'auth-cache-key': text(variables),
    'auth-cache-duration': text(characters(`${BASIC}, `), 'unauthenticated', parsedAs(cacheDurations)),
    'auth-response-headers': row(anyText, 'ignored', parsedAs(headerNames)),
    'auth-proxy-set-headers': text(basic),
    'auth-request-redirect': text(spaceless(url), 'unauthenticated'),
    'auth-always-set-cookie': row(goBool, 'unauthenticated'),
    'auth-keepalive-share-vars': row(goBool),
    ...each('auth-keepalive auth-keepalive-requests auth-keepalive-timeout', row(wholeNumber)),
  }),

  ...each('auth-tls-secret proxy-ssl-secret', row(basic, 'refused', parsedAs(qualifiedName))),
  ...beside('auth-tls-secret', {
    'auth-tls-verify-client': row(choice(['on', 'off', 'optional', 'optional_no_ca'])),
    'auth-tls-verify-depth': row(wholeNumber),
    'auth-tls-pass-certificate-to-upstream': row(goBool, 'refused'),
    'auth-tls-match-cn': row(commonName, 'refused'),
    'auth-tls-error-page': text(characters('-._/:@ '), 'refused'),
  }),
  ...beside('proxy-ssl-secret', {
    ...each('proxy-ssl-verify proxy-ssl-server-name', row(onOff)),
    'proxy-ssl-verify-depth': row(wholeNumber),
    'proxy-ssl-protocols': text(words('TLSv1.2', 'TLSv1.3')),
    'proxy-ssl-ciphers': text(characters('+:_-! ')),
    'proxy-ssl-name': text(serverName),
  }),
}

export const nginxAnnotations = new AnnotationTable(PREFIX, nginxRows, { expandsVariables: true })
