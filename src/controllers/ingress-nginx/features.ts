import type { Features, FeatureSupport } from '../../model/features.js'
import { CANARY_SETTINGS, PREFIX } from './settings.js'

function by(...names: string[]): FeatureSupport {
  return { keys: names.map(name => PREFIX + name) }
}

export const features: Features = {
  'basic-auth': { ...by('auth-secret', 'auth-type'), how: `${PREFIX}auth-secret with auth-type: basic` },
  'external-auth': by('auth-url', 'auth-signin'),
  'client-certificate': by('auth-tls-secret', 'auth-tls-verify-client', 'auth-tls-match-cn'),
  'allow-list': by('allowlist-source-range', 'whitelist-source-range', 'denylist-source-range'),
  waf: by('enable-modsecurity', 'enable-owasp-core-rules', 'modsecurity-snippet'),
  'rate-limit': by('limit-rps', 'limit-rpm', 'limit-connections'),
  'https-redirect': by('ssl-redirect', 'force-ssl-redirect'),
  redirect: by('permanent-redirect', 'temporal-redirect', 'app-root', 'from-to-www-redirect'),
  rewrite: by('rewrite-target'),
  regex: by('use-regex'),
  'body-size': by('proxy-body-size'),
  'connect-timeout': by('proxy-connect-timeout'),
  'read-timeout': by('proxy-read-timeout'),
  'send-timeout': by('proxy-send-timeout'),
  buffering: by('proxy-buffering', 'proxy-request-buffering'),
  'backend-protocol': by('backend-protocol'),
  'load-balancing': by('load-balance', 'upstream-hash-by'),
  affinity: by('affinity', 'session-cookie-name'),
  cors: by('enable-cors', 'cors-allow-origin', 'cors-allow-methods', 'cors-allow-headers'),
  canary: by('canary', 'canary-weight-total', ...CANARY_SETTINGS),
  snippet: by('configuration-snippet', 'server-snippet'),
}
