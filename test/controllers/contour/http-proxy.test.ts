import t from 'tap'
import { contourIngress } from '../../../src/controllers/contour/examples.js'
import {
  childProxy,
  delegation,
  include,
  proxyRoute,
  rootProxy,
  tlsProxy,
} from '../../../src/controllers/contour/http-proxy/examples.js'
import { newLocks } from '../../../src/engine/locks.js'
import { secret } from '../../../src/toolkit/certificates/examples.js'
import { deployment, ingress, ingressClass, service } from '../../../src/toolkit/examples.js'
import { routed } from '../../support/explain-controller.js'
import { check, decode, reviewLast, storeWith, table, verdicts } from '../../support/review.js'

const CLASS = ingressClass('contour', 'projectcontour.io/ingress-controller')
const contour = (name, ...args) =>
  deployment(`projectcontour/${name}`, {
    image: 'ghcr.io/projectcontour/contour:v1.33.0',
    args: ['serve', '--ingress-status-address=192.0.2.1', ...args],
  })
const at = (...routes) => ({ routes })
const including = (...includes) => ({ includes, routes: [] })
const when = (...conditions) => proxyRoute('/', 'next', { conditions })
const HEADER = { header: { name: 'X-Beta', exact: 'yes' } }
const RELEASE = { annotations: { 'meta.helm.sh/release-name': 'shop' } }
const ROOT = rootProxy('a/shop')
const DELEGATING = rootProxy('a/shop', { includes: [include('b/api', '/api')] })
const CHILD = childProxy('b/api', at(proxyRoute('/v1', 'api')))
const byCharacters = (key, path) => contourIngress(key, {}, { path, pathType: 'ImplementationSpecific' })
const DOWN = 'the host is down until the old root is gone'
const [DENY, WARN] = [['deny duplicate-route'], ['warn duplicate-route']]

t.test('roots', async t => {
  const classed = (key, ingressClassName) => rootProxy(key, { ingressClassName })
  table(t, [
    [
      'one fqdn in another case',
      [ROOT, rootProxy('b/shop', { virtualhost: { fqdn: 'Shop.example.com' } })],
      DENY,
      'HTTPProxy a/shop',
    ],
    ['a rename', [rootProxy('a/old', {}, RELEASE), rootProxy('a/new', {}, RELEASE)], WARN, DOWN, 'rename'],
    [
      'a hand-over',
      [rootProxy('a/shop', {}, { annotations: { 'ingress-guard/hand-over-to': 'b' } }), rootProxy('b/shop')],
      WARN,
      DOWN,
    ],
    ['an update', [ROOT, rootProxy('a/shop', at(proxyRoute('/new')))], []],
    ['two classes', [classed('a/shop', 'inner'), classed('b/shop', 'outer')], []],
    [
      'two classes of one Contour',
      [contour('one', '--ingress-class-name=inner,outer'), classed('a/shop', 'inner'), classed('b/shop', 'outer')],
      DENY,
    ],
    ['no class beside the stock one', [ROOT, classed('b/shop', 'contour')], WARN, 'cannot be seen'],
    [
      'the annotation outranks the field',
      [
        classed('a/shop', 'inner'),
        rootProxy(
          'b/shop',
          { ingressClassName: 'inner' },
          { annotations: { 'projectcontour.io/ingress.class': 'outer' } },
        ),
      ],
      [],
    ],
    [
      'a Contour for each team',
      [contour('a', '--watch-namespaces=a'), contour('b', '--watch-namespaces=b'), ROOT, rootProxy('b/shop')],
      [],
    ],
  ])
})

t.test('equal routes', async t => {
  const bare = proxyRoute('/', 'other', { conditions: [] })
  table(t, [
    ['in one proxy', [rootProxy('a/shop', at(proxyRoute(), bare))], DENY, 'spec.routes[0]'],
    ['to one Service', [rootProxy('a/shop', at(proxyRoute(), proxyRoute()))], WARN],
    ['no path and "/" differ in a child', [childProxy('a/shop', at(proxyRoute(), bare))], []],
    ['narrowed by a header', [rootProxy('a/shop', at(proxyRoute(), when(HEADER)))], []],
    [
      'in a child and its root',
      [rootProxy('a/shop', { includes: [include('b/api', '/api')], ...at(proxyRoute('/api/v1')) }), CHILD],
      WARN,
      'only that of a/shop',
    ],
  ])
})

