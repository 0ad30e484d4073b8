import t from 'tap'
import { pass, virtualServer, virtualServerRoute } from '../../../src/controllers/f5-nginx/virtual-server/examples.js'
import { SPEC_CONTROLLER } from '../../../src/controllers/f5-nginx/examples.js'
import { newLocks } from '../../../src/engine/locks.js'
import { explainObject } from '../../../src/explain/object.js'
import { ClusterSnapshot } from '../../../src/explain/snapshot.js'
import { explainUrl } from '../../../src/explain/url.js'
import { secret } from '../../../src/toolkit/certificates/examples.js'
import { deployment, ingress, ingressClass, service } from '../../../src/toolkit/examples.js'
import { check, decode, reviewLast, storeWith, table, verdicts } from '../../support/review.js'
import { born, controller, f5Class, f5Ingress, master, minion } from './support.js'

const rows = (name, list) =>
  t.test(name, async t =>
    table(
      t,
      list.map(([title, manifests, ...rest]) => [title, [f5Class(), ...manifests], ...rest]),
    ),
  )

const [DENIED, WARNED] = [['deny duplicate-route'], ['warn duplicate-route']]
const NO_CLASS = { ingressClassName: undefined }
const INTERNAL = { ingressClassName: 'internal' }
const internal = ingressClass('internal', SPEC_CONTROLLER)
const holder = (spec = {}, options = {}) => virtualServer('a/shop', spec, { ...born(2020), ...options })
const site = (spec = {}) => virtualServer('b/site', spec)
const routed = (...routes) => site({ routes })
const second = args => deployment('edge/other', { image: 'nginx/nginx-ingress:5.6.0', args })
const CHALLENGE = '/.well-known/acme-challenge/token'
const labels = { 'acme.cert-manager.io/http01-solver': 'true' }
const solver = f5Ingress('a/solver', {}, { path: CHALLENGE, pathType: 'ImplementationSpecific', labels })

rows('one holder for a host', [
  ['other paths', [holder(), routed(pass('/x'))], DENIED, 'VirtualServer a/shop', 'this one loses'],
  ['another host', [holder(), site({ host: '*.example.com' })], []],
  [
    'other listeners',
    [holder({ listener: { http: 'one' } }), site({ listener: { http: 'two' } })],
    DENIED,
    'listeners',
  ],
  ['an Ingress after it', [holder(), f5Ingress('b/api')], DENIED, 'VirtualServer a/shop'],
  ['an Ingress of its own name before it', [f5Ingress('b/site'), site()], DENIED, 'Ingress b/site'],
  ['a master before it', [master('a/m'), site()], DENIED],
  ['a master after it', [holder(), master('b/m')], DENIED],
  ['a minion before it', [minion('a/m'), site()], []],
  ['a minion after it', [holder(), minion('b/m')], ['warn f5-minion-without-master'], 'VirtualServer a/shop'],
  ['a rejected Ingress', [f5Ingress('a/x', { hsts: 'on' }), site()], []],
  ['a rejected holder', [holder({ routes: [pass('x')] }), site()], []],
  ['a holder with the state Invalid', [{ ...holder(), status: { state: 'Invalid' } }, site()], WARNED],
  ['a hand-over', [holder({}, { annotations: { 'ingress-guard/hand-over-to': 'b' } }), f5Ingress('b/api')], WARNED],
])

rows('classes', [
  ['two classes', [internal, holder(), site(INTERNAL)], []],
  ['none twice', [holder(NO_CLASS), site(NO_CLASS)], DENIED],
  ['none, and the only class', [f5Ingress('a/x'), site(NO_CLASS)], DENIED],
  ['none, and one of two', [internal, holder(NO_CLASS), site()], WARNED, 'cannot be seen'],
  ['none, and a visible installation', [internal, controller(), f5Ingress('a/x'), site(NO_CLASS)], DENIED],
  ['custom resources are off', [controller(['-enable-custom-resources=false']), f5Ingress('a/x'), site(NO_CLASS)], []],
  [
    'an installation each',
    [controller(['-watch-namespace=a']), second(['-watch-namespace=b']), holder(NO_CLASS), site(NO_CLASS)],
    [],
  ],
  ['a class that nothing serves', [controller(), holder(INTERNAL), site(INTERNAL)], WARNED],
  [
    "another controller's Ingress",
    [
      ingressClass('traefik', 'traefik.io/ingress-controller'),
      ingress('a/x', { className: 'traefik' }),
      site(NO_CLASS),
    ],
    [],
  ],
])

rows('solvers', [
  ['unseen flags', [holder(), solver], []],
  ['with the flag', [controller(['-enable-cert-manager']), holder(), solver], []],
  ['without it', [controller(), holder(), solver], WARNED, '-enable-cert-manager'],
  ['its site', [controller(), solver, site()], WARNED],
  ['only the label', [holder(), f5Ingress('b/x', {}, { labels })], DENIED],
])

