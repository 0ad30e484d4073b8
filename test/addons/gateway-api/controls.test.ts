import t from 'tap'
import { gateway, gatewayClass, HTTP, HTTPS, onPath, route, WEB } from '../../../src/addons/gateway-api/examples.js'
import { routesOf } from '../../../src/addons/gateway-api/route-set.js'
import { exposureOfGateway } from '../../../src/explain/exposure.js'
import { answersOf } from '../../../src/explain/gateway/answers.js'
import { asSeenIn } from '../../../src/model/route.js'
import { builtInCatalogue } from '../../../src/plugins.js'
import { StoreView } from '../../../src/store/store-view.js'
import { manifest, service } from '../../../src/toolkit/examples.js'
import { linkOf } from '../../../src/toolkit/hops/links.js'
import { kindOfManifest, storeFromState } from '../../support/store.js'

const catalogue = builtInCatalogue.withSettings()
const ENVOY = 'gateway.envoyproxy.io/gatewayclass-controller'
const NGINX = 'gateway.nginx.org/nginx-gateway-controller'
const KONG = 'konghq.com/kic-gateway-controller'
const TRAEFIK = 'traefik.io/gateway-controller'
const ISTIO = 'istio.io/gateway-controller'
const GKE = 'networking.gke.io/gateway'
const NO = Infinity

function load(manifests) {
  const records = manifests.map(raw => catalogue.completed(kindOfManifest(raw, catalogue).decode(raw, 'default'), raw))
  return { records, cluster: new StoreView(storeFromState(records, catalogue)) }
}

/** Of the first route of the last manifest. */
function hopsOfLast(manifests) {
  const { records, cluster } = load(manifests)
  const set = asSeenIn(routesOf(records.at(-1)), cluster)
  return { hops: set.hops(cluster), first: set.routes[0], cluster }
}

function controls(manifests, listener = 'https') {
  const { hops, first } = hopsOfLast(manifests)
  const request = { scheme: listener, host: 'shop.example.com', port: listener === 'http' ? 80 : 443, path: '/' }
  return hops.controls(first, { request, gateway: 'infra/public', listener })
}

const behind = (controller, spec = {}) => [
  gatewayClass(controller),
  gateway('infra/public', { listeners: [HTTP, HTTPS], ...spec }),
]
const site = (rule = {}, options = {}) =>
  route('shop/site', { rules: [{ name: 'main', ...onPath('/app'), ...rule }] }, { labels: { tier: 'web' }, ...options })
const filtered = (...filters) => site({ filters })
const object = apiVersion => (kind, key, spec) => manifest(apiVersion, kind, key, {}, { spec })
const envoy = object('gateway.envoyproxy.io/v1alpha1')
const nginx = object('gateway.nginx.org/v1alpha1')
const istio = object('security.istio.io/v1')
const onRoute = (more = {}) => ({ targetRefs: [{ kind: 'HTTPRoute', name: 'site', ...more }] })
const onGateway = (more = {}) => ({ targetRef: { kind: 'Gateway', name: 'public', ...more } })
const extension = (kind, name, group = 'gateway.nginx.org') => ({
  type: 'ExtensionRef',
  extensionRef: { group, kind, name },
})
const secured = spec => [...behind(ENVOY), envoy('SecurityPolicy', 'shop/own', { ...onRoute(), ...spec }), site()]
const BASIC = { basicAuth: { users: { name: 'users' } } }
const OIDC = { oidc: { provider: { issuer: 'https://id.example.com' } } }
const from = (action, ...clientCIDRs) => ({ action, principal: { clientCIDRs } })
const CA = { caCertificateRefs: [{ kind: 'ConfigMap', name: 'ca' }] }
const frontend = settings => [...behind(NGINX, { tls: { frontend: settings } }), site()]
const snippet = (name, value) => [
  ...behind(NGINX),
  nginx('SnippetsFilter', `shop/${name}`, { snippets: [{ context: 'http.server.location', value }] }),
  filtered(extension('SnippetsFilter', name)),
]

