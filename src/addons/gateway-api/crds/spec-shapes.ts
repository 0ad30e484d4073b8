import type { Reviewed } from '../../../model/resource.js'
import {
  BOOL,
  having,
  INT,
  many,
  orElse,
  STRING,
  STRING_MAP,
  STRINGS,
  type Shape,
  type SpecShape,
} from '../../../model/shape.js'
import { GROUP } from '../records.js'

/** The fields and defaults of the CRDs, in both channels, for custom rules. */

type Fields = Readonly<Record<string, Shape>>

const text = (byDefault: string): Shape => orElse(STRING, byDefault)
const local = { group: STRING, kind: STRING, name: STRING }

function reference(group: string, kind: string): Fields {
  return { group: text(group), kind: text(kind), namespace: STRING, name: STRING }
}

const secret = having(reference('', 'Secret'))
const target = { ...reference('', 'Service'), port: INT }
const weighted = { ...target, weight: orElse(INT, 1) }

const headers = many(having({ name: STRING, value: STRING }))
const headerModifier = having({ set: headers, add: headers, remove: STRINGS })
const pathChange = having({ type: STRING, replaceFullPath: STRING, replacePrefixMatch: STRING })
const grpcFilter = {
  type: STRING,
  requestHeaderModifier: headerModifier,
  responseHeaderModifier: headerModifier,
  requestMirror: having({
    backendRef: having(target),
    percent: INT,
    fraction: having({ numerator: INT, denominator: orElse(INT, 100) }),
  }),
  extensionRef: having(local),
}
const httpFilter = {
  ...grpcFilter,
  requestRedirect: having({
    scheme: STRING,
    hostname: STRING,
    port: INT,
    path: pathChange,
    statusCode: orElse(INT, 302),
  }),
  urlRewrite: having({ hostname: STRING, path: pathChange }),
  cors: having({
    allowOrigins: STRINGS,
    allowMethods: STRINGS,
    allowHeaders: STRINGS,
    exposeHeaders: STRINGS,
    allowCredentials: BOOL,
    maxAge: orElse(INT, 5),
  }),
  externalAuth: having({
    protocol: STRING,
    backendRef: having(target),
    grpc: having({ allowedHeaders: STRINGS }),
    http: having({ path: STRING, allowedHeaders: STRINGS, allowedResponseHeaders: STRINGS }),
    forwardBody: having({ maxSize: INT }),
  }),
}

function ruleWith(filter: Fields): Fields {
  const filters = many(having(filter))
  return {
    name: STRING,
    filters,
    backendRefs: many(having({ ...weighted, filters })),
    sessionPersistence: having({
      sessionName: STRING,
      absoluteTimeout: STRING,
      idleTimeout: STRING,
      type: text('Cookie'),
      cookieConfig: having({ lifetimeType: text('Session') }),
    }),
  }
}

const conditions = many(having({ type: text('Exact'), name: STRING, value: STRING }))
const httpMatch = having({
  path: orElse(having({ type: text('PathPrefix'), value: text('/') }), {}),
  method: STRING,
  headers: conditions,
  queryParams: conditions,
})
const httpRule = having({
  ...ruleWith(httpFilter),
  matches: orElse(many(httpMatch), [{}]),
  timeouts: having({ request: STRING, backendRequest: STRING }),
  retry: having({ codes: many(INT), attempts: INT, backoff: STRING }),
})
const call = having({ type: text('Exact'), service: STRING, method: STRING })
const grpcRule = having({ ...ruleWith(grpcFilter), matches: many(having({ method: call, headers: conditions })) })

const portRoute = {
  parentRefs: many(having({ ...reference(GROUP, 'Gateway'), sectionName: STRING, port: INT })),
  useDefaultGateways: STRING,
  rules: many(having({ name: STRING, backendRefs: many(having(weighted)) })),
}
const hostRoute = { ...portRoute, hostnames: STRINGS }

const selector = having({
  matchLabels: STRING_MAP,
  matchExpressions: many(having({ key: STRING, operator: STRING, values: STRINGS })),
})
const scope = (from: string): Shape => orElse(having({ from: text(from), selector }), {})
const listeners = many(
  having({
    name: STRING,
    hostname: STRING,
    port: INT,
    protocol: STRING,
    tls: having({ mode: text('Terminate'), certificateRefs: many(secret), options: STRING_MAP }),
    allowedRoutes: orElse(
      having({ namespaces: scope('Same'), kinds: many(having({ group: text(GROUP), kind: STRING })) }),
      {},
    ),
  }),
)
const frontend = having({
  validation: having({
    caCertificateRefs: many(having({ ...local, namespace: STRING })),
    mode: text('AllowValidOnly'),
  }),
})

const specWith = (fields: Fields): SpecShape<Reviewed> => ({ shape: having(fields) })

export const SPEC_SHAPES = {
  HTTPRoute: specWith({ ...hostRoute, rules: orElse(many(httpRule), [{}]) }),
  GRPCRoute: specWith({ ...hostRoute, rules: many(grpcRule) }),
  TLSRoute: specWith(hostRoute),
  TCPRoute: specWith(portRoute),
  UDPRoute: specWith(portRoute),
  ListenerSet: specWith({ parentRef: having(reference(GROUP, 'Gateway')), listeners }),
  Gateway: specWith({
    gatewayClassName: STRING,
    listeners,
    addresses: many(having({ type: text('IPAddress'), value: STRING })),
    allowedListeners: having({ namespaces: scope('None') }),
    infrastructure: having({ labels: STRING_MAP, annotations: STRING_MAP, parametersRef: having(local) }),
    tls: having({
      backend: having({ clientCertificateRef: secret }),
      frontend: having({ default: frontend, perPort: many(having({ port: INT, tls: frontend })) }),
    }),
    defaultScope: STRING,
  }),
}
