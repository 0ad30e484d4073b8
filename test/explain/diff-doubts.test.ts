import t from 'tap'
import { gateway, gatewayClass, HTTP, HTTPS, onPath, route } from '../../src/addons/gateway-api/examples.js'
import { ingress, manifest, service } from '../../src/toolkit/examples.js'
import { diffOf } from '../support/diff.js'

const site = (className, name, backend, options = {}) =>
  ingress(`shop/${name}`, { className, service: backend, ...options })
const pattern = path => ({ path, pathType: 'ImplementationSpecific' })
const served = controllerName => [gatewayClass(controllerName), gateway('infra/public', { listeners: [HTTP] })]
const rule = (backend, path = '/', type = 'PathPrefix') => ({
  ...onPath(path, type),
  backendRefs: [{ name: backend, port: 80 }],
})
const httpRoute = (name, ...rules) => route(`shop/${name}`, { rules })
const traefikKind = (kind, name, spec) => manifest('traefik.io/v1alpha1', kind, `shop/${name}`, {}, { spec })
const entry = (backend, priority, more = '') => ({
  kind: 'Rule',
  match: `Host(\`shop.example.com\`)${more}`,
  priority,
  services: [{ name: backend, port: 80 }],
})
const ingressRoute = (name, ...routes) => traefikKind('IngressRoute', name, { routes })
const OWN = served('example.com/gateway')
const TRAEFIK = served('traefik.io/gateway-controller')
const TRAEFIK_ON_BOTH = [TRAEFIK[0], gateway('infra/public', { listeners: [HTTP, HTTPS] })]
const TOO_LARGE = `^/${'[a-z]{0,999}'.repeat(30)}`
const REGEX = 'RegularExpression'
const LOOK_AHEAD = site('nginx', 'pattern', 'other', {
  ...pattern('/(?!static).*'),
  annotations: { 'nginx.ingress.kubernetes.io/use-regex': 'true' },
})
const LOGIN = traefikKind('Middleware', 'login', { basicAuth: { secret: 'users' } })
const GUARDED = { annotations: { 'traefik.ingress.kubernetes.io/router.middlewares': 'shop-login@kubernetescrd' } }
const REDIRECTED = { annotations: { 'ingress.kubernetes.io/force-ssl-redirect': 'true' } }
// What Traefik gives an HTTPRoute with one rule for `/` on this host.
const PRIORITY = 18
const OFFICE = ' && ClientIP(`192.0.2.0/24`)'

// Each row makes a side from two backends. The other side has them swapped.
const SWAPS = {
  'a pattern that cannot be run': (x, y) => [LOOK_AHEAD, site('nginx', 'a', x), site('nginx', 'b', y)],
  'a regex whose rank is not known': (x, y) => [...OWN, httpRoute('a', rule(x, '/.*', REGEX), rule(y))],
  'two routes behind one that may not match': (x, y) => [
    ...OWN,
    httpRoute('a', rule('other', '/(?!static).*', REGEX), rule(x), rule(y)),
  ],
  "Kong's router flavour": (x, y) => [site('kong', 'a', x, pattern('/~/api')), site('kong', 'b', y, pattern('/api'))],
  'a path that one Ingress repeats': (x, y) => [
    site('istio', 'a', x, { paths: [x, y].map(backend => ({ path: '/', service: backend })) }),
  ],
  'one of a tie, and a route that the tie shadows': (x, y) => [
    ingressRoute('a', entry('other', 9), entry(x, 9), entry(y, 1)),
  ],
  'a route on a condition, above a tie': (x, y) => [
    ingressRoute('a', entry(x, 20, OFFICE), entry(y, 9), entry('other', 9)),
  ],
}

// Each row: before and after. The route that is shown as the winner keeps its backend.
const HIDDEN = {
  'the login of the second route of a tie': [GUARDED, {}].map(options => [
    LOGIN,
    site('traefik', 'a', 'web'),
    site('traefik', 'b', 'api', options),
  ]),
  ...Object.fromEntries(
    ['a', 'z'].map(name => [
      `the redirect of route ${name} in a tie`,
      [REDIRECTED, {}].map(options => [site('contour', 'm', 'web'), site('contour', name, 'api', options)]),
    ]),
  ),
  'the pods behind a tie': ['api', 'other'].map(app => [
    site('traefik', 'a', 'web'),
    site('traefik', 'b', 'api'),
    service('shop/web'),
    service('shop/api', { spec: { selector: { app } } }),
  ]),
  'an HTTPRoute that ties with an IngressRoute': ['api', 'other'].map(backend => [
    ...TRAEFIK,
    ingressRoute('a', entry('web', PRIORITY)),
    httpRoute('b', rule(backend)),
  ]),
  'a pattern that cannot be run': ['/(?!a).*', '/(?!b).*'].map(path => [
    ...OWN,
    httpRoute('a', rule('web', path, REGEX)),
  ]),
  'an IngressRoute behind an HTTPRoute that may not match': ['api', 'other'].map(backend => [
    ...TRAEFIK_ON_BOTH,
    ingressRoute('a', entry(backend, 1)),
    httpRoute('b', rule('web', TOO_LARGE, REGEX)),
  ]),
  'an IngressRoute that may match, above an HTTPRoute': ['api', 'other'].map(backend => [
    ...TRAEFIK_ON_BOTH,
    ingressRoute('a', entry(backend, 999, ` && PathRegexp(\`${TOO_LARGE}\`)`), entry('web', 1)),
    httpRoute('b', rule('web')),
  ]),
  'a condition that no request decides': [OFFICE, ' && ClientIP(`0.0.0.0/0`)'].map(more => [
    ingressRoute('a', entry('web', 9, more)),
  ]),
}

