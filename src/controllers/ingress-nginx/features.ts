import { alsoUnder, type Features, type FeatureSupport } from '../../model/features.js'
import { CANARY_SETTINGS, PREFIX } from './settings.js'

function by(...names: string[]): FeatureSupport {
  return { keys: names.map(name => PREFIX + name) }
}

export const features: Features = {
  'basic-auth': {
    ...alsoUnder(PREFIX, 'auth-realm auth-secret-type'),
    ...by('auth-secret', 'auth-type'),
    how: `${PREFIX}auth-secret with auth-type: basic`,
  },
  'external-auth': {
    ...alsoUnder(
      PREFIX,
      'auth-method auth-signin-* auth-cache-* auth-re*-* auth-proxy-* auth-keepalive* auth-always-*',
    ),
    ...by('auth-url', 'auth-signin'),
  },
  'client-certificate': {
    ...alsoUnder(PREFIX, 'auth-tls-*'),
    ...by('auth-tls-secret', 'auth-tls-verify-client', 'auth-tls-match-cn'),
  },
  'allow-list': by('allowlist-source-range', 'whitelist-source-range', 'denylist-source-range'),
  waf: {
    ...alsoUnder(PREFIX, 'modsecurity-transaction-id'),
    ...by('enable-modsecurity', 'enable-owasp-core-rules', 'modsecurity-snippet'),
  },
  'rate-limit': { ...alsoUnder(PREFIX, 'limit-*'), ...by('limit-rps', 'limit-rpm', 'limit-connections') },
  'https-redirect': {
    ...alsoUnder(PREFIX, 'preserve-trailing-slash use-port-in-redirects'),
    ...by('ssl-redirect', 'force-ssl-redirect'),
  },
  redirect: {
    ...alsoUnder(PREFIX, '*-redirect-code'),
    ...by('permanent-redirect', 'temporal-redirect', 'app-root', 'from-to-www-redirect'),
  },
  rewrite: { ...alsoUnder(PREFIX, 'x-forwarded-prefix'), ...by('rewrite-target') },
  regex: by('use-regex'),
  'body-size': by('proxy-body-size'),
  'connect-timeout': by('proxy-connect-timeout'),
  'read-timeout': by('proxy-read-timeout'),
  'send-timeout': by('proxy-send-timeout'),
  buffering: by('proxy-buffering', 'proxy-request-buffering'),
  'buffer-size': alsoUnder(PREFIX, 'proxy-buffer-size *-buffer-size proxy-*buffers-* proxy-max-temp-file-size'),
  'backend-protocol': by('backend-protocol'),
  'load-balancing': {
    ...alsoUnder(PREFIX, 'upstream-hash-by-* service-upstream'),
    ...by('load-balance', 'upstream-hash-by'),
  },
  affinity: { ...alsoUnder(PREFIX, 'affinity-* session-cookie-*'), ...by('affinity', 'session-cookie-name') },
  cors: {
    ...alsoUnder(PREFIX, 'cors-*'),
    ...by('enable-cors', 'cors-allow-origin', 'cors-allow-methods', 'cors-allow-headers'),
  },
  canary: by('canary', 'canary-weight-total', ...CANARY_SETTINGS),
  snippet: { ...alsoUnder(PREFIX, 'auth-snippet stream-snippet'), ...by('configuration-snippet', 'server-snippet') },
  'deny-list': alsoUnder(PREFIX, 'denylist-source-range'),
  headers: {
    ...alsoUnder(PREFIX, 'custom-headers upstream-vhost connection-proxy-header'),
    how: `${PREFIX}custom-headers or upstream-vhost`,
  },
  alias: alsoUnder(PREFIX, 'server-alias'),
  passthrough: alsoUnder(PREFIX, 'ssl-passthrough'),
  'backend-tls': alsoUnder(PREFIX, 'proxy-ssl-secret proxy-ssl-*'),
  'error-pages': alsoUnder(PREFIX, 'custom-http-errors default-backend'),
  retries: alsoUnder(PREFIX, 'proxy-next-upstream proxy-next-upstream-*'),
  mirror: alsoUnder(PREFIX, 'mirror-target mirror-*'),
}
