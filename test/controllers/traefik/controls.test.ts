import t from 'tap'
import { ingressRoute, traefikWithRoutes } from '../../../src/controllers/traefik/ingress-route/examples.js'
import { manifest, service } from '../../../src/toolkit/examples.js'
import { arrive, controlsTable } from '../../support/controls.js'
import { release, SECURE, site, traefikClass, traefikService } from './support.js'

const own = (kind, name, spec, group = 'traefik.io') =>
  manifest(`${group}/v1alpha1`, kind, `shop/${name}`, {}, { spec })
const middleware = (name, spec, group?) => own('Middleware', name, spec, group)
const SERVICES = ['web', 'a', 'b'].map(name => service(`shop/${name}`))
const edge = (...flags) => [...SERVICES, traefikClass(), traefikWithRoutes(...SECURE, ...flags)]
const naming = (...names) =>
  site('shop/site', { 'router.middlewares': names.map(name => `shop-${name}@kubernetescrd`).join() })
const through = (...specs) => [
  ...edge(),
  naming(...specs.keys()),
  ...specs.map((spec, index) => middleware(index, spec)),
]
const HOST = 'Host(`shop.example.com`)'
const URL = 'https://shop.example.com'
const PLAIN = 'http://shop.example.com'
const LOGIN = { basicAuth: { secret: 'users' } }
const LOGGED_IN = ['basic-auth Secret shop/users']
const TO_HTTPS = { redirectScheme: { scheme: 'https', permanent: true } }
const DROPPED = { outcome: { status: 404 } }
const chain = (...names) => ({ chain: { middlewares: names.map(name => ({ name })) } })

t.test('Middlewares of Traefik', t =>
  controlsTable(t, [
    [
      'stock limits',
      [...edge(), site('shop/site')],
      {
        limits: {
          'body-size': Infinity,
          'connect-timeout': 30,
          'read-timeout': Infinity,
          'send-timeout': Infinity,
          'request-timeout': Infinity,
        },
      },
    ],
    ['a login', through(LOGIN), { protections: LOGGED_IN }],
    [
      'a list and a body size',
      through({ ipWhiteList: { sourceRange: ['10.0.0.0/8'] } }, { buffering: { maxRequestBodyBytes: 9 } }),
      { protections: ['allow-list 10.0.0.0/8'], setLimits: { 'body-size': 9 } },
    ],
    [
      'forwardAuth',
      through({ forwardAuth: { address: 'http://sso', trustForwardHeader: true } }),
      { protections: ['external-auth http://sso'], unmodelled: ['further settings of a Middleware with forwardAuth'] },
    ],
    ['a rate of 0', through({ rateLimit: {} }), {}],
    ['a chain', [...through(chain('login')), middleware('login', LOGIN)], { protections: LOGGED_IN }],
    ['a chain in a circle', through(chain('0')), DROPPED],
    ['a missing one', through(chain('login')), DROPPED],
    ['two types in one', through({ ...LOGIN, ...TO_HTTPS }), DROPPED],
    ['an empty list', through({ ipAllowList: {} }), DROPPED],
    [
      'no kind known',
      [...edge(), naming('login')],
      { path: undefined, unmodelled: ['the middleware shop-login@kubernetescrd, which is not visible or not valid!'] },
    ],
    [
      'the old group on Traefik 2',
      [
        ...SERVICES,
        traefikClass(),
        release('v2.11.0', ...SECURE),
        naming('login'),
        middleware('login', LOGIN, 'traefik.containo.us'),
      ],
      { protections: LOGGED_IN },
    ],
    [
      'the old group on Traefik 3',
      [...through(chain('login')), middleware('login', LOGIN, 'traefik.containo.us')],
      DROPPED,
    ],
    ...[
      [URL, LOGGED_IN],
      [PLAIN, []],
    ].map(([url, protections]) => [
      'those of an entry point',
      [
        ...edge('--entryPoints.websecure.http.middlewares=shop-login@kubernetescrd'),
        site('shop/site'),
        middleware('login', LOGIN),
      ],
      { protections },
      url,
    ]),
    [
      'a redirect ends the way',
      through(TO_HTTPS, LOGIN),
      { outcome: { status: 301, location: `${URL}/a?b` } },
      `${PLAIN}/a?b`,
    ],
    [
      'a redirect of a POST',
      through(TO_HTTPS),
      { outcome: { status: 308, location: `${URL}/` } },
      PLAIN,
      { method: 'POST' },
    ],
    ['no redirect to itself', through(TO_HTTPS), { outcome: { service: 'shop/web' }, path: '/' }],
    [
      'a redirect after a rewrite',
      through(
        { addPrefix: { prefix: '/v1' } },
        { redirectRegex: { regex: '//shop(?P<rest>.*)', replacement: '//www${rest}' } },
      ),
      { outcome: { status: 302, location: 'https://www.example.com/v1/a' } },
      `${URL}/a`,
    ],
    [
      'an empty path between two steps',
      through({ stripPrefixRegex: { regex: ['/v\\d'] } }, { addPrefix: { prefix: '/api' } }),
      { path: '/api' },
      `${URL}/v2`,
    ],
    ...[
      ['v3.7.1', { path: '//a' }],
      ['v3.6.23', { outcome: { status: 400 } }],
      ['v3.5.0', { path: '//a' }],
    ].map(([tag, wanted]) => [
      `two slashes on ${tag}`,
      [
        ...SERVICES,
        traefikClass(),
        release(tag, ...SECURE),
        naming('0'),
        middleware('0', { replacePathRegex: { regex: '^/api(.*)', replacement: '/$1' } }),
      ],
      wanted,
      `${URL}/api/a`,
    ]),
    ['a plugin', through({ plugin: { geo: {} } }), { path: undefined, unmodelled: ['a Middleware with plugin!'] }],
  ]),
)

