import { AnnotationTable, type Annotation, type AnnotationRow } from '../../../model/annotation-table.js'
import type { Metadata } from '../../../model/resource.js'
import type { ValueParser } from '../../../model/value-parser.js'
import { rowsFor } from '../../../toolkit/annotations/rows.js'
import { anyText, goBool, oneOf } from '../../../toolkit/annotations/values.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { perReview } from '../../../util/memo.js'
import * as grammar from './grammars.js'

export const PREFIX = 'nginx.org/'
export const PLUS_PREFIX = 'nginx.com/'

export interface F5Row extends AnnotationRow {
  /** A bad value is logged and dropped. Any other bad value rejects the Ingress. */
  readonly lenient?: true
  /** The first release that refuses a bad value. Older ones lack the name, or take more values. */
  readonly since?: string | ((text: string) => string)
  readonly ignoredOn?: 'master' | 'minion'
  /** The annotation that must be set beside it. */
  readonly needs?: string
  /** Reads the names in it that must be backends of the Ingress. */
  readonly services?: ValueParser<string[]>
}

function row(value: ValueParser<unknown>, columns: Partial<F5Row> = {}): F5Row {
  return { value, on: 'Ingress', ...columns }
}

const lenient = { lenient: true } as const
const hostWide = { ignoredOn: 'minion' } as const
const perBackend = { ignoredOn: 'master' } as const

