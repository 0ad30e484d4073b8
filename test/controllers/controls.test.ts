import t from 'tap'
import { ciliumIngress } from '../../src/controllers/cilium/examples.js'
import { contourIngress } from '../../src/controllers/contour/examples.js'
import { childProxy, include, proxyRoute, rootProxy } from '../../src/controllers/contour/http-proxy/examples.js'
import { HAPROXY_CLASS, haproxyIngress } from '../../src/controllers/haproxy-ingress/examples.js'
import { TECH_CLASS, techController, techIngress } from '../../src/controllers/haproxy-tech/examples.js'
import { istioIngress } from '../../src/controllers/istio/examples.js'
import {
  gatewayPods,
  httpEntry,
  istioGateway,
  plainServer,
  tlsServer,
  virtualService,
} from '../../src/controllers/istio/virtual-service/examples.js'
import { kongIngress, kongService } from '../../src/controllers/kong/examples.js'
import { ngrokIngress } from '../../src/controllers/ngrok/examples.js'
import { ingressController, route } from '../../src/controllers/openshift/examples.js'
import { ingressClass, manifest, prefixed, service } from '../../src/toolkit/examples.js'
import { controlsTable } from '../support/controls.js'

const HOST = 'shop.example.com'
const [SECURE, PLAIN] = [`https://${HOST}`, `http://${HOST}`]
const TLS = { spec: { tls: [{ hosts: [HOST], secretName: 'tls' }] } }
const SERVICES = ['web', 'next'].map(name => service(`shop/${name}`))
const suite = (title, given, rows) =>
  t.test(title, t =>
    controlsTable(
      t,
      rows.map(([name, own, ...rest]) => [name, [...SERVICES, ...given, ...own], ...rest]),
    ),
  )
const limits = (body, connect, silence, whole) => ({
  limits: {
    'body-size': body,
    'connect-timeout': connect,
    'read-timeout': silence,
    'send-timeout': silence,
    'request-timeout': whole,
  },
})

const plugin = (name, body) => manifest('configuration.konghq.com/v1', 'KongPlugin', `shop/${name}`, {}, body)
const globalPlugin = body =>
  manifest(
    'configuration.konghq.com/v1',
    'KongClusterPlugin',
    'all',
    { labels: { global: 'true' }, annotations: { 'kubernetes.io/ingress.class': 'kong' } },
    body,
  )
const plugged = (body, more = {}) => [kongIngress('shop/site', { plugins: 'one', ...more }), plugin('one', body)]
const allowing = range => ({ plugin: 'ip-restriction', config: { allow: [range] } })

suite(
  'Kong',
  [],
  [
    ['stock limits', [kongIngress('shop/site')], limits(Infinity, 60, 60, Infinity)],
    [
      'a key, and a path that can still be told',
      plugged({ plugin: 'key-auth' }, { 'strip-path': 'true' }),
      { protections: ['token-auth'], path: '/' },
    ],
    ['a disabled plugin', plugged({ plugin: 'key-auth', disabled: true }), {}],
    [
      'an anonymous consumer',
      plugged({ plugin: 'key-auth', config: { anonymous: 'guest' } }),
      { unmodelled: ['the settings of the plugin key-auth!'] },
    ],
    [
      'a global plugin',
      [kongIngress('shop/site'), globalPlugin(allowing('10.0.0.0/8'))],
      { protections: ['allow-list 10.0.0.0/8'] },
    ],
    [
      'the route outranks it',
      [...plugged(allowing('192.0.2.0/24')), globalPlugin(allowing('10.0.0.0/8'))],
      { protections: ['allow-list 192.0.2.0/24'] },
    ],
    [
      'the Service',
      [
        kongIngress('shop/site'),
        kongService('shop/web', { plugins: 'one', 'read-timeout': '1500', retries: '1' }),
        plugin('one', { plugin: 'request-size-limiting', config: { allowed_payload_size: 2 } }),
      ],
      { setLimits: { 'body-size': 2 ** 21, 'read-timeout': 1.5 }, unmodelled: ['the annotation konghq.com/retries'] },
    ],
    [
      'a plugin that is not visible',
      [kongIngress('shop/site', { plugins: 'one', 'strip-path': 'true' })],
      { unmodelled: ['the plugin one, which is not visible!', 'the annotation konghq.com/strip-path'] },
    ],
  ],
)

