import fc from 'fast-check'
import t from 'tap'
import { gateway, gatewayClass, HTTP, HTTPS, onPath, route, WEB } from '../../src/addons/gateway-api/examples.js'
import { addressesOf, common, isWithin } from '../../src/explain/diff/address-ranges.js'
import { deployment, ingress, ingressClass, manifest, prefixed, service } from '../../src/toolkit/examples.js'
import { re2Pattern } from '../../src/toolkit/regex/re2.js'
import { samplesOf } from '../../src/toolkit/regex/samples.js'
import { diffOf } from '../support/diff.js'

const URL = 'http://shop.example.com'
const SECURE = 'https://shop.example.com'
const TLS = { tls: [{ hosts: ['shop.example.com'], secretName: 'tls' }] }
const nginx = (annotations = {}, options = {}, key = 'shop/site') =>
  ingress(key, { className: 'nginx', annotations: prefixed('nginx.ingress.kubernetes.io/', annotations), ...options })
const alb = (annotations = {}, options = {}) =>
  ingress('shop/site', {
    className: 'alb',
    annotations: prefixed('alb.ingress.kubernetes.io/', annotations),
    ...options,
  })
const conditions = (...list) => ({ 'conditions.web': JSON.stringify(list) })
const pattern = path => ({ path, pathType: 'ImplementationSpecific' })
const envoy = [
  gatewayClass('gateway.envoyproxy.io/gatewayclass-controller'),
  gateway('infra/public', { listeners: [HTTP, HTTPS] }),
]
const rules = (...list) => route('shop/site', { rules: list })
const to = (name, weight = 1) => ({ name, port: 80, weight })
const AUTH = { 'auth-type': 'basic', 'auth-secret': 'users' }
const extension = name => ({
  filters: [{ type: 'ExtensionRef', extensionRef: { group: 'example.com', kind: 'Filter', name } }],
  backendRefs: [WEB],
})
const balanced = (annotations = {}, spec = {}) => service('shop/db', { type: 'LoadBalancer', annotations, spec })
const controller = (...args) =>
  deployment('edge/nginx', { image: 'ingress-nginx/controller:v1.15.1', args: ['/nginx-ingress-controller', ...args] })
const stripping = ingress('shop/site', {
  className: 'traefik',
  annotations: { 'traefik.ingress.kubernetes.io/router.middlewares': 'shop-strip@kubernetescrd' },
})
const strip = prefix =>
  manifest('traefik.io/v1alpha1', 'Middleware', 'shop/strip', {}, { spec: { stripPrefix: { prefixes: [prefix] } } })
const classless = (annotations = {}, options = {}) => nginx(annotations, { className: undefined, ...options })
const withCertificate = (className, key, name) => ingress('shop/site', { className, annotations: { [key]: name } })
const served = (controllerName, ...certificates) => [
  gatewayClass(controllerName),
  manifest(
    'gateway.networking.k8s.io/v1beta1',
    'ReferenceGrant',
    'shop/tls',
    {},
    {
      spec: {
        from: [{ group: 'gateway.networking.k8s.io', kind: 'Gateway', namespace: 'infra' }],
        to: [{ group: '', kind: 'Secret' }],
      },
    },
  ),
  gateway('infra/public', {
    listeners: [HTTP, { ...HTTPS, tls: { certificateRefs: certificates.map(name => ({ namespace: 'shop', name })) } }],
  }),
]
const PLUGGED = { annotations: { 'konghq.com/plugins': 'login' } }
const login = manifest('configuration.konghq.com/v1', 'KongPlugin', 'shop/login', {}, { plugin: 'key-auth' })
const kong = [...served('konghq.com/kic-gateway-controller', 'tls'), service('shop/web'), login]
const WEB_80 = 'Service shop/web:80'