/** Protections, and then `?` before what may decide and `~` before what only tunes. */
const ACCESS = [
  ['nothing set', [...behind(ENVOY), site()], []],
  [
    'the ExternalAuth filter',
    [
      ...behind(NGINX),
      filtered({
        type: 'ExternalAuth',
        externalAuth: { protocol: 'HTTP', backendRef: { name: 'sso', port: 4180 }, http: { path: '/auth' } },
      }),
    ],
    ['external-auth http://sso.shop.svc.cluster.local:4180/auth'],
  ],
  [
    'tuning, also on a backend',
    [
      ...behind(ENVOY),
      site({ retry: { attempts: 2 }, backendRefs: [{ ...WEB, filters: [{ type: 'CORS', cors: {} }] }] }),
    ],
    ['~retry of the rule', '~the CORS filter'],
  ],
  ['a client certificate', frontend({ default: { validation: CA } }), ['client-certificate ConfigMap infra/ca']],
  ['none on plain HTTP', frontend({ default: { validation: CA } }), [], 'http'],
  ['a port that opts out', frontend({ default: { validation: CA }, perPort: [{ port: 443, tls: {} }] }), []],
  ['another port', frontend({ default: {}, perPort: [{ port: 8443, tls: { validation: CA } }] }), []],
  [
    'the insecure fallback',
    frontend({ default: { validation: { ...CA, mode: 'AllowInsecureFallback' } } }),
    ['~validation of Gateway infra/public'],
  ],
  ['basic auth', secured(BASIC), ['basic-auth Secret shop/users']],
  [
    'ext auth',
    secured({ extAuth: { http: { backendRefs: [{ name: 'sso', namespace: 'auth', port: 80 }] }, failOpen: true } }),
    ['external-auth http://sso.auth.svc.cluster.local', '~extAuth of SecurityPolicy shop/own'],
  ],
  ['an optional JWT', secured({ jwt: { optional: true, providers: [] } }), ['~jwt of SecurityPolicy shop/own']],
  [
    'denials before allowances',
    secured({ authorization: { rules: [from('Deny', '10.1.0.0/16'), from('Allow', '10.0.0.0/8')] } }),
    ['deny-list 10.1.0.0/16', 'allow-list 10.0.0.0/8'],
  ],
  [
    'an exception to a denial',
    secured({
      authorization: { defaultAction: 'Allow', rules: [from('Allow', '10.1.0.0/16'), from('Deny', '10.0.0.0/8')] },
    }),
    ['?authorization of SecurityPolicy shop/own'],
  ],
  [
    'an allowance by header',
    secured({
      authorization: { rules: [from('Allow', '10.0.0.0/8'), { action: 'Allow', principal: { headers: [] } }] },
    }),
    ['?authorization of SecurityPolicy shop/own'],
  ],
  [
    "a route's policy replaces the Gateway's",
    [envoy('SecurityPolicy', 'infra/all', { ...onGateway(), ...BASIC }), ...secured({ cors: {} })],
    ['~cors of SecurityPolicy shop/own'],
  ],
  [
    'unless it merges',
    [envoy('SecurityPolicy', 'infra/all', { ...onGateway(), ...BASIC }), ...secured({ mergeType: 'JSONMerge' })],
    ['basic-auth Secret infra/users'],
  ],
  [
    "a rule's replaces the route's",
    [envoy('SecurityPolicy', 'shop/rule', { ...onRoute({ sectionName: 'main' }), ...BASIC }), ...secured(OIDC)],
    ['basic-auth Secret shop/users'],
  ],
  [
    'a policy for another listener',
    [
      envoy('SecurityPolicy', 'infra/all', { ...onGateway({ sectionName: 'http' }), ...BASIC }),
      ...behind(ENVOY),
      site(),
    ],
    [],
  ],
  [
    'one of another namespace',
    [envoy('SecurityPolicy', 'blog/own', { ...onRoute(), ...BASIC }), ...behind(ENVOY), site()],
    [],
  ],
  [
    'one of another implementation',
    [envoy('SecurityPolicy', 'shop/own', { ...onRoute(), ...BASIC }), ...behind(NGINX), site()],
    [],
  ],
  [
    'a selector',
    secured({ ...BASIC, targetRefs: [], targetSelectors: [{ kind: 'HTTPRoute', matchLabels: { tier: 'web' } }] }),
    ['basic-auth Secret shop/users'],
  ],
  [
    'one that misses',
    secured({ ...BASIC, targetRefs: [], targetSelectors: [{ kind: 'HTTPRoute', matchLabels: { tier: 'db' } }] }),
    [],
  ],
  [
    'a ClientTrafficPolicy',
    [
      envoy('ClientTrafficPolicy', 'infra/tls', { ...onGateway(), tls: { clientValidation: CA } }),
      ...behind(ENVOY),
      site(),
    ],
    ['client-certificate ConfigMap infra/ca'],
  ],
  [
    'an AuthenticationFilter',
    [
      ...behind(NGINX),
      nginx('AuthenticationFilter', 'shop/login', {
        type: 'Basic',
        basic: { realm: 'Shop', secretRef: { name: 'users' } },
      }),
      filtered(extension('AuthenticationFilter', 'login')),
    ],
    ['basic-auth Secret shop/users'],
  ],
  [
    'one that cannot be seen',
    [...behind(NGINX), filtered(extension('AuthenticationFilter', 'login'))],
    ['?AuthenticationFilter shop/login, which cannot be seen'],
  ],
  ['a snippet', snippet('deny', 'deny all;'), ['?snippets of SnippetsFilter shop/deny']],
  [
    'a rate limit that only logs',
    [
      nginx('RateLimitPolicy', 'shop/rate', { ...onRoute(), rateLimit: { dryRun: true, local: {} } }),
      ...behind(NGINX),
      site(),
    ],
    ['~rateLimit of RateLimitPolicy shop/rate'],
  ],
  [
    "Istio's policy for the Gateway's pods",
    [
      istio('AuthorizationPolicy', 'infra/deny', {
        action: 'DENY',
        selector: { matchLabels: { 'gateway.networking.k8s.io/gateway-name': 'public' } },
      }),
      ...behind(ISTIO),
      site(),
    ],
    ['?action of AuthorizationPolicy infra/deny'],
  ],
  [
    'one that is empty, and so denies all',
    [istio('AuthorizationPolicy', 'istio-system/deny', {}), ...behind(ISTIO), site()],
    ['?AuthorizationPolicy istio-system/deny'],
  ],
  [
    'one for other pods',
    [
      istio('AuthorizationPolicy', 'infra/deny', { action: 'DENY', selector: { matchLabels: { app: 'db' } } }),
      ...behind(ISTIO),
      site(),
    ],
    [],
  ],
]