const MUTUAL = { clientAuth: { secretNames: ['ca'], clientAuthType: 'RequireAndVerifyClientCert' } }
const mutualSite = site('shop/site', { 'router.tls.options': 'shop-strict@kubernetescrd' })
const route = (entry, spec = {}) => ingressRoute('shop/site', { match: HOST, ...entry }, { spec })
const weighted = (...pairs) => pairs.map(([name, weight, kind]) => ({ name, weight, kind, port: 80 }))

t.test('TLSOptions, ServersTransports and IngressRoutes', t =>
  controlsTable(t, [
    [
      'a client certificate',
      [...edge(), mutualSite, own('TLSOption', 'strict', MUTUAL)],
      { protections: ['client-certificate Secret shop/ca'] },
    ],
    [
      'an optional one',
      [
        ...edge(),
        mutualSite,
        own('TLSOption', 'strict', { clientAuth: { clientAuthType: 'VerifyClientCertIfGiven' } }),
      ],
      { unmodelled: ['clientAuth of a TLSOption'] },
    ],
    [
      'other options on the host',
      [...edge(), mutualSite, site('shop/api', {}, { path: '/api' }), own('TLSOption', 'strict', MUTUAL)],
      {},
    ],
    [
      'the default options',
      [...edge(), route({}), own('TLSOption', 'default', MUTUAL)],
      { protections: ['client-certificate Secret shop/ca'] },
    ],
    [
      'those of an IngressRoute',
      [...edge(), route({}, { tls: { options: { name: 'strict' } } }), own('TLSOption', 'strict', MUTUAL)],
      { protections: ['client-certificate Secret shop/ca'] },
    ],
    [
      'flags',
      [...edge('--serversTransport.forwardingTimeouts.dialTimeout=5'), route({})],
      { setLimits: { 'connect-timeout': 5 } },
    ],
    [
      'a ServersTransport',
      [
        ...edge(),
        site('shop/site'),
        traefikService('shop/web', { 'service.serverstransport': 'shop-slow@kubernetescrd' }),
        own('ServersTransport', 'slow', { forwardingTimeouts: { responseHeaderTimeout: '2m' } }),
      ],
      { setLimits: { 'read-timeout': 120 } },
    ],
    [
      'a Middleware of an entry',
      [...edge(), route({ middlewares: [{ name: 'login' }] }), middleware('login', LOGIN)],
      { protections: LOGGED_IN },
    ],
    [
      'nested weights',
      [
        ...edge(),
        route({ services: weighted(['web', 6], ['split', 4, 'TraefikService']) }),
        own('TraefikService', 'split', { weighted: { services: weighted(['a', 3], ['b', 1]), sticky: {} } }),
      ],
      { shares: ['web 6', 'a 3', 'b 1'], path: '/', unmodelled: ['sticky of a TraefikService'] },
    ],
    [
      'needs',
      [...edge(), route({ match: `${HOST} && !Header(\`X-Beta\`, \`1\`)` })],
      { needs: [{ part: 'header', name: 'x-beta', value: '1', isRegex: false }] },
    ],
  ]),
)

t.test('renaming a Middleware is no change', t => {
  const named = name => arrive([...edge(), naming(name), middleware(name, { compress: {} })])
  t.strictSame(named('gzip'), named('squeeze'))
  t.end()
})
