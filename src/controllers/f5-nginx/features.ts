import { alsoUnder, type Features } from '../../model/features.js'
import { OLD_SSL_REDIRECT, PLUS_PREFIX, PREFIX } from './annotations/table.js'

function keys(...names: string[]): string[] {
  return names.map(name => PREFIX + name)
}

function policy(type: string): { keys: string[]; how: string } {
  return { keys: keys('policies'), how: `an ${type} Policy, named in ${PREFIX}policies` }
}

export const features: Features = {
  'basic-auth': { keys: keys('basic-auth-secret', 'basic-auth-realm') },
  'allow-list': policy('accessControl'),
  'external-auth': policy('externalAuth'),
  'client-certificate': policy('ingressMTLS'),
  cors: { keys: keys('policies'), how: `a cors Policy, named in ${PREFIX}policies` },
  waf: { keys: ['appprotect.f5.com/app-protect-enable', `${PLUS_PREFIX}policies`] },
  'rate-limit': { ...alsoUnder(PREFIX, 'limit-req-*'), keys: keys('limit-req-rate', 'limit-req-burst') },
  'https-redirect': { keys: [...keys('ssl-redirect', 'redirect-to-https'), OLD_SSL_REDIRECT] },
  rewrite: { keys: keys('rewrite-target', 'rewrites') },
  regex: { keys: keys('path-regex') },
  'body-size': { keys: keys('client-max-body-size') },
  'connect-timeout': { keys: keys('proxy-connect-timeout') },
  'read-timeout': { keys: keys('proxy-read-timeout') },
  'send-timeout': { keys: keys('proxy-send-timeout') },
  buffering: { keys: keys('proxy-buffering') },
  'buffer-size': alsoUnder(PREFIX, 'proxy-buffer-size *-buffer-size proxy-*buffers* proxy-max-temp-file-size'),
  'backend-protocol': {
    keys: keys('ssl-services', 'grpc-services'),
    how: `${PREFIX}ssl-services or ${PREFIX}grpc-services`,
  },
  'load-balancing': {
    ...alsoUnder(PREFIX, 'keepalive max-conns max-fails fail-timeout use-cluster-ip'),
    keys: keys('lb-method'),
  },
  affinity: { keys: [...keys('sticky-cookie-services'), `${PLUS_PREFIX}sticky-cookie-services`] },
  canary: { keys: [], how: 'the splits of a VirtualServer' },
  snippet: { keys: keys('location-snippets', 'server-snippets') },
  redirect: { ...alsoUnder(PREFIX, 'app-root'), how: `${PREFIX}app-root, or the redirect action of a VirtualServer` },
  'deny-list': { keys: [], how: `an accessControl Policy, named in ${PREFIX}policies` },
  'token-auth': { ...alsoUnder(PLUS_PREFIX, 'jwt-*'), how: 'a jwt, oidc or apiKey Policy' },
  extension: alsoUnder(PREFIX, 'policies'),
  headers: {
    ...alsoUnder(PREFIX, 'proxy-*-headers add-header* hsts*'),
    how: `${PREFIX}proxy-set-headers or add-header`,
  },
  conditions: { keys: [], how: 'the matches of a VirtualServer' },
  passthrough: { keys: [], how: 'a TransportServer' },
  'backend-tls': { keys: [], how: 'an egressMTLS Policy' },
  'error-pages': alsoUnder(PREFIX, 'custom-http-errors'),
  retries: alsoUnder(PREFIX, 'proxy-next-upstream proxy-next-upstream-*'),
}
