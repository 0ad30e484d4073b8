import { alsoUnder, type Features, type FeatureSupport } from '../../model/features.js'
import { PREFIX } from './names.js'

function middleware(type: string): FeatureSupport {
  return {
    keys: [`${PREFIX}router.middlewares`],
    how: `a Middleware of type ${type}, named in ${PREFIX}router.middlewares`,
  }
}

function onDependency(setting: string): FeatureSupport {
  return { keys: [], how: `${PREFIX}service.${setting} on the Service` }
}

export const features: Features = {
  'basic-auth': middleware('basicAuth'),
  'external-auth': middleware('forwardAuth'),
  'allow-list': middleware('ipAllowList'),
  'rate-limit': middleware('rateLimit'),
  'https-redirect': middleware('redirectScheme'),
  redirect: middleware('redirectRegex'),
  rewrite: middleware('stripPrefix or replacePathRegex'),
  'body-size': middleware('buffering'),
  buffering: middleware('buffering'),
  cors: middleware('headers'),
  'client-certificate': {
    keys: [`${PREFIX}router.tls.options`],
    how: `a TLSOption with clientAuth, named in ${PREFIX}router.tls.options`,
  },
  regex: {
    keys: [`${PREFIX}router.pathmatcher`],
    how: `${PREFIX}router.pathmatcher: PathRegexp, with pathType ImplementationSpecific`,
  },
  'backend-protocol': { ...alsoUnder(PREFIX, 'service.serversscheme'), ...onDependency('serversscheme') },
  affinity: { ...alsoUnder(PREFIX, 'service.sticky.*'), ...onDependency('sticky.cookie') },
  'connect-timeout': onDependency('serverstransport'),
  'read-timeout': onDependency('serverstransport'),
  canary: { keys: [], how: 'a weighted TraefikService behind an IngressRoute' },
  extension: alsoUnder(PREFIX, 'router.middlewares service.middlewares'),
  headers: { keys: [], how: `a Middleware of type headers, named in ${PREFIX}router.middlewares` },
  'error-pages': { keys: [], how: `a Middleware of type errors, named in ${PREFIX}router.middlewares` },
  retries: { keys: [], how: `a Middleware of type retry, named in ${PREFIX}router.middlewares` },
  conditions: { keys: [], how: 'the match of an IngressRoute' },
  passthrough: { keys: [], how: 'an IngressRouteTCP with tls.passthrough' },
  'backend-tls': {
    ...alsoUnder(PREFIX, 'service.serverstransport'),
    how: `a ServersTransport, named in ${PREFIX}service.serverstransport on the Service`,
  },
  mirror: { keys: [], how: 'a mirroring TraefikService behind an IngressRoute' },
  certificate: alsoUnder(PREFIX, 'router.tls.certresolver router.tls router.tls.domains.*'),
  'load-balancer': alsoUnder(PREFIX, 'router.entrypoints'),
}