const localPathSince = (text: string): string => (/\\|\/\.\.$/.test(text) ? '5.5' : '5.4')
const headersSince = (text: string): string => (/["\\\r\n]/.test(text) ? '5.5' : '3.6')

const NGINX_VALUES = { expandsVariables: true } as const

export const f5Annotations = new AnnotationTable<F5Row>(
  PREFIX,
  {
    'mergeable-ingress-type': row(grammar.mergeableType),
    'path-regex': row(grammar.pathRegex, { since: '3.3' }),
    policies: row(grammar.policies, { since: '5.4' }),
    'location-snippets': row(anyText),
    'server-snippets': row(anyText, hostWide),

    ...rowsFor(['redirect-to-https', 'hsts'], row(goBool, hostWide)),
    'ssl-redirect': row(goBool, { ...hostWide, since: '5.4' }),
    'http-redirect-code': row(grammar.redirectCode, { ...hostWide, since: '5.4' }),
    'hsts-max-age': row(grammar.whole, { ...hostWide, needs: 'hsts' }),
    'hsts-include-subdomains': row(goBool, { ...hostWide, needs: 'hsts' }),
    'hsts-behind-proxy': row(goBool, { needs: 'hsts' }),
    'ssl-ciphers': row(anyText, hostWide),
    'ssl-prefer-server-ciphers': row(goBool, { ...hostWide, ...lenient }),
    'server-tokens': row(grammar.plainText, hostWide),
    ...rowsFor(['listen-ports', 'listen-ports-ssl'], row(grammar.ports, hostWide)),
    'app-root': row(grammar.appRoot, { ...hostWide, since: localPathSince }),
    'basic-auth-secret': row(grammar.secretName),
    'basic-auth-realm': row(grammar.plainText, { needs: 'basic-auth-secret' }),

    ...rowsFor(
      ['proxy-connect-timeout', 'proxy-read-timeout', 'proxy-send-timeout', 'fail-timeout'],
      row(grammar.time),
    ),
    'client-max-body-size': row(grammar.offset),
    'client-body-buffer-size': row(grammar.size, { since: '5.3' }),
    'proxy-buffering': row(goBool),
    'proxy-buffers': row(grammar.buffers),
    'proxy-busy-buffers-size': row(grammar.sizeOrNothing, { since: '5.2' }),
    ...rowsFor(['proxy-buffer-size', 'proxy-max-temp-file-size', 'upstream-zone-size'], row(grammar.size)),

    ...rowsFor(['proxy-hide-headers', 'proxy-pass-headers'], row(grammar.headerNames, hostWide)),
    'proxy-set-headers': row(grammar.requestHeaders, { since: headersSince }),
    'add-header': row(grammar.responseHeaders, { since: '5.5' }),
    'add-header-inherit': row(grammar.headerInheritance, { since: '5.5' }),
    'custom-http-errors': row(grammar.errorCodes, { since: '5.6' }),
    'proxy-redirect-from': row(grammar.redirectFrom, { since: '5.5' }),
    'proxy-redirect-to': row(grammar.redirectTo, { since: '5.5', needs: 'proxy-redirect-from' }),
    'rewrite-target': row(grammar.rewriteTarget, { since: localPathSince }),

    'lb-method': row(grammar.balancingMethod),
    keepalive: row(grammar.whole),
    ...rowsFor(['max-fails', 'max-conns'], row(grammar.count)),
    'proxy-next-upstream': row(grammar.retryCases, { since: '5.4' }),
    'proxy-next-upstream-timeout': row(grammar.time, { since: '5.4' }),
    'proxy-next-upstream-tries': row(grammar.count, { since: '5.4' }),
    'use-cluster-ip': row(goBool, { ...perBackend, since: '3.5' }),
    'sticky-cookie-services': row(grammar.stickyServices, { ...perBackend, since: '5.4' }),
    rewrites: row(grammar.rewrites, { ...perBackend, services: grammar.rewrites }),
    ...rowsFor(
      ['websocket-services', 'ssl-services', 'grpc-services'],
      row(grammar.serviceList, { ...perBackend, services: grammar.serviceList }),
    ),

    'limit-req-key': row(grammar.variables, { since: '5.5' }),
    'limit-req-rate': row(grammar.rate, lenient),
    'limit-req-zone-size': row(grammar.size, lenient),
    'limit-req-log-level': row(oneOf(['info', 'notice', 'warn', 'error']), lenient),
    ...rowsFor(['limit-req-delay', 'limit-req-burst', 'limit-req-reject-code'], row(grammar.whole, lenient)),
    ...rowsFor(['limit-req-no-delay', 'limit-req-dry-run', 'limit-req-scale'], row(goBool, lenient)),
  },
  NGINX_VALUES,
)

/** Only NGINX Plus takes these. Their values are not judged. */
export const plusAnnotations = new AnnotationTable<F5Row>(
  PLUS_PREFIX,
  {
    ...rowsFor(
      ['health-checks', 'health-checks-mandatory', 'health-checks-mandatory-queue', 'sticky-cookie-services'],
      row(anyText, perBackend),
    ),
    ...rowsFor(['slow-start', 'jwt-key', 'jwt-realm', 'jwt-token', 'jwt-login-url', 'policies'], row(anyText)),
  },
  NGINX_VALUES,
)

// Other controllers share this prefix, so F5 has no say about its other names.
const sharedAnnotations = new AnnotationTable<F5Row>('ingress.kubernetes.io/', {
  'ssl-redirect': row(goBool, hostWide),
})

export const OLD_SSL_REDIRECT = `${sharedAnnotations.prefix}ssl-redirect`

/** The keys that `annotationsOf` may return. */
export const OWN_KEYS = keysUnder(PREFIX, PLUS_PREFIX, OLD_SSL_REDIRECT)

export const annotationsOf = perReview((object: Metadata): readonly Annotation<F5Row>[] => [
  ...f5Annotations.read(object),
  ...plusAnnotations.read(object),
  ...sharedAnnotations.read(object).filter(({ row }) => row),
])

export function setting({ annotations }: Metadata, name: string): string | undefined {
  return annotations.get(PREFIX + name)
}

export const MERGEABLE = `${PREFIX}mergeable-ingress-type`

export function roleOf({ annotations }: Metadata): 'master' | 'minion' | undefined {
  const role = annotations.get(MERGEABLE)
  return role === 'master' || role === 'minion' ? role : undefined
}