for (const [name, manifests, expected, listener] of ACCESS) {
  const { protections, unmodelled } = controls(manifests, listener)
  const found = [
    ...protections.map(({ type, against, ranges }) => [type, against ?? ranges?.join()].join(' ').trim()),
    ...unmodelled.map(({ what, mayDecide }) => (mayDecide ? '?' : '~') + what),
  ]
  t.same(found, expected, name)
}

const contentOf = manifests => controls(manifests).unmodelled.map(({ content }) => content)
t.same(contentOf(snippet('a', 'deny all;')), contentOf(snippet('b', 'deny all;')), 'a name is no content')
t.notSame(contentOf(snippet('a', 'deny all;')), contentOf(snippet('a', 'allow all;')), 'a snippet is')

const timed = (controller, timeouts, more = {}) => [...behind(controller), site({ timeouts, ...more })]
const TRAFFIC = {
  requestBuffer: { limit: '10Mi' },
  timeout: { tcp: { connectTimeout: '500ms' }, http: { requestTimeout: '2h' } },
}

/** Body size, and the connect, read, send and request timeouts. A stock value is in a list. */
const LIMITS = [
  ['Envoy Gateway', timed(ENVOY), [[NO], [10], [300], [300], [15]]],
  ['with a request timeout', timed(ENVOY, { request: '1m30s' }), [[NO], [10], 3600, 3600, 90]],
  ['switched off', timed(ENVOY, { request: '0s' }), [[NO], [10], NO, NO, NO]],
  [
    'with a BackendTrafficPolicy',
    [envoy('BackendTrafficPolicy', 'infra/all', { ...onGateway(), ...TRAFFIC }), ...timed(ENVOY)],
    [10 * 2 ** 20, 0.5, 7200, 7200, 7200],
  ],
  [
    'which the rule outranks',
    [envoy('BackendTrafficPolicy', 'shop/own', { ...onRoute(), ...TRAFFIC }), ...timed(ENVOY, { request: '5s' })],
    [10 * 2 ** 20, 0.5, 3600, 3600, 5],
  ],
  ['NGINX Gateway Fabric ignores timeouts', timed(NGINX, { request: '5s' }), [[2 ** 20], [60], [60], [60], [NO]]],
  [
    'its policies are inherited field by field',
    [
      nginx('ClientSettingsPolicy', 'infra/body', { ...onGateway(), body: { maxSize: '0' } }),
      nginx('ProxySettingsPolicy', 'infra/slow', { ...onGateway(), timeout: { read: '5m', send: '5m' } }),
      nginx('ProxySettingsPolicy', 'shop/slow', { ...onRoute(), timeout: { read: '600' } }),
      ...timed(NGINX),
    ],
    [NO, [60], 600, 300, [NO]],
  ],
  [
    'a class that is only named',
    [gateway('infra/public', { gatewayClassName: 'traefik', listeners: [HTTPS] }), site()],
    [[NO], [30], [NO], [NO], [NO]],
  ],
  ['Traefik', timed(TRAEFIK, { request: '5s' }), [[NO], [30], [NO], [NO], [NO]]],
  ['Istio, with one try', timed(ISTIO, { request: '9s', backendRequest: '3s' }), [[NO], [10], [NO], [NO], 3]],
  ['with several', timed(ISTIO, { request: '9s', backendRequest: '3s' }, { retry: {} }), [[NO], [10], [NO], [NO], 9]],
  ['Kong', timed(KONG, { request: '9s', backendRequest: '3s' }), [[NO], 3, 3, 3, [NO]]],
  ['Contour', timed('projectcontour.io/gateway-controller'), [[NO], [2], [300], [300], [15]]],
  [
    'GKE',
    [
      object('networking.gke.io/v1')('GCPBackendPolicy', 'shop/web', {
        targetRef: { kind: 'Service', name: 'web' },
        default: { timeoutSec: 120 },
      }),
      ...timed(GKE),
    ],
    [null, null, null, null, 120],
  ],
  ['an unknown controller', timed('example.com/gateway', { request: '5s' }), [null, null, null, null, 5]],
]