// Each row: before, after, and a line that must be among the changes.
const CHANGES = {
  'another backend under an unknown controller': [
    [classless()],
    [classless({}, { service: 'api' })],
    `backend ${URL}/ | ${WEB_80} → Service shop/api:80`,
  ],
  'a deleted Ingress of an unknown controller': [
    [classless()],
    [],
    `backend ${URL}/ | ${WEB_80} → no route for the host`,
  ],
  ...Object.fromEntries(
    [
      ['alb', 'alb.ingress.kubernetes.io/certificate-arn', ''],
      ['gce', 'ingress.gcp.kubernetes.io/pre-shared-cert', ''],
      ['azure-application-gateway', 'appgw.ingress.kubernetes.io/appgw-ssl-certificate', ''],
      ['traefik', 'traefik.ingress.kubernetes.io/router.tls.certresolver', 'resolver '],
    ].map(([className, key, kind]) => [
      key,
      [
        [withCertificate(className === 'gce' ? undefined : className, key, 'a')],
        [withCertificate(className === 'gce' ? undefined : className, key, 'b')],
        `tls ${SECURE}/ | the certificate of ${kind}a → the certificate of ${kind}b`,
      ],
    ]),
  ),
  "one of a listener's certificates": [
    [...served(undefined, 'a', 'b'), rules(onPath('/'))],
    [...served(undefined, 'a', 'c'), rules(onPath('/'))],
    `tls ${SECURE}/ | the certificate of Secret shop/a and Secret shop/b → the certificate of Secret shop/a and Secret shop/c`,
  ],
  'another backend': [[nginx()], [nginx({}, { service: 'api' })], `backend ${URL}/ | ${WEB_80} → Service shop/api:80`],
  'another port': [[nginx()], [nginx({}, { port: 81 })], `backend ${URL}/ | ${WEB_80} → Service shop/web:81`],
  'a trailing slash': [
    [nginx({}, { path: '/api' })],
    [nginx({}, { path: '/api', pathType: 'Exact' })],
    `backend ${URL}/api/ | ${WEB_80} → 404, no route`,
  ],
  'a longer segment': [
    [nginx({ 'use-regex': 'true' }, pattern('/api'))],
    [...envoy, rules(onPath('/api'))],
    `backend ${URL}/apix | ${WEB_80} → 404, no route`,
  ],
  'letter case': [
    [nginx({ 'use-regex': 'true' }, pattern('/api'))],
    [...envoy, rules(onPath('/api'))],
    `backend ${URL}/API | ${WEB_80} → 404, no route`,
  ],
  "a neighbour's pattern puts the host in regex mode": [
    [nginx({}, { path: '/api' })],
    [nginx({}, { path: '/api' }), nginx({ 'use-regex': 'true' }, pattern('/v[0-9]'), 'other/versions')],
    `backend ${URL}/apix | 404, no route → ${WEB_80}`,
  ],
  'one branch of a pattern': [
    [...envoy, rules(onPath('/(cart|pay|ship)/[0-9]+', 'RegularExpression'))],
    [...envoy, rules(onPath('/(cart|pay)/[0-9]+', 'RegularExpression'))],
    `backend ${URL}/ship/1 | ${WEB_80} → 404, no route`,
  ],
  'a pattern under a prefix': [
    [nginx({ 'use-regex': 'true' }, { paths: [pattern('/.*\\.php'), { path: '/application', service: 'api' }] })],
    [
      nginx(
        { 'use-regex': 'true' },
        { paths: [pattern('/.*\\.php(?:/.*)?$'), { path: '/application', service: 'api' }] },
      ),
    ],
    `backend ${URL}/application/x.php | Service shop/api:80 → ${WEB_80}`,
  ],
  'the depth of a wildcard': [
    [nginx({}, { host: '*.example.com' })],
    [...envoy, route('shop/site', { hostnames: ['*.example.com'] })],
    `backend http://deeper.any-other.example.com/ | 404, no route → ${WEB_80}`,
  ],
  'a method': [
    [...envoy, rules(onPath('/'))],
    [...envoy, rules(onPath('/', 'PathPrefix', { method: 'GET' }))],
    `backend POST ${URL}/ | ${WEB_80} → 404, no route`,
  ],
  'a header': [
    [...envoy, rules(onPath('/'))],
    [
      ...envoy,
      rules(onPath('/'), { matches: [{ headers: [{ name: 'X-Beta', value: 'on' }] }], backendRefs: [to('beta')] }),
    ],
    `backend ${URL}/ x-beta:on | ${WEB_80} → Service shop/beta:80`,
  ],
  'a query': [
    [...envoy, rules(onPath('/'))],
    [
      ...envoy,
      rules(onPath('/'), { matches: [{ queryParams: [{ name: 'v', value: '2' }] }], backendRefs: [to('beta')] }),
    ],
    `backend ${URL}/?v=2 | ${WEB_80} → Service shop/beta:80`,
  ],
  "a canary's header": [
    [nginx()],
    [nginx(), nginx({ canary: 'true', 'canary-by-header': 'X-Beta' }, { service: 'beta' }, 'shop/canary')],
    `backend ${URL}/ x-beta:always | ${WEB_80} → Service shop/beta:80`,
  ],
  "a canary's cookie": [
    [nginx()],
    [nginx(), nginx({ canary: 'true', 'canary-by-cookie': 'beta' }, { service: 'beta' }, 'shop/canary')],
    `backend ${URL}/ cookie:beta=always | ${WEB_80} → Service shop/beta:80`,
  ],
  "an ALB's condition": [
    [alb(conditions({ field: 'http-header', httpHeaderConfig: { httpHeaderName: 'X-Beta', values: ['a*'] } }))],
    [alb(conditions({ field: 'http-header', httpHeaderConfig: { httpHeaderName: 'X-Beta', values: ['b'] } }))],
    `backend ${URL}/ x-beta:ax | ${WEB_80} → 404, no route`,
  ],
  "an ALB's port": [
    [alb({ 'listen-ports': '[{"HTTP": 8080}]' })],
    [alb({ 'listen-ports': '[{"HTTP": 8080}]' }, { service: 'api' })],
    `backend ${URL}:8080/ | ${WEB_80} → Service shop/api:80`,
  ],
  "Kong's methods": [
    [ingress('shop/site', { className: 'kong', annotations: { 'konghq.com/methods': 'GET,PUT' } })],
    [ingress('shop/site', { className: 'kong', annotations: { 'konghq.com/methods': 'GET' } })],
    `backend PUT ${URL}/ | ${WEB_80} → 404, no route`,
  ],
  weights: [
    [...envoy, rules({ backendRefs: [to('web', 9), to('beta', 1)] })],
    [...envoy, rules({ backendRefs: [to('web'), to('beta')] })],
    `backend ${URL}/ | 10% Service shop/beta:80 and 90% ${WEB_80} → 50% Service shop/beta:80 and 50% ${WEB_80}`,
  ],
  'a deleted Service': [
    [nginx(), service('shop/web')],
    [nginx()],
    `backend ${URL}/ | ${WEB_80} → 503, as Service shop/web does not exist`,
  ],
  'a selector': [
    [nginx(), service('shop/web')],
    [nginx(), service('shop/web', { spec: { selector: { app: 'new' } } })],
    `backend ${URL}/ | ${WEB_80} (app=web, port 8080) → ${WEB_80} (app=new, port 8080)`,
  ],
  'a deleted Gateway': [
    [...envoy, rules(onPath('/'))],
    [rules(onPath('/'))],
    `backend ${URL}/ | ${WEB_80} → no route for the host`,
  ],
  'a route whose Gateway is elsewhere': [
    [rules(onPath('/'))],
    [rules({ backendRefs: [to('api')] })],
    `backend ${URL}/ | ${WEB_80} → Service shop/api:80`,
  ],
  'a rewrite': [
    [nginx({ 'rewrite-target': '/$2' }, pattern('/api(/|$)(.*)'))],
    [...envoy, rules(onPath('/api'))],
    `path ${URL}/api/x | /x → /api/x`,
  ],
  'a prefix that only a Middleware names': [
    [stripping, strip('/old')],
    [stripping, strip('/new')],
    `path ${URL}/old/any-other | /any-other → /old/any-other`,
  ],
  'a redirect': [
    [nginx()],
    [nginx({ 'permanent-redirect': 'https://example.org/' })],
    `redirect ${URL}/ | ${WEB_80} → 301 to https://example.org/`,
  ],
  'the body size': [
    [nginx({ 'proxy-body-size': '50m' })],
    [nginx()],
    `limits ${SECURE}/ | body size 50 MiB → body size 1 MiB (the default)`,
  ],
  "another controller's stock timeout": [
    [nginx()],
    [...envoy, rules(onPath('/'))],
    `limits ${SECURE}/ | request timeout unlimited (the default) → request timeout 15 s (the default)`,
  ],
  'a narrower allow-list': [
    [nginx({ 'whitelist-source-range': '10.0.0.0/8' })],
    [nginx({ 'whitelist-source-range': '10.1.0.0/16' })],
    `access ${SECURE}/ | allow-list (10.0.0.0/8) → allow-list (10.1.0.0/16)`,
  ],
} as const

