import type { Features } from '../../model/features.js'

/** Istio reads no annotation of an Ingress but its class. Everything else takes one of its own kinds. */

const by = (how: string): { keys: []; how: string } => ({ keys: [], how })
const VIRTUAL_SERVICE = by('a Gateway and a VirtualService')
const DESTINATION_RULE = by('a DestinationRule')

export const features: Features = {
  'external-auth': by('an AuthorizationPolicy with the action CUSTOM'),
  'allow-list': by('an AuthorizationPolicy on the gateway'),
  'client-certificate': by('a Gateway with the tls mode MUTUAL'),
  'https-redirect': by('a Gateway with httpsRedirect'),
  redirect: VIRTUAL_SERVICE,
  rewrite: VIRTUAL_SERVICE,
  regex: VIRTUAL_SERVICE,
  cors: VIRTUAL_SERVICE,
  canary: VIRTUAL_SERVICE,
  headers: VIRTUAL_SERVICE,
  conditions: VIRTUAL_SERVICE,
  retries: VIRTUAL_SERVICE,
  mirror: VIRTUAL_SERVICE,
  'deny-list': by('an AuthorizationPolicy on the gateway'),
  'token-auth': by('a RequestAuthentication with an AuthorizationPolicy'),
  passthrough: by('a Gateway with the tls mode PASSTHROUGH'),
  'backend-tls': DESTINATION_RULE,
  'read-timeout': VIRTUAL_SERVICE,
  'connect-timeout': DESTINATION_RULE,
  'load-balancing': DESTINATION_RULE,
  affinity: DESTINATION_RULE,
  'backend-protocol': by("the Service port's appProtocol, or a DestinationRule for TLS"),
}