for (const [name, manifests, expected] of LIMITS) {
  const { limits } = controls(manifests)
  const found = ['body-size', 'connect-timeout', 'read-timeout', 'send-timeout', 'request-timeout'].map(type =>
    limits[type]?.isDefault ? [limits[type].value] : (limits[type]?.value ?? null),
  )
  t.strictSame(found, expected, name)
}

t.test('a TLSRoute gets only what needs no HTTP', async t => {
  const passthrough = { ...HTTPS, protocol: 'TLS', tls: { mode: 'Passthrough' } }
  const { protections, limits } = controls([
    ...behind(ENVOY, { listeners: [passthrough] }),
    envoy('SecurityPolicy', 'infra/all', {
      ...onGateway(),
      ...BASIC,
      authorization: { rules: [from('Allow', '10.0.0.0/8')] },
    }),
    route('shop/site', {}, { kind: 'TLSRoute' }),
  ])
  t.same([protections.map(({ type }) => type), limits], [['allow-list'], {}])
})

const rewriting = (urlRewrite, prefix = '/app', ...more) =>
  site({ ...onPath(prefix), filters: [{ type: 'URLRewrite', urlRewrite }, ...more] })
const toPrefix = replacePrefixMatch => ({ path: { type: 'ReplacePrefixMatch', replacePrefixMatch } })

const PATHS = [
  [ENVOY, rewriting(toPrefix('/v1')), { '/app': '/v1', '/app/': '/v1/', '/app/a': '/v1/a' }],
  [ENVOY, rewriting(toPrefix('/v1/'), '/app/'), { '/app': '/v1', '/app/': '/v1/', '/app/a': '/v1/a' }],
  [NGINX, rewriting(toPrefix('/v1/')), { '/app': '/v1/', '/app/a': '/v1/a' }],
  [ENVOY, rewriting(toPrefix('')), { '/app': '/', '/app/': '/', '/app/a': '/a' }],
  [ENVOY, rewriting(toPrefix('/v1'), '/'), { '/': '/v1/', '/a': '/v1/a' }],
  [ENVOY, rewriting({ path: { type: 'ReplaceFullPath', replaceFullPath: '/one' } }), { '/app/a': '/one' }],
  [NGINX, rewriting(toPrefix('/'), '/app', extension('SnippetsFilter', 'unseen')), { '/app/a': '/a' }],
]

for (const [controller, last, paths] of PATHS) {
  const { hops, first } = hopsOfLast([...behind(controller), last])
  const received = Object.keys(paths).map(sent => hops.rewrite(first).apply(sent))
  t.same(received, Object.values(paths), `${controller}: ${JSON.stringify(paths)}`)
}

const tlsPolicy = object('gateway.networking.k8s.io/v1')('BackendTLSPolicy', 'shop/tls', {
  targetRefs: [{ group: '', kind: 'Service', name: 'web' }],
})

for (const [name, given, tls] of [
  ['plain', [], false],
  ['with a BackendTLSPolicy', [tlsPolicy], true],
]) {
  const { hops, first, cluster } = hopsOfLast([
    ...behind(ISTIO),
    ...given,
    service('shop/web'),
    rewriting({ hostname: 'web.internal' }),
  ])
  const link = linkOf({ object: { namespace: 'shop' } }, first.backends[0], cluster)
  t.match(hops.upstream(link), { tls, host: 'web.internal', isUnjudged: true }, `the upstream, ${name}`)
}