const LOSSES = {
  'the certificate, under an unknown controller': [
    [classless({}, { spec: TLS })],
    [classless()],
    /^tls .* Secret shop\/tls →/,
  ],
  'the last annotation of an Ingress without a class': [[classless(AUTH)], [classless()], /^access .* → no basic/],
  "a route's Kong plugin": [
    [...kong, route('shop/site', {}, PLUGGED)],
    [...kong, route('shop/site')],
    /^access .* → no token/,
  ],
  authentication: [[nginx(AUTH)], [nginx()], /^access .* basic authentication \(Secret shop\/users\) → no basic/],
  'authentication, in a move to a Gateway': [
    [nginx({ ...AUTH, 'ssl-redirect': 'false' }, { spec: TLS })],
    [...envoy, rules(onPath('/'))],
    /^access .* → no basic/,
  ],
  'a protected path falls to an open one': [
    [nginx(), nginx(AUTH, { path: '/admin' }, 'shop/admin')],
    [nginx()],
    /^access \S+\/admin /,
  ],
  'a wider allow-list': [
    [nginx({ 'whitelist-source-range': '10.1.0.0/16' })],
    [nginx({ 'whitelist-source-range': '10.0.0.0/8' })],
    /^access .* → allow-list \(10\.0\.0\.0\/8\)/,
  ],
  'an allow-list of everybody': [
    [nginx({ 'whitelist-source-range': '10.0.0.0/8' })],
    [nginx({ 'whitelist-source-range': '0.0.0.0/0' })],
    /→ no allow-list/,
  ],
  'the redirect to HTTPS': [
    [nginx({}, { spec: TLS })],
    [...envoy, rules(onPath('/'))],
    /^redirect http:\S+ \| 308 to https:/,
  ],
  'the certificate': [[nginx({}, { spec: TLS })], [nginx()], /^tls .* Secret shop\/tls → the controller's default/],
  'TLS to the pod': [[nginx({ 'backend-protocol': 'HTTPS' })], [nginx()], /^tls .* → plain text to the pod/],
  'TLS to the pod, beside a snippet': [
    [nginx({ 'backend-protocol': 'HTTPS', 'server-snippet': 'location /x { return 404; }' })],
    [nginx({ 'server-snippet': 'location /x { return 404; }' })],
    /^tls .* → plain text to the pod/,
  ],
  'an internal ALB': [
    [alb({ scheme: 'internal' })],
    [alb({ scheme: 'internet-facing' })],
    /^exposure .* internal → public/,
  ],
  "a Service's own load balancer": [
    [balanced({ 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' })],
    [balanced()],
    /^exposure tcp:\/\/db\.shop:80 \| internal → probably public/,
  ],
  "a Service's source ranges": [
    [balanced({}, { loadBalancerSourceRanges: ['10.0.0.0/8'] })],
    [balanced()],
    /^access tcp:/,
  ],
} as const

const twoPaths = [
  { path: '/a', service: 'a' },
  { path: '/b', service: 'b' },
]
const SAME = {
  'from an Ingress to a route of the one Traefik': [
    [ingress('shop/site', { className: 'traefik', spec: TLS })],
    [...served('traefik.io/gateway-controller', 'tls'), route('shop/site')],
  ],
  "Kong's plugin, from an Ingress to a route": [
    [ingress('shop/site', { className: 'kong', spec: TLS, ...PLUGGED }), service('shop/web'), login],
    [...kong, route('shop/site', {}, PLUGGED)],
  ],
  "Kong's plugin, from an annotation to a filter": [
    [...kong, route('shop/site', {}, PLUGGED)],
    [
      ...kong,
      rules({
        backendRefs: [WEB],
        filters: [
          {
            type: 'ExtensionRef',
            extensionRef: { group: 'configuration.konghq.com', kind: 'KongPlugin', name: 'login' },
          },
        ],
      }),
    ],
  ],
  'a renamed Ingress': [[nginx(AUTH)], [nginx(AUTH, {}, 'shop/renamed')]],
  'one Ingress split in two': [
    [nginx({}, { paths: twoPaths })],
    twoPaths.map(own => nginx({}, own, `shop/${own.service}`)),
  ],
  'a renamed Service': [
    [nginx(), service('shop/web')],
    [nginx({}, { service: 'front' }), service('shop/front', { spec: { selector: { app: 'web' } } })],
  ],
  'a port by name': [
    [nginx(), service('shop/web')],
    [nginx({}, { port: 'http' }), service('shop/web')],
  ],
  'an allow-list spelt otherwise': [
    [nginx({ 'whitelist-source-range': '10.0.0.0/9, 10.128.0.0/9,192.0.2.1' })],
    [nginx({ 'allowlist-source-range': '192.0.2.1/32,10.0.0.0/8' })],
  ],
  'a size spelt otherwise': [[nginx({ 'proxy-body-size': '2048k' })], [nginx({ 'proxy-body-size': '2m' })]],
  'weights of another scale': [
    [...envoy, rules({ backendRefs: [to('web', 9), to('beta', 1)] })],
    [...envoy, rules({ backendRefs: [to('beta', 10), to('web', 90)] })],
  ],
  'a renamed route whose Gateway is elsewhere': [[route('shop/a')], [route('shop/b')]],
  'a new label and a new image': [
    [nginx(), service('shop/web'), deployment('shop/web')],
    [nginx({}, { labels: { team: 'a' } }), service('shop/web'), deployment('shop/web', { image: 'example/app:2' })],
  ],
  'two rivals in another order': [
    [nginx({}, {}, 'a/site'), nginx({}, {}, 'b/site')],
    [nginx({}, {}, 'b/site'), nginx({}, {}, 'a/site')],
  ],
} as const

const traefik = (key, service) => ingress(key, { className: 'traefik', service })
const UNKNOWN = {
  "an ALB's address family": [[alb({ 'ip-address-type': 'dualstack' })], [alb()], /ip-address-type/],
  "a Gateway's class": [
    [gateway('infra/public', { gatewayClassName: 'inner' }), route('shop/site')],
    [gateway('infra/public', { gatewayClassName: 'outer' }), route('shop/site')],
    /the class/,
  ],
  "a listener's TLS options": [
    [...envoy, route('shop/site')],
    [
      envoy[0],
      gateway('infra/public', {
        listeners: [HTTP, { ...HTTPS, tls: { ...HTTPS.tls, options: { 'example.com/min': '1.0' } } }],
      }),
      route('shop/site'),
    ],
    /TLS options/,
  ],
  'a tie under an unknown controller': [
    [classless(), ingress('shop/twin', { className: undefined })],
    [classless({}, { service: 'api' }), ingress('shop/twin', { className: undefined })],
    /controller is not known/,
  ],
  'the backend of one of two routes that tie': [
    [traefik('shop/a', 'web'), traefik('shop/b', 'web')],
    [traefik('shop/a', 'web'), traefik('shop/b', 'api')],
    /rank the same/,
  ],
  'another setting with the same value': [
    [nginx({ 'enable-cors': 'true' })],
    [nginx({ 'service-upstream': 'true' })],
    /enable-cors/,
  ],
  'a changed snippet': [
    [nginx({ 'configuration-snippet': 'deny all;' })],
    [nginx({ 'configuration-snippet': 'allow all;' })],
    /^Changed, and not modelled: .*configuration-snippet/,
  ],
  'an extension filter': [[...envoy, rules(extension('a'))], [...envoy, rules(extension('b'))], /Filter shop\/b/],
  'a setting that only tunes': [
    [nginx({ 'enable-cors': 'true' })],
    [nginx()],
    /^Gone, and not modelled: .*enable-cors/,
  ],
  'an annotation of an unknown controller': [
    [ingress('shop/site', { className: 'own', annotations: { 'example.com/auth': 'on' } })],
    [ingress('shop/site', { className: 'own' })],
    /example\.com\/auth/,
  ],
  'a port by name, without its Service': [[nginx()], [nginx({}, { port: 'http' })], /has a name on one side/],
  'another listener of a Gateway that is elsewhere': [
    [route('shop/site', { parentRefs: [{ name: 'public', sectionName: 'a' }] })],
    [route('shop/site', { parentRefs: [{ name: 'public', sectionName: 'b' }] })],
    /Gateway shop\/public, which is not visible/,
  ],
  "a controller's flag": [
    [nginx(), controller()],
    [nginx(), controller('--enable-topology-aware-routing')],
    /the arguments/,
  ],
  'a route of a mesh': [
    [route('shop/site', { parentRefs: [{ group: '', kind: 'Service', name: 'web' }] })],
    [
      route('shop/site', {
        parentRefs: [{ group: '', kind: 'Service', name: 'web' }],
        rules: [{ backendRefs: [to('api')] }],
      }),
    ],
    /No request that was tried reaches/,
  ],
  'a host-wide snippet where no route matches': [
    [nginx({ 'server-snippet': 'location /old { return 301 /new; }' }, { path: '/new' })],
    [nginx({}, { paths: [{ path: '/new' }, { path: '/old' }] })],
    /may make up for it: .*server-snippet/,
  ],
} as const

t.test('a change is shown with a request', async t => {
  for (const [name, [before, after, line]] of Object.entries(CHANGES)) {
    const { changes, lost } = diffOf(before, after)
    t.ok(changes.includes(line), name, { line, changes })
    t.notOk(lost.includes(line), `${name}: no protection is lost`)
  }
})

t.test('lost protection comes first, and the way back loses none', async t => {
  for (const [name, [before, after, line]] of Object.entries(LOSSES)) {
    const { lost, report } = diffOf(before, after)
    t.ok(
      lost.some(found => line.test(found)),
      name,
      { lost },
    )
    t.equal(report.changes[0]?.change.effect, 'loses-protection', `${name}: first`)
    t.strictSame(diffOf(after, before).lost, [], `${name}: back`)
  }
})

t.test('another spelling is no change', async t => {
  for (const [name, [before, after]] of Object.entries(SAME)) {
    const { changes, unknown } = diffOf(before, after)
    t.strictSame([...changes, ...unknown], [], name)
  }
})

t.test('what is not modelled is neither a change nor equal', async t => {
  for (const [name, [before, after, reason]] of Object.entries(UNKNOWN)) {
    const { changes, unknown } = diffOf(before, after)
    t.strictSame(changes, [], name)
    t.ok(
      unknown.some(found => reason.test(found)),
      `${name}: listed`,
      { unknown },
    )
  }
})

t.test('the limits of a controller that is not known are one entry', async t => {
  // ingress2gateway copies the class name, which therefore tells nothing.
  const { report } = diffOf([nginx()], [gateway('infra/public', { gatewayClassName: 'nginx' }), rules(onPath('/'))])
  t.match(
    report.unknown.filter(({ change }) => change?.aspect === 'limits'),
    {
      length: 1,
      0: { change: { before: /^body size 1 MiB, .* connect timeout 5 s \(the default\)$/, after: 'not known' } },
    },
  )
})

t.test('a replaced certificate is named', async t => {
  const secured = secretName => nginx({}, { spec: { tls: [{ ...TLS.tls[0], secretName }] } })
  t.equal(diffOf([secured('a')], [secured('b')]).report.changes[0]?.change.before, 'the certificate of Secret shop/a')
})

t.test('a GatewayClass that the state lacks is named', async t => {
  const after = [gateway('infra/public', { gatewayClassName: 'nginx' }), rules(onPath('/'))]
  t.match(diffOf([], after, { state: [gatewayClass(), service('shop/web')] }).unknown, [
    /GatewayClass nginx does not exist/,
  ])
})

t.test('a snippet on both sides is listed, and is no difference', async t => {
  const snippet = { 'configuration-snippet': 'deny all;' }
  for (const key of ['shop/site', 'shop/renamed'])
    t.match(diffOf([nginx(snippet)], [nginx(snippet, {}, key)]), {
      changes: { length: 0 },
      unknown: { length: 0 },
      unchanged: [/configuration-snippet/],
    })
})

t.test('a filter that is not understood may stand for the authentication that is gone', async t => {
  const { lost, maybe, report } = diffOf([nginx(AUTH)], [...envoy, rules(extension('login'))])
  t.strictSame(lost, [])
  t.match(maybe[0], /^access .* → no basic authentication/)
  t.match(report.unknown[0], { change: { effect: 'loses-protection' }, reason: /Filter shop\/login/ })
})

t.test('a canary by weight equals weighted backends', async t => {
  const canary = nginx({ canary: 'true', 'canary-weight': '20' }, { service: 'beta' }, 'shop/canary')
  const backends = weight =>
    diffOf(
      [nginx(), canary],
      [...envoy, rules({ backendRefs: [to('web', 100 - weight), to('beta', weight)] })],
    ).changes.filter(line => line.startsWith('backend'))
  t.strictSame(backends(20), [])
  t.match(backends(30)[0], /20% Service shop\/beta:80 .* → 30% Service shop\/beta:80/)
})

t.test('a second load balancer for a host is compared with the first, coming and going', async t => {
  const [old, added] = [[nginx()], [...envoy, rules({ backendRefs: [to('api')] })]]
  const line = `backend ${URL}/ | ${WEB_80} → Service shop/api:80`
  t.ok(diffOf(old, [...old, ...added]).changes.includes(line))
  t.ok(diffOf([...old, ...added], added).changes.includes(line))
  t.strictSame(diffOf([...old, ...added], [...added, ...old]).changes, [])
})

t.test('the policy tells which class is public', async t => {
  const classes = {
    inner: { controller: 'ingress-nginx', internetFacing: false },
    outer: { controller: 'ingress-nginx', internetFacing: true },
  }
  const { changes } = diffOf([nginx({}, { className: 'inner' })], [nginx({}, { className: 'outer' })], {
    policy: { classes },
  })
  t.strictSame(changes, [`exposure ${SECURE}/ | internal → public`])
})

t.test('the state is common to both sides, and what only BEFORE has is deleted from it', async t => {
  const [root, api] = [nginx({}, { service: 'root' }, 'shop/root'), nginx({}, { path: '/api' })]
  const state = [ingressClass('nginx', 'k8s.io/ingress-nginx'), service('shop/root'), service('shop/web'), root, api]
  t.ok(diffOf([api], [], { state }).changes.includes(`backend ${URL}/api | ${WEB_80} → Service shop/root:80`))
  t.strictSame(diffOf([], [api], { state }).changes, [])
})

t.test('a TCPRoute is compared by its port', async t => {
  const front = [gatewayClass(), gateway('shop/public', { listeners: [{ name: 'db', protocol: 'TCP', port: 5432 }] })]
  const spec = name => ({ parentRefs: [{ name: 'public' }], rules: [{ backendRefs: [to(name)] }] })
  const tcp = name => manifest('gateway.networking.k8s.io/v1alpha2', 'TCPRoute', 'shop/db', {}, { spec: spec(name) })
  t.match(diffOf([...front, tcp('a')], [...front, tcp('b')]), {
    changes: ['backend tcp://public.shop:5432 | Service shop/a:80 → Service shop/b:80'],
    unknown: { length: 0 },
  })
})

t.test('equal changes on many hosts are one group, and other hosts are not tried', async t => {
  const sites = (count, size) =>
    Array.from({ length: count }, (_, at) =>
      nginx({ 'proxy-body-size': size }, { host: `h${at}.example.com` }, `shop/s${at}`),
    )
  const { report } = diffOf(sites(30, '8m'), sites(30, '2m'))
  t.strictSame(
    report.changes.map(({ examples }) => examples.length),
    [30],
  )
  const one = diffOf(sites(30, '8m'), [...sites(1, '2m'), ...sites(30, '8m').slice(1)]).report
  t.equal(one.requests, report.requests / 30)
})

const SEEDED = { seed: 21, numRuns: 40 }

t.test('no order and no names of objects change anything', async t => {
  const entry = fc.record({
    host: fc.constantFrom('a.example.com', '*.example.com', ''),
    path: fc.constantFrom('/', '/a', '/a/b', '/B'),
    pathType: fc.constantFrom('Prefix', 'Exact'),
    service: fc.constantFrom('x', 'y'),
  })
  const entries = fc.uniqueArray(entry, { minLength: 1, maxLength: 6, selector: ({ host, path }) => host + path })
  fc.assert(
    fc.property(entries, fc.constantFrom('nginx', 'traefik', 'contour', 'kong', 'haproxy'), (list, className) => {
      const objects = name => list.map((own, at) => ingress(`shop/${name}${at}`, { className, ...own }))
      const { changes, unknown } = diffOf(objects('a'), objects('z').reverse())
      if (changes.length + unknown.length > 0) throw new Error([...changes, ...unknown].join('\n'))
    }),
    SEEDED,
  )
  t.pass()
})

t.test('the samples of a pattern match it', async t => {
  const atom = fc.constantFrom('a', '/b', '\\.', '.', '\\d', '\\w', '[^/]', '[A-F]', '[[:alpha:]]', '\\Qa+\\E')
  const { source } = fc.letrec(tie => ({
    source: fc.oneof(
      { maxDepth: 3 },
      atom,
      fc.tuple(tie('source'), tie('source')).map(parts => parts.join('')),
      fc.tuple(tie('source'), tie('source')).map(parts => `(${parts.join('|')})`),
      fc
        .tuple(tie('source'), fc.constantFrom('*', '+', '?', '{2}', '{1,3}', '+?'))
        .map(([inner, count]) => `(?:${inner})${count}`),
    ),
  }))
  fc.assert(
    fc.property(source, (text: string) => {
      const samples = samplesOf(text)
      return samples.length > 0 && samples.every(sample => re2Pattern(text).matchesWhole(sample))
    }),
    { ...SEEDED, numRuns: 300 },
  )
  t.ok(samplesOf('/(?!admin)(.*)').includes('/adminx'), 'a look-ahead is tried with its text')
  t.ok(samplesOf(`${'('.repeat(3000)}a{1000}${'){1000}'.repeat(3000)}`).every(({ length }) => length <= 300))
})

t.test('ranges compare as the addresses in them do', async t => {
  const range = fc.record({ last: fc.nat(31), bits: fc.integer({ min: 27, max: 32 }) })
  const members = list =>
    Array.from({ length: 32 }, (_, at) => at).filter(at =>
      list.some(({ last, bits }) => at >> (32 - bits) === last >> (32 - bits)),
    )
  const parsed = list => addressesOf(list.map(({ last, bits }) => `192.0.2.${last}/${bits}`))
  fc.assert(
    fc.property(fc.array(range), fc.array(range), fc.array(range), (a, b, c) => {
      const shared = members(a).filter(at => members(b).includes(at))
      return isWithin(common(parsed(a), parsed(b)), parsed(c)) === shared.every(at => members(c).includes(at))
    }),
    { ...SEEDED, numRuns: 500 },
  )
  t.notOk(isWithin(addressesOf(['::1']), addressesOf(['0.0.0.0/0'])), 'the families are apart')
  t.equal(addressesOf(['10.0.0.0/8', 'office']), undefined)
})