const secured = (host, more = {}) =>
  rootProxy('shop/site', {
    virtualhost: { fqdn: HOST, tls: { secretName: 'tls' }, ...host },
    routes: [proxyRoute('/', 'web', more)],
  })
const SSO = { authorization: { extensionRef: { name: 'sso' } } }
const OFFICE = { ipAllowPolicy: [{ source: 'Peer', cidr: '10.0.0.0/8' }] }
const validating = more => secured({ tls: { secretName: 'tls', clientValidation: { caSecret: 'ca', ...more } } })

suite(
  'Contour',
  [],
  [
    ['stock limits', [contourIngress('shop/site')], limits(Infinity, 2, 300, 15), PLAIN],
    [
      'annotations',
      [contourIngress('shop/site', { 'response-timeout': 'infinity', 'retry-on': '5xx' })],
      { setLimits: { 'request-timeout': Infinity }, unmodelled: ['the annotation projectcontour.io/retry-on'] },
      PLAIN,
    ],
    [
      'authorization',
      [secured(SSO)],
      { protections: ['external-auth ExtensionService shop/sso'], unmodelled: ['authorization of the virtualhost'] },
    ],
    [
      'a route without it',
      [secured(SSO, { authPolicy: { disabled: true } })],
      { unmodelled: ['authorization of the virtualhost'] },
    ],
    [
      "a child has its root's list",
      [
        rootProxy('shop/site', {
          virtualhost: { fqdn: HOST, ...OFFICE },
          routes: [],
          includes: [include('shop/child')],
        }),
        childProxy('shop/child'),
      ],
      { protections: ['allow-list 10.0.0.0/8'] },
      PLAIN,
    ],
    [
      "a route's list replaces it",
      [secured(OFFICE, { ipDenyPolicy: [{ source: 'Peer', cidr: '192.0.2.1' }] })],
      { protections: ['deny-list 192.0.2.1'] },
    ],
    ['a client certificate', [validating({})], { protections: ['client-certificate Secret shop/ca'] }],
    [
      'an optional one',
      [validating({ optionalClientCertificate: true })],
      { unmodelled: ['optionalClientCertificate of clientValidation'] },
    ],
    [
      'a redirect',
      [
        secured(
          {},
          { services: [], conditions: [{ prefix: '/old' }], requestRedirectPolicy: { prefix: '/new', port: 8443 } },
        ),
      ],
      { outcome: { status: 302, location: `${SECURE}:8443/new/a?b` } },
      `${SECURE}/old/a?b`,
    ],
    [
      'a mirror has no share',
      [
        secured(
          {},
          {
            services: [
              { name: 'web', port: 80 },
              { name: 'next', port: 80, mirror: true },
            ],
          },
        ),
      ],
      { shares: ['web 1'], unmodelled: ['mirror of the route'] },
    ],
    [
      'needs',
      [secured({}, { conditions: [{ header: { name: 'X-Beta', notpresent: true } }] })],
      { needs: [{ part: 'header', name: 'x-beta', value: undefined, isRegex: false }] },
    ],
  ],
)

const configured = data => [
  techController('3.2.0', '--configmap=edge/config'),
  manifest('v1', 'ConfigMap', 'edge/config', {}, { data }),
  techIngress('shop/site'),
]