const INTERNAL = { 'networking.gke.io/load-balancer-type': 'Internal' }
const parameters = (group, kind) => ({ infrastructure: { parametersRef: { group, kind, name: 'own' } } })
const BY_ENVOY_PROXY = behind(ENVOY, parameters('gateway.envoyproxy.io', 'EnvoyProxy'))
const envoyProxy = envoyService => envoy('EnvoyProxy', 'infra/own', { provider: { kubernetes: { envoyService } } })
const OWNER = {
  'gateway.envoyproxy.io/owning-gateway-name': 'public',
  'gateway.envoyproxy.io/owning-gateway-namespace': 'infra',
}
const made = manifest(
  'v1',
  'Service',
  'envoy/made',
  { labels: OWNER, annotations: INTERNAL },
  { spec: { type: 'LoadBalancer', ports: [{ port: 443 }] } },
)

const EXPOSURES = [
  ['nothing asked', behind(ENVOY), 'likely public'],
  ['a class that cannot be seen', [gateway()], 'unknown'],
  ["a cloud's annotation", [gateway('infra/public', { infrastructure: { annotations: INTERNAL } })], 'likely internal'],
  ['an EnvoyProxy with one', [envoyProxy({ annotations: INTERNAL }), ...BY_ENVOY_PROXY], 'likely internal'],
  ['with a ClusterIP', [envoyProxy({ type: 'ClusterIP' }), ...BY_ENVOY_PROXY], 'likely internal'],
  ['one that cannot be seen', BY_ENVOY_PROXY, 'unknown'],
  [
    "an NginxProxy's patch",
    [
      object('gateway.nginx.org/v1alpha2')('NginxProxy', 'infra/own', {
        kubernetes: { service: { patches: [{ value: { metadata: { annotations: INTERNAL } } }] } },
      }),
      ...behind(NGINX, parameters('gateway.nginx.org', 'NginxProxy')),
    ],
    'likely internal',
  ],
  ['the Service that was made', [made, ...behind(ENVOY)], 'internal'],
  [
    'a LoadBalancerConfiguration',
    [
      object('gateway.k8s.aws/v1beta1')('LoadBalancerConfiguration', 'infra/own', { scheme: 'internet-facing' }),
      ...behind('gateway.k8s.aws/alb', parameters('gateway.k8s.aws', 'LoadBalancerConfiguration')),
    ],
    'public',
  ],
  ['Traefik, which makes no Service', behind(TRAEFIK), 'unknown'],
]

for (const [name, manifests, expected] of EXPOSURES) {
  const { records, cluster } = load(manifests)
  const found = exposureOfGateway(records.at(-1), cluster)
  t.equal(found ? `${found.certain ? '' : 'likely '}${found.value ? 'public' : 'internal'}` : 'unknown', expected, name)
}

const middleware = (name, spec) => object('traefik.io/v1alpha1')('Middleware', `shop/${name}`, spec)
const through = (...names) => filtered(...names.map(name => extension('Middleware', name, 'traefik.io')))

t.test("Traefik's Middlewares protect, rewrite and redirect", async t => {
  const given = [
    ...behind(TRAEFIK),
    middleware('office', { ipAllowList: { sourceRange: ['10.0.0.0/8'] } }),
    middleware('strip', { stripPrefix: { prefixes: ['/app'] } }),
    middleware('secure', { redirectScheme: { scheme: 'https', permanent: true } }),
  ]
  const guarded = [...given, through('office', 'strip')]
  const { protections, unmodelled } = controls(guarded)
  t.same([protections.map(({ ranges }) => ranges), unmodelled], [[['10.0.0.0/8']], []])
  const { hops, first } = hopsOfLast(guarded)
  t.equal(hops.rewrite(first).apply('/app/a'), '/a')

  const { records, cluster } = load([...given, through('secure')])
  const request = { scheme: 'http', host: 'shop.example.com', port: 80, path: '/app' }
  const [{ outcome }] = answersOf({ rule: records.at(-1).spec.rules[0] }, request, {}, cluster)
  t.same(outcome, { status: 301, location: 'https://shop.example.com/app' })
})

t.test("Kong's annotations are listed", async t => {
  const annotations = { 'konghq.com/plugins': 'login', 'konghq.com/strip-path': 'true' }
  const { unmodelled } = controls([...behind(KONG), site({}, { annotations })])
  t.same(
    unmodelled.map(({ what }) => what),
    ['the annotation konghq.com/strip-path', 'the plugin login, which is not visible'],
  )
})