t.test('against an Ingress', async t => {
  const site = contourIngress('c/site')
  const given = [CLASS, contour('contour')]
  const rows = [
    ['the same path', [site, ROOT], DENY, 'Ingress c/site', 'replaces'],
    ['the other way round', [ROOT, site], DENY, 'HTTPProxy a/shop'],
    ['a child', [DELEGATING, byCharacters('c/site', '/api/v1'), CHILD], DENY, 'shop.example.com/api/v1'],
    ['an Ingress under a child', [DELEGATING, CHILD, byCharacters('c/site', '/api/v1')], DENY, 'HTTPProxy b/api'],
    ['a root that mounts a child on it', [CHILD, byCharacters('c/site', '/api/v1'), DELEGATING], DENY],
    ['another path', [ROOT, contourIngress('c/site', {}, { path: '/blog' })], []],
    ['a move to the same Service', [contourIngress('a/site'), ROOT], WARN],
    [
      'a Prefix path over the same text',
      [rootProxy('a/shop', at(proxyRoute('/x'))), contourIngress('c/site', {}, { path: '/x' })],
      ['warn route-takeover'],
    ],
    ["a header on another team's path", [site, rootProxy('a/shop', at(when(HEADER)))], ['warn route-takeover']],
    ["a header on one's own", [site, rootProxy('c/shop', at(when(HEADER)))], []],
    [
      'another controller',
      [ROOT, ingressClass('nginx', 'k8s.io/ingress-nginx'), ingress('c/site', { className: 'nginx' })],
      [],
    ],
  ] as const
  table(
    t,
    rows.map(([name, manifests, ...rest]) => [name, [...given, ...manifests], ...rest]),
  )
  const backed = [...given, ...['a/web', 'b/api', 'c/web'].map(key => service(key))]
  t.equal(check([site, ROOT], backed).length, 1, 'one finding for the pair')
  t.equal(check([byCharacters('c/site', '/api/v1'), DELEGATING, CHILD], backed).length, 1, 'and with a child')
})

t.test('rivals share a lock', async t => {
  const store = storeWith([CLASS, CHILD])
  const lockOf = manifest => newLocks(decode(manifest), undefined, store).find(({ against }) => against)?.lock
  const [first, second, third] = [ROOT, rootProxy('b/shop', at(proxyRoute('/x'))), contourIngress('c/site')].map(lockOf)
  t.match(
    [second, third],
    [
      { name: first?.name, key: first?.key },
      { name: first?.name, key: first?.key, variant: 'Ingress' },
    ],
  )
  t.equal(first?.variant, undefined)
  t.notOk(
    newLocks(decode(contourIngress('c/site')), undefined, storeWith([CLASS])).some(({ against }) => against),
    'none without the CRD',
  )
})

t.test('mistakes', async t => {
  const [ROUTE, ROOTS, INCLUDE] = [
    ['deny contour-invalid-route'],
    ['deny contour-invalid-root'],
    ['warn contour-broken-include'],
  ]
  const foreign = tlsProxy('a/shop', { secretName: 'certs/all' })
  table(t, [
    ['two paths', [rootProxy('a/shop', at(when({ prefix: '/a' }, { exact: '/b' })))], ROUTE, 'every route'],
    ['a lookahead', [rootProxy('a/shop', at(when({ regex: '/(?!a)' })))], ROUTE],
    ['no action', [rootProxy('a/shop', at({ services: [] }))], ROUTE],
    ['two actions', [rootProxy('a/shop', at(proxyRoute('/', 'web', { requestRedirectPolicy: {} })))], ROUTE],
    ['a redirect alone', [rootProxy('a/shop', at({ requestRedirectPolicy: { hostname: 'example.com' } }))], []],
    [
      'equal includes',
      [CHILD, rootProxy('a/shop', including(include('b/api', '/x'), include('b/two', '/x')))],
      ROUTE,
      'b/two',
    ],
    ['two includes of "/"', [rootProxy('a/shop', including(include('b/api', '/'), include('b/two')))], []],
    ['an exact include', [rootProxy('a/shop', including({ name: 'x', conditions: [{ exact: '/x' }] }))], ROUTE],
    ['an empty root', [rootProxy('a/shop', at())], ROOTS],
    ['an empty tls', [tlsProxy('a/shop', {})], ROOTS, 'neither'],
    [
      'passthrough',
      [tlsProxy('a/shop', { passthrough: true }, { routes: [], tcpproxy: { services: [{ name: 'web', port: 443 }] } })],
      [],
    ],
    ['outside the root namespaces', [contour('one', '--root-namespaces=edge'), ROOT], ROOTS, 'edge'],
    ['a child there', [contour('one', '--root-namespaces=edge'), CHILD], []],
    ['a missing child', [childProxy('b/other'), DELEGATING], INCLUDE, '502'],
    [
      'a child of another class',
      [contour('one'), childProxy('b/api', { ingressClassName: 'inner' }), DELEGATING],
      INCLUDE,
    ],
    [
      'a child that becomes a root',
      [DELEGATING, CHILD, rootProxy('b/api', { virtualhost: { fqdn: 'api.example.com' } })],
      INCLUDE,
      'a/shop',
    ],
    [
      'a cycle',
      [
        DELEGATING,
        childProxy('b/two', including(include('b/api'))),
        childProxy('b/api', including(include('b/two', '/x'))),
      ],
      INCLUDE,
      'leads back',
    ],
    ['a delegation to all', [delegation('certs/d', 'all', '*'), foreign], []],
    ['a star among names', [delegation('certs/d', 'all', '*', 'b'), foreign], ['warn contour-secret-not-delegated']],
    ['delegations that cannot be seen', [foreign], []],
  ])
})