suite(
  'HAProxy',
  [TECH_CLASS],
  [
    ['stock limits', [techIngress('shop/site')], limits(Infinity, 5, 50, Infinity)],
    [
      'a login and a list',
      [
        techIngress('shop/site', {
          'auth-type': 'basic-auth',
          'auth-secret': 'users',
          whitelist: '10.0.0.0/8, 192.0.2.1',
        }),
      ],
      { protections: ['allow-list 10.0.0.0/8,192.0.2.1', 'basic-auth Secret shop/users'] },
    ],
    [
      'values that it passes over',
      [techIngress('shop/site', { 'auth-type': 'basic', 'allow-list': '10.0.0.0/8, office' })],
      {},
    ],
    [
      'the ConfigMap',
      configured({ 'client-ca': 'edge/ca', 'timeout-connect': '500', 'frontend-config-snippet': 'x' }),
      {
        protections: ['client-certificate Secret edge/ca'],
        setLimits: { 'connect-timeout': 0.5 },
        unmodelled: ['the setting haproxy.org/frontend-config-snippet!'],
      },
    ],
    ['an optional certificate', configured({ 'client-ca': 'edge/ca', 'client-crt-optional': 'true' }), {}],
    [
      'a redirect',
      [techIngress('shop/site', { 'request-redirect': 'example.org' })],
      { outcome: { status: 302, location: 'http://example.org/a?b' } },
      `${PLAIN}/a?b`,
    ],
  ],
)

const neighbour = (annotations, options = {}) => [
  haproxyIngress('shop/site'),
  haproxyIngress('shop/api', annotations, { path: '/api', ...options }),
]

suite(
  'HAProxy Ingress',
  [HAPROXY_CLASS],
  [
    [
      'its own settings',
      [haproxyIngress('shop/site', { 'auth-url': 'http://sso', 'proxy-body-size': '1k', 'config-backend': 'x' })],
      {
        protections: ['external-auth http://sso'],
        setLimits: { 'body-size': 1024 },
        unmodelled: ['the setting haproxy-ingress.github.io/config-backend!'],
      },
    ],
    ['a firewall that only watches', [haproxyIngress('shop/site', { waf: 'modsecurity', 'waf-mode': 'detect' })], {}],
    [
      "a neighbour's client certificate, and not its login",
      neighbour({ 'auth-tls-secret': 'ca', 'auth-secret': 'users' }),
      { protections: ['client-certificate Secret shop/ca'] },
    ],
    ["a neighbour's TLS", neighbour({}, TLS), { outcome: { status: 302, location: `${SECURE}/` } }, PLAIN],
    [
      "a neighbour's app-root",
      neighbour({ 'app-root': '/api' }),
      { outcome: { status: 302, location: `${SECURE}/api` } },
    ],
    [
      'redirect-to',
      [haproxyIngress('shop/site', { 'redirect-to': 'https://example.org/' })],
      { outcome: { status: 302, location: 'https://example.org/' } },
    ],
  ],
)

const entry = more => [istioGateway(), virtualService('shop/site', { http: [{ ...httpEntry('/'), ...more }] })]
const withMode = mode => [
  istioGateway(undefined, { servers: [plainServer(HOST), { ...tlsServer(HOST), tls: { mode } }] }),
  virtualService('shop/site'),
]
const policy = app =>
  manifest(
    'security.istio.io/v1',
    'AuthorizationPolicy',
    'istio-system/office',
    {},
    { spec: { selector: { matchLabels: { istio: app } } } },
  )
const weighted = (host, weight) => ({ destination: { host }, weight })