const REJECTED = ['deny f5-virtual-server-rejected']
const app = { name: 'app', service: 'web', port: 80 }
const split = upstream => [90, 10].map((weight, index) => ({ weight, action: { pass: index ? upstream : 'app' } }))
const when = (condition, action) => ({ conditions: [condition], action })

rows('rejections', [
  ['a proxy', [routed({ path: '/', action: { proxy: { upstream: 'web' } } })], REJECTED, 'Name its upstream, "app"'],
  ['a split', [routed({ path: '/', splits: split('next') })], REJECTED, '"next"'],
  ['a match', [routed({ ...pass('/'), matches: [when({ header: 'x', value: '1' }, { pass: 'next' })] })], REJECTED],
  ['an upstream named by a variable', [site({ upstreams: [{ ...app, name: '${APP}' }] })], []],
  ['an upstream twice', [site({ upstreams: [app, app] })], REJECTED],
  ['a path twice', [routed(pass('=/a'), pass('= /a'))], REJECTED, 'spec.routes[0]'],
  ['no action', [routed({ path: '/' })], REJECTED],
  ['two actions', [routed({ ...pass('/'), route: 'api' })], REJECTED],
  ['a subroute that delegates', [virtualServerRoute('b/api', { subroutes: [{ path: '/a', route: 'x' }] })], REJECTED],
  ...['a', '', '=a', '/a b', '/{id}', '/a\\.b', '~ ^/(a'].map(path => [`path ${path}`, [routed(pass(path))], REJECTED]),
  [
    'sound paths',
    [routed(...['/a', '=/a', '^~ /b', '~ ^/(?!x)a{2}', '~* \\.png$', '/var/*'].map(path => pass(path)))],
    [],
  ],
  ['empty splits beside an action', [routed({ ...pass('/'), splits: [] })], []],
  ['no upstreams', [site({ upstreams: null, routes: [{ path: '/', action: { return: { body: 'ok' } } }] })], []],
])

const LEFT_OUT = ['warn f5-virtual-server-route-left-out']
const api = (spec = {}, key = 'b/api') => virtualServerRoute(key, spec, { labels: { app: 'api' } })
const subroutes = (...paths) => ({ subroutes: paths.map(path => pass(path)) })
const naming = (...paths) => routed(...paths.map(path => ({ path, route: 'api' })))
const selecting = routed({ path: '/', routeSelector: { matchLabels: { app: 'api' } } })

rows('delegation', [
  ['unseen', [naming('/api')], []],
  ['in another namespace', [api({}, 'c/api'), naming('/api')], LEFT_OUT, 'does not exist'],
  ['another host', [api({ host: 'api.example.com' }), naming('/api')], LEFT_OUT, '"api.example.com"'],
  ['another class', [api(INTERNAL), naming('/api')], LEFT_OUT],
  ['no class', [api(NO_CLASS), naming('/api')], []],
  [
    'an edit of the subroutes',
    [api(), naming('/api'), api(subroutes('/v1'))],
    LEFT_OUT,
    'VirtualServer b/site',
    '"/v1"',
  ],
  ['all its patterns', [api(subroutes('~/a', '~ /b')), naming('~ /a', '~/b')], []],
  ['one of its patterns', [api(subroutes('~/a')), naming('~/a', '~/b')], LEFT_OUT],
  ['one path under one selector', [selecting, api(), api({}, 'c/api')], WARNED, 'VirtualServerRoute b/api'],
  ['a spare with the same path', [naming('/api'), api(), api({}, 'c/api')], []],
])

const tls = { secret: 'shop' }
const https = service('b/web', { ports: [{ name: 'https', port: 443, appProtocol: 'https' }] })
rows('general rules', [
  ['no Service', [service('a/web'), site()], ['warn backend-service-missing']],
  ['a Service elsewhere', [service('a/web'), site({ upstreams: [{ ...app, service: 'a/web' }] })], []],
  ['no port', [https, site()], ['warn backend-port-missing'], '502'],
  [
    'plain text to TLS',
    [https, site({ upstreams: [{ ...app, port: 443 }] })],
    ['warn backend-expects-tls'],
    'tls.enable: true',
  ],
  ['TLS to TLS', [https, site({ upstreams: [{ ...app, port: 443, tls: { enable: true } }] })], []],
  ['no Secret', [secret('b/other'), site({ tls })], ['warn secret-missing']],
  ['an ordered Secret', [secret('b/other'), site({ tls: { ...tls, 'cert-manager': { issuer: 'x' } } })], []],
])