t.test('includes that multiply are cut short', async t => {
  const layers = Array.from({ length: 40 }, (_, n) =>
    childProxy(`a/c${n}`, { includes: ['/l', '/r'].map(prefix => include(`a/c${n + 1}`, prefix)) }),
  )
  const tree = [rootProxy('a/shop', including(include('a/c0'))), childProxy('a/c40'), ...layers]
  t.strictSame(verdicts(check(tree, [service('a/web')])), [])
  t.equal(routed('http://shop.example.com/l/r/x', tree)?.winner?.route, 'HTTPProxy a/c2')
})

t.test('general rules', async t => {
  table(t, [
    ['a missing Service of a child alone', [service('b/other'), CHILD], ['warn backend-service-missing']],
    ['a missing port', [service('a/web', { ports: [{ port: 8080 }] }), ROOT], ['warn backend-port-missing'], '503'],
    ['a missing Secret', [secret('a/other'), tlsProxy('a/shop', { secretName: 'shop' })], ['warn secret-missing']],
    [
      "is not its child's",
      [secret('a/other'), tlsProxy('a/shop', { secretName: 'shop' }, including(include('b/api'))), CHILD],
      [],
    ],
  ])
  const secure = service('a/web', { ports: [{ name: 'https', port: 443, targetPort: 8443 }] })
  const speaking = protocol => rootProxy('a/shop', at({ services: [{ name: 'web', port: 443, protocol }] }))
  t.match(reviewLast([secure, speaking(undefined)]), [{ severity: 'warn', fix: /protocol: tls/ }])
  t.strictSame(reviewLast([secure, speaking('tls')]), [])
})

t.test('the policy', async t => {
  const owned = { hosts: [{ match: 'shop.example.com', namespaces: ['a'] }] }
  const reserving = (path, namespace) => ({
    hosts: [...owned.hosts, { match: 'shop.example.com', paths: [path], namespaces: [namespace] }],
  })
  const strict = { guardrails: [{ requireTls: true, allowHostless: false, allowWildcardHosts: false }] }
  const custom = {
    customRules: [
      {
        id: 'no-v1',
        kinds: ['HTTPProxy'],
        expression: "controller == 'contour' && routes.all(r, r.host + r.path != 'shop.example.com/api/v1')",
        message: 'Retired.',
        fix: 'Use v2.',
      },
    ],
  }
  const REFUSED = ['deny host-not-allowed']
  const rows = [
    ["another team's root", owned, [rootProxy('b/shop')], REFUSED],
    ['one that only includes', owned, [rootProxy('b/shop', including(include('b/api')))], REFUSED],
    ['a delegated child', owned, [DELEGATING, CHILD], []],
    [
      'the child of a root at fault',
      { hosts: [{ match: 'shop.example.com', namespaces: ['c'] }, ...reserving('/pay', 'pay').hosts.slice(1)] },
      [DELEGATING, CHILD],
      [],
    ],
    ['a child beside a reserved path', reserving('/pay', 'pay'), [DELEGATING, CHILD], []],
    ["a child in a third team's path", reserving('/api/v1', 'pay'), [DELEGATING, CHILD], REFUSED],
    ['a root that hands a path to its owner', reserving('/api', 'b'), [CHILD, DELEGATING], []],
    [
      'a root that takes it by a child of its own',
      reserving('/api', 'b'),
      [childProxy('a/api'), rootProxy('a/shop', including(include('a/api', '/api')))],
      REFUSED,
    ],
    ['a root without TLS', strict, [ROOT], ['deny tls-required']],
    ['its child', strict, [DELEGATING, CHILD], []],
    ['a child alone', strict, [CHILD], []],
    [
      'a public class',
      { classes: { contour: { internetFacing: true } }, guardrails: [{ allowInternetFacing: false }] },
      [ROOT],
      ['deny internet-facing-not-allowed'],
    ],
    ['a custom rule sees the joined route', custom, [DELEGATING, CHILD], ['deny no-v1']],
  ] as const
  for (const [name, policy, manifests, want] of rows) t.strictSame(verdicts(reviewLast(manifests, policy)), want, name)
})