suite(
  'Istio',
  [gatewayPods()],
  [
    ['stock limits', [istioIngress('shop/site')], limits(Infinity, 10, Infinity, Infinity), PLAIN],
    [
      'a policy on the gateway',
      [istioIngress('shop/site'), policy('ingressgateway')],
      { unmodelled: ['an Istio AuthorizationPolicy!'] },
      PLAIN,
    ],
    ['a policy on other pods', [...entry({}), policy('egress')], {}, PLAIN],
    [
      'an entry',
      entry({ timeout: '0.5s', fault: {}, route: [weighted('web', 90), weighted('next', 10)] }),
      { setLimits: { 'request-timeout': 0.5 }, unmodelled: ['fault of the entry!'], shares: ['web 90', 'next 10'] },
      PLAIN,
    ],
    [
      'a pattern rewrites',
      entry({ rewrite: { uriRegexRewrite: { match: '^/(.)', rewrite: '/\\1x' } } }),
      { path: '/axb' },
      `${PLAIN}/ab`,
    ],
    [
      'a redirect to a port',
      entry({ route: undefined, redirect: { port: 8080 } }),
      { outcome: { status: 301, location: `${PLAIN}:8080/` } },
      PLAIN,
    ],
    ['mutual TLS', withMode('MUTUAL'), { protections: ['client-certificate'] }],
    ['not on the plain server', withMode('MUTUAL'), {}, PLAIN],
    ['an optional certificate', withMode('OPTIONAL_MUTUAL'), {}],
    [
      'a delegate has the timeout of its root',
      [
        ...entry({ route: undefined, timeout: '3s', delegate: { name: 'leaf' } }),
        virtualService('shop/leaf', { hosts: undefined, gateways: undefined }),
      ],
      { setLimits: { 'request-timeout': 3 } },
      PLAIN,
    ],
  ],
)

const annotated = annotations =>
  route('shop/site', {}, { annotations: prefixed('haproxy.router.openshift.io/', annotations) })

suite(
  'OpenShift',
  [],
  [
    ['stock limits', [route('shop/site')], limits(Infinity, 5, 30, Infinity), PLAIN],
    [
      'annotations',
      [annotated({ ip_whitelist: '10.0.0.0/8 office', timeout: '2m', balance: 'source' })],
      {
        protections: ['allow-list 10.0.0.0/8'],
        setLimits: { 'read-timeout': 120, 'send-timeout': 120 },
        unmodelled: ['the annotation haproxy.router.openshift.io/balance'],
      },
      PLAIN,
    ],
    ['a list with commas', [annotated({ ip_allowlist: '10.0.0.0/8,192.0.2.1' })], {}, PLAIN],
    [
      'the IngressController',
      [
        route('shop/site', { tls: { termination: 'edge' } }),
        ingressController('default', {
          clientTLS: { clientCertificatePolicy: 'Required' },
          tuningOptions: { connectTimeout: '9s' },
        }),
      ],
      {
        protections: ['client-certificate'],
        setLimits: { 'connect-timeout': 9 },
        unmodelled: ['clientTLS of the IngressController'],
      },
    ],
    [
      'weights',
      [route('shop/site', { alternateBackends: [{ name: 'next', weight: 5 }] })],
      { shares: ['web 100', 'next 5'] },
      PLAIN,
    ],
  ],
)

suite(
  'Cilium',
  [],
  [
    [
      'a timeout',
      [ciliumIngress('shop/site', { 'request-timeout': '1m' })],
      { setLimits: { 'request-timeout': 60 } },
      PLAIN,
    ],
  ],
)

const trafficPolicy = rule => [
  ngrokIngress('shop/site', { 'traffic-policy': 'door' }),
  manifest(
    'ngrok.k8s.ngrok.com/v1alpha1',
    'NgrokTrafficPolicy',
    'shop/door',
    {},
    { spec: { policy: { on_http_request: [{ actions: [{ type: 'oauth' }], ...rule }] } } },
  ),
]

suite(
  'ngrok',
  [ingressClass('ngrok', 'k8s.ngrok.com/ingress-controller')],
  [
    ['a login', trafficPolicy({}), { protections: ['token-auth'], unmodelled: ['its NgrokTrafficPolicy!'] }],
    [
      'one on a condition',
      trafficPolicy({ expressions: ['req.method == "POST"'] }),
      { unmodelled: ['its NgrokTrafficPolicy!'] },
    ],
  ],
)