// Each row makes a side from two names. The other side has new names, which sort the other way.
const RENAMES = {
  ...Object.fromEntries(
    ['traefik', 'contour', 'kong', 'cilium', 'own'].map(className => [
      `a tie of class ${className}`,
      (a, b) => [site(className, a, 'web'), site(className, b, 'api')],
    ]),
  ),
  'a tie of default backends': (a, b) =>
    [a, b].map((name, at) =>
      site('own', name, 'web', {
        spec: { rules: [], defaultBackend: { service: { name: `web-${at}`, port: { number: 80 } } } },
      }),
    ),
  'a tie in which one has a login': (a, b) => [LOGIN, site('traefik', a, 'web', GUARDED), site('traefik', b, 'api')],
  'a tie in which one redirects': (a, b) => [site('contour', a, 'web', REDIRECTED), site('contour', b, 'api')],
  'a tie of two kinds': (a, b) => [
    site('traefik', a, 'web', { annotations: { 'traefik.ingress.kubernetes.io/router.priority': '9' } }),
    ingressRoute(b, entry('api', 9)),
  ],
  'a tie of HTTPRoutes': (a, b) => [...TRAEFIK, httpRoute(a, rule('web')), httpRoute(b, rule('api'))],
  'a tie of an IngressRoute and an HTTPRoute': (a, b) => [
    ...TRAEFIK,
    ingressRoute(a, entry('web', PRIORITY)),
    httpRoute(b, rule('api')),
  ],
  'a tie under a route on a condition': (a, b) => [
    ingressRoute(a, entry('other', 20, OFFICE), entry('web', 9)),
    ingressRoute(b, entry('api', 9)),
  ],
  'a regex whose rank is not known': (a, b) => [
    ...OWN,
    httpRoute(a, rule('web', '/.*', REGEX)),
    httpRoute(b, rule('api')),
  ],
  'a pattern that cannot be run': (a, b) => [
    { ...LOOK_AHEAD, metadata: { ...LOOK_AHEAD.metadata, name: a } },
    site('nginx', b, 'web'),
  ],
}

const isCalledEqual = ({ changes, unknown }) => changes.length + unknown.length === 0

t.test('a swap of backends under a doubt is not called equal', async t => {
  for (const [name, sideOf] of Object.entries(SWAPS))
    t.notOk(isCalledEqual(diffOf(sideOf('web', 'api'), sideOf('api', 'web'))), name)
})

t.test('a change to a route that may win is unknown', async t => {
  for (const [name, [before, after]] of Object.entries(HIDDEN)) {
    const { changes, unknown } = diffOf(before, after)
    t.strictSame(changes, [], name)
    t.not(unknown.length, 0, `${name}: listed`)
  }
})

t.test('new names and a new order leave a doubt unchanged', async t => {
  for (const [name, sideOf] of Object.entries(RENAMES)) {
    const { changes, unknown, unchanged } = diffOf(sideOf('a', 'b'), sideOf('z', 'y').reverse())
    t.strictSame([...changes, ...unknown], [], name)
    t.not(unchanged.length, 0, `${name}: listed`)
  }
})

t.test("a tie in one of Traefik's providers casts no doubt on a higher route of the other", async t => {
  const sides = {
    'an HTTPRoute above IngressRoutes': backend => [
      ingressRoute('a', entry('other', 1)),
      ingressRoute('b', entry('api', 1)),
      httpRoute('c', rule(backend)),
    ],
    'an IngressRoute above HTTPRoutes': backend => [
      httpRoute('a', rule('other')),
      httpRoute('b', rule('api')),
      ingressRoute('c', entry(backend, 999)),
    ],
  }
  for (const [name, sideOf] of Object.entries(sides)) {
    const { changes, unknown } = diffOf(...['web', 'api'].map(backend => [...TRAEFIK_ON_BOTH, ...sideOf(backend)]))
    t.ok(changes.includes('backend http://shop.example.com/ | Service shop/web:80 → Service shop/api:80'), name)
    t.strictSame(unknown, [], `${name}: nothing is unknown`)
  }
})