t.test('the policy', async t => {
  const under = (policy, manifest) => verdicts(reviewLast([f5Class(), manifest], policy))
  const owned = { hosts: [{ match: 'shop.example.com', namespaces: ['a'] }] }
  t.same(under(owned, site()), ['deny host-not-allowed'])
  t.same(under(owned, naming('/api')), ['deny host-not-allowed'])
  const shared = {
    hosts: [
      { match: 'shop.example.com', namespaces: ['b'] },
      { match: 'shop.example.com', paths: ['/api'], namespaces: ['c'] },
    ],
  }
  t.same(under(shared, routed(pass('/'), { path: '/api', route: 'c/api' })), [])
  t.same(under(shared, api({}, 'c/api')), [])
  t.same(under(shared, routed(pass('/api/v1'))), ['deny host-not-allowed'])
  const joining = route => verdicts(reviewLast([f5Class(), holder({ routes: [route] }), api()], owned))
  t.same(joining({ path: '/api', route: 'b/api' }), [])
  t.same(joining({ path: '/api', routeSelector: { matchLabels: { app: 'api' } } }), ['deny host-not-allowed'])
  const secure = { guardrails: [{ requireTls: true }] }
  t.same(
    [site(), site({ tls }), api()].map(manifest => under(secure, manifest)),
    [['deny tls-required'], [], []],
  )
  const inside = { classes: { nginx: { internetFacing: true } }, guardrails: [{ allowInternetFacing: false }] }
  t.same(
    [NO_CLASS, INTERNAL].map(spec => under(inside, site(spec)).length),
    [1, 0],
  )
  const rule = {
    id: 'needs-tls',
    when: "controller == 'f5-nginx'",
    expression: 'routes.all(route, route.tls)',
    message: 'No TLS.',
    fix: 'Add one.',
  }
  t.same(
    [site(), site({ tls })].map(manifest => under({ customRules: [rule] }, manifest)),
    [['deny needs-tls'], []],
  )
})

t.test('one apply reports a pair once', async t => {
  t.same(verdicts(check([f5Class(), holder(), f5Ingress('b/api')])), DENIED)
})

t.test('rivals share a lock', async t => {
  const locks = (manifest, state = [holder()]) =>
    newLocks(decode(manifest), undefined, storeWith([f5Class(), ...state]))
      .filter(({ against }) => against?.endsWith('k8s.nginx.org'))
      .map(({ lock: { name, key } }) => [name, key])
  t.equal(locks(site()).length, 1)
  for (const rival of [site(NO_CLASS), f5Ingress('b/x'), master('b/x')]) t.same(locks(rival), locks(site()))
  t.same([locks(minion('b/x')), locks(solver), locks(f5Ingress('b/x'), [])], [[], [], []])
})

const snapshotOf = manifests => new ClusterSnapshot(storeWith([f5Class(), ...manifests]))

t.test('explain a URL', async t => {
  const ask = (manifests, path, more = {}) =>
    explainUrl({ scheme: 'http', host: 'shop.example.com', port: 80, path, ...more }, snapshotOf(manifests))
      .balancers[0]
  const paths = routed(...['/', '/img/big', '^~ /img', '~* \\.png$', '=/a.png'].map(path => pass(path)))
  t.same(
    ['/a.png', '/b.PNG', '/img/a.png', '/img/big.png', '/imgs'].map(path => ask([paths], path).winner.path),
    ['=/a.png', '~* \\.png$', '^~ /img', '~* \\.png$', '^~ /img'],
  )
  t.same(ask([selecting, api({}, 'c/api')], '/api/x').outcome, { service: 'c/web' })
  t.same(ask([naming('/api'), api(subroutes('/api', '/v1'))], '/api').outcome, { status: 404 })
  t.match(ask([holder(), f5Ingress('b/x', {}, born(2024))], '/'), {
    outcome: { service: 'a/web' },
    shadowed: [{ ingress: 'b/x' }],
  })
  t.match(ask([holder(), f5Ingress('b/x', {}, born(2010))], '/'), {
    outcome: { service: 'b/web' },
    shadowed: [{ route: 'VirtualServer a/shop' }],
  })
  t.equal(ask([holder(), solver], CHALLENGE).winner.ingress, 'a/solver')
  t.same(ask([site({ tls: { ...tls, redirect: { enable: true } } })], '/').outcome, {
    status: 301,
    location: 'https://shop.example.com/',
  })
  const moved = routed({
    ...pass('/'),
    matches: [when({ cookie: 'v', value: '!old' }, { redirect: { url: '${scheme}://new.example.com' } })],
  })
  const withCookie = cookie => ask([moved], '/', { headers: new Map([['cookie', cookie]]) }).outcome
  t.same(
    [withCookie('a=1; v=OLD'), withCookie('v=new')],
    [{ service: 'b/web' }, { status: 301, location: 'http://new.example.com' }],
  )
  t.match(ask([site({ listener: { http: 'one' } })], '/').doubt, 'GlobalConfiguration')
})

t.test('explain an object', async t => {
  const explain = (...manifests) => explainObject(decode(manifests.at(-1)), snapshotOf(manifests))
  t.match(explain(naming('/api'), api()).controller, { balancer: 'class nginx', why: [/nginx/, /b\/site delegates/] })
  t.match(explain(controller(), holder(), f5Ingress('b/x', {}, born(2024))).cause, {
    evidence: /VirtualServer a\/shop/,
  })
})