t.test('derived proxies', async t => {
  const ownedBy = apiVersion => ({ ownerReferences: [{ apiVersion }] })
  const knative = (fqdn, className, name = className) =>
    rootProxy(
      `a/${name}`,
      { virtualhost: { fqdn }, ...at(when({ header: { name: 'K-Network-Hash', exact: 'override' } }), when()) },
      {
        labels: { 'contour.networking.knative.dev/parent': 'hello' },
        annotations: { 'projectcontour.io/ingress.class': className },
        metadata: ownedBy('networking.internal.knative.dev/v1alpha1'),
      },
    )
  const policy = { hosts: [{ match: '*', namespaces: ['platform'] }], guardrails: [{ requireTls: true }] }
  for (const fqdn of [
    'hello.a',
    'hello.a.svc',
    'hello.a.svc.cluster.local',
    'hello-00001.gen-1.hello.a.net-contour.invalid',
  ])
    t.strictSame(reviewLast([knative(fqdn, 'contour-internal')], policy), [], fqdn)
  for (const fqdn of ['hello.a', 'shop.example.com', 'hello.b.svc'])
    t.match(verdicts(reviewLast([knative(fqdn, 'contour-external')], policy)), ['deny host-not-allowed'], fqdn)
  const flagger = (...routes) => childProxy('b/api', at(...routes), { metadata: ownedBy('flagger.app/v1beta1') })
  const both = contour('one', '--ingress-class-name=contour-internal,contour-external')
  table(t, [
    [
      'a change of visibility',
      [both, knative('hello.example.com', 'contour-internal'), knative('hello.example.com', 'contour-external')],
      [],
    ],
    [
      "Knative on a live root's host",
      [rootProxy('b/shop', { ingressClassName: 'contour-external' }), knative('shop.example.com', 'contour-external')],
      DENY,
    ],
    ['an A/B test', [DELEGATING, flagger(when({ prefix: '/', ...HEADER }), proxyRoute())], []],
    [
      'one on two headers',
      [DELEGATING, flagger(when({ prefix: '/', ...HEADER }, { prefix: '/', ...HEADER }))],
      ['warn contour-invalid-route'],
    ],
  ])
})

t.test('who gets a URL', async t => {
  const services = ['a/web', 'a/next', 'b/api', 'c/web'].map(key => service(key))
  const weighted = {
    services: [
      { name: 'next', port: 80, weight: 0 },
      { name: 'web', port: 80, weight: 100 },
    ],
  }
  const secured = more => tlsProxy('a/shop', { secretName: 'shop' }, at(proxyRoute('/', 'web', more)))
  const rows = [
    ['/api/v1/x', [DELEGATING, CHILD], { service: 'b/api' }],
    ['/api/v2', [DELEGATING, CHILD], { service: 'a/web' }],
    ['/api/v1', [DELEGATING], { status: 502 }],
    ['/api/v1', [DELEGATING, CHILD, byCharacters('c/site', '/api/v1')], { service: 'b/api' }],
    ['/api/v1', [DELEGATING, CHILD, contourIngress('c/site', {}, { path: '/api/v1' })], { service: 'c/web' }],
    ['/', [ROOT, rootProxy('b/shop')], { status: 404 }],
    ['/', [ROOT, rootProxy('b/shop'), contourIngress('c/site')], { service: 'c/web' }],
    ['/', [rootProxy('a/shop', { virtualhost: { fqdn: '*.example.com' } })], { service: 'a/web' }],
    ['/', [rootProxy('a/shop', at(when(HEADER), weighted))], { service: 'a/web' }],
    [
      '/',
      [rootProxy('a/shop', at(proxyRoute(), when({ header: { name: 'x', notpresent: true } })))],
      { service: 'a/next' },
    ],
    ['/ab', [rootProxy('a/shop', at(proxyRoute(), when({ exact: '/a' })))], { service: 'a/web' }],
    [
      '/ab',
      [rootProxy('a/shop', at(proxyRoute(), when({ exact: '/a' }, { header: { name: 'x', notpresent: true } })))],
      { service: 'a/next' },
    ],
    ['/', [secured({})], { status: 301, location: 'https://shop.example.com/' }],
    ['/', [secured({ permitInsecure: true })], { service: 'a/web' }],
  ] as const
  for (const [index, [path, manifests, want]] of rows.entries())
    t.strictSame(
      routed(`http://shop.example.com${path}`, [CLASS, ...services, ...manifests])?.outcome,
      want,
      `row ${index}`,
    )
  const stripping = childProxy(
    'b/api',
    at(proxyRoute('/v1', 'api', { pathRewritePolicy: { replacePrefix: [{ replacement: '/' }] } })),
  )
  t.match(JSON.stringify(routed('http://shop.example.com/api/v1/x', [DELEGATING, stripping])), '/api/v1/x becomes /x,')
})
