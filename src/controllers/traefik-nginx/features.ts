import { alsoUnder, type Features, type FeatureSupport } from '../../model/features.js'
import { PREFIX } from './names.js'

function by(...names: string[]): FeatureSupport {
  return { keys: names.map(name => PREFIX + name) }
}

/** The part of ingress-nginx's features that the provider has in 3.7. */
export const features: Features = {
  'basic-auth': { ...by('auth-secret'), how: `${PREFIX}auth-secret with auth-type: basic` },
  'external-auth': by('auth-url'),
  'client-certificate': by('auth-tls-secret'),
  'allow-list': by('allowlist-source-range', 'whitelist-source-range'),
  'rate-limit': by('limit-rps', 'limit-rpm'),
  'https-redirect': by('ssl-redirect', 'force-ssl-redirect'),
  redirect: by('permanent-redirect', 'temporal-redirect'),
  rewrite: by('rewrite-target'),
  regex: by('use-regex'),
  'body-size': by('proxy-body-size'),
  'connect-timeout': by('proxy-connect-timeout'),
  'read-timeout': by('proxy-read-timeout'),
  'send-timeout': by('proxy-send-timeout'),
  buffering: by('proxy-buffering', 'proxy-request-buffering'),
  'backend-protocol': by('backend-protocol'),
  'load-balancing': by('upstream-hash-by'),
  affinity: by('affinity'),
  cors: by('enable-cors'),
  canary: by('canary'),
  alias: alsoUnder(PREFIX, 'server-alias'),
  passthrough: alsoUnder(PREFIX, 'ssl-passthrough'),
  'backend-tls': alsoUnder(PREFIX, 'proxy-ssl-secret'),
  'error-pages': alsoUnder(PREFIX, 'custom-http-errors'),
  headers: alsoUnder(PREFIX, 'custom-headers'),
  retries: alsoUnder(PREFIX, 'proxy-next-upstream'),
}
