import { inspect } from 'node:util'
import { inflateRawSync } from 'node:zlib'
import t from 'tap'
import { excerptOf } from '../../../src/cli/formats/excerpt.js'
import { ingressController, openShiftIngress, route } from '../../../src/controllers/openshift/examples.js'
import { newLocks } from '../../../src/engine/locks.js'
import { pack } from '../../../src/kube/reservations/manifest.js'
import { builtInCatalogue } from '../../../src/plugins.js'
import { deployment, ingress, ingressClass, manifest, service } from '../../../src/toolkit/examples.js'
import { routed } from '../../support/explain-controller.js'
import { decode, policyOf, reviewLast, storeWith, table, verdicts } from '../../support/review.js'

const STRICT = ingressController()
const SHARING = ingressController('default', { routeAdmission: { namespaceOwnership: 'InterNamespaceAllowed' } })
const WILDCARDS = ingressController('default', { routeAdmission: { wildcardPolicy: 'WildcardsAllowed' } })
const CLASS = ingressClass('openshift-default', 'openshift.io/ingress-to-route')
const shard = type => ingressController(type, { routeSelector: { matchLabels: { type } } })
const router = (env = {}) =>
  deployment('openshift-ingress/router-default', {
    image: 'example.com/release@sha256:0',
    env: Object.entries({ ROUTER_SERVICE_NAME: 'default', ...env }).map(([name, value]) => ({ name, value })),
  })
const SHARING_ENV = { ROUTER_DISABLE_NAMESPACE_OWNERSHIP_CHECK: 'true' }
const since = year => ({ metadata: { creationTimestamp: `${year}-01-01T00:00:00Z` } })
const madeFrom = name => ({ metadata: { ownerReferences: [{ kind: 'Ingress', name, controller: true }] } })
const typed = type => ({ labels: { type } })
const [EDGE, PASSTHROUGH] = ['edge', 'passthrough'].map(termination => ({ tls: { termination } }))
const OTHER = { to: { name: 'other' } }
const API = { path: '/api' }
const WILD = { wildcardPolicy: 'Subdomain' }
const SHOP = route('a/shop')
const [DENIED, WARNED] = [['deny duplicate-route'], ['warn duplicate-route']]

t.test('a host belongs to one namespace', async t => {
  const api = route('b/api', API)
  const refused = { status: { ingress: [{ conditions: [{ type: 'Admitted', status: 'False' }] }] } }
  const handsOver = route('a/shop', {}, { annotations: { 'ingress-guard/hand-over-to': 'b' } })
  const inTeam = ingressController('team', { namespaceSelector: { matchLabels: { team: 'x' } } })
  const namespace = (name, team) => manifest('v1', 'Namespace', name, { labels: { team } }, {})
  table(t, [
    ['by the IngressController', [STRICT, SHOP, api], DENIED, 'Route a/shop', 'HostAlreadyClaimed'],
    ['by the workload', [router(), SHOP, api], DENIED],
    ['no router is visible', [SHOP, api], WARNED, 'unless'],
    ['sharing', [SHARING, SHOP, api], []],
    ['sharing by the workload', [router(SHARING_ENV), SHOP, api], []],
    ['the workload has yet to follow', [SHARING, router(), SHOP, api], []],
    ['a router that changes hosts', [router({ ROUTER_OVERRIDE_HOSTNAME: 'true' }), SHOP, api], WARNED],
    ['one namespace', [STRICT, SHOP, route('a/api', API)], []],
    ['a shard of its own too', [STRICT, shard('x'), SHOP, route('b/api', API, typed('x'))], WARNED],
    ['a shard that takes neither', [STRICT, shard('x'), SHOP, api], DENIED],
    ['two shards', [shard('x'), shard('y'), route('a/s', {}, typed('x')), route('b/s', {}, typed('y'))], []],
    ['namespaces on one shard', [inTeam, namespace('a', 'x'), namespace('b', 'x'), SHOP, api], DENIED],
    ['namespaces apart', [inTeam, namespace('a', 'x'), namespace('b', 'y'), SHOP, api], []],
    ['namespaces unseen', [inTeam, SHOP, api], WARNED],
    ['its owner, beside a loser', [STRICT, route('b/s', {}, since(2020)), route('a/s', API, since(2021)), api], []],
    ['a loser again', [STRICT, route('b/s', {}, since(2022)), route('a/s', {}, since(2021)), api], DENIED],
    ['a rival that no router admits', [STRICT, { ...SHOP, ...refused }, api], WARNED],
    ['a hand-over', [STRICT, handsOver, api], WARNED],
    ['a solver', [STRICT, SHOP, route('b/acme', { path: '/.well-known/acme-challenge/x' })], WARNED],
  ])
})

t.test('the same requests', async t => {
  const sub = { host: undefined, subdomain: 'shop' }
  const withDomain = ingressController('default', { domain: 'example.com' })
  table(t, [
    ['one path', [SHOP, route('a/next', OTHER)], DENIED],
    ['one path on a shared host', [SHARING, SHOP, route('b/next')], DENIED, 'shop.example.com/'],
    ['one finding for both causes', [STRICT, SHOP, route('b/next')], DENIED],
    ['a plain copy', [SHOP, route('a/next')], WARNED],
    ['one for each scheme', [SHOP, route('a/next', EDGE)], DENIED],
    ['labels that hint at shards', [SHOP, route('a/next', OTHER, typed('internal'))], WARNED],
    ['no path and a slash', [SHOP, route('a/next', { ...OTHER, path: '/' })], WARNED, 'admits both'],
    ['the same, for each scheme', [SHOP, route('a/next', { ...EDGE, path: '/' })], []],
    ['beside passthrough', [route('a/s', PASSTHROUGH), route('a/api', { ...API, ...EDGE })], DENIED, 'Passthrough'],
    ['plain beside passthrough', [route('a/s', PASSTHROUGH), route('a/api', API)], []],
    ['generated hosts', [STRICT, route('a/s', { host: undefined }), route('b/s', { host: undefined })], []],
    ['one subdomain', [STRICT, route('a/s', sub), route('b/s', sub)], DENIED],
    ['a subdomain and its host', [withDomain, SHOP, route('b/s', sub)], DENIED],
    ['a host and its subdomain', [withDomain, route('b/s', sub), SHOP], DENIED],
    ['two wildcards', [WILDCARDS, route('a/s', WILD), route('b/s', { ...WILD, host: 'x.example.com' })], DENIED],
    ['wildcards are off', [STRICT, route('a/s', WILD), route('b/s', WILD)], ['warn openshift-wildcard-refused']],
    ['wildcards may be on', [route('b/s', WILD)], []],
  ])
})

t.test('Ingresses', async t => {
  const site = openShiftIngress('a/site')
  const child = route('a/site-x', { path: '/' }, madeFrom('site'))
  const [NO_ROUTE, PARTLY] = [['deny openshift-no-route'], ['warn openshift-no-route']]
  const passthrough = { annotations: { 'route.openshift.io/termination': 'passthrough' } }
  const nginx = ingressClass('nginx', 'k8s.io/ingress-nginx')
  const second = ingressClass('openshift-x', 'openshift.io/ingress-to-route')
  table(t, [
    ['against a Route', [STRICT, SHOP, openShiftIngress('b/api', API)], DENIED, 'Route a/shop'],
    ['a Route against one', [STRICT, site, route('b/api', API)], DENIED, 'Ingress a/site'],
    ['one of another class', [STRICT, second, ingress('a/s', { className: 'openshift-x' }), route('b/s')], DENIED],
    ['two on one host', [STRICT, site, openShiftIngress('b/api', API)], DENIED],
    ['two on one path', [STRICT, site, openShiftIngress('b/site')], DENIED],
    ['two that share', [SHARING, site, openShiftIngress('b/api', API)], []],
    ['rivals of both kinds', [STRICT, site, route('a/x', { path: '/x' }), openShiftIngress('b/api', API)], DENIED],
    ['its own Route', [STRICT, site, child], []],
    ['its own Route, stored', [STRICT, child, site], []],
    ["a rival's Route", [STRICT, site, child, route('b/api', API)], DENIED, 'Ingress a/site'],
    ['a Route whose Ingress is unseen', [STRICT, route('b/s'), child], WARNED],
    ["another controller's", [STRICT, nginx, ingress('a/site', { className: 'nginx' }), route('b/s')], []],
    ['without a class', [STRICT, CLASS, SHOP, ingress('b/api', API)], WARNED],
    ['without a class, elsewhere', [nginx, ingress('a/s', { pathType: 'Exact' })], ['warn ingress-class-unset']],
    ["OpenShift's annotation, elsewhere", [nginx, ingress('a/s', { className: 'nginx', ...passthrough })], []],
    ['an Exact path claims nothing', [STRICT, openShiftIngress('a/s', { pathType: 'Exact' }), route('b/s')], []],
    ['only Exact', [openShiftIngress('a/s', { pathType: 'Exact' })], NO_ROUTE, 'Exact'],
    ['no host', [openShiftIngress('a/s', { host: '' })], NO_ROUTE, 'no host'],
    ['a path is left', [openShiftIngress('a/s', { paths: [{}, { ...API, pathType: 'Exact' }] })], PARTLY],
    ['passthrough with a path', [openShiftIngress('a/s', passthrough)], PARTLY, 'empty path'],
    ['no secretName', [openShiftIngress('a/s', { spec: { tls: [{ hosts: ['shop.example.com'] }] } })], PARTLY],
    ['the default certificate', [openShiftIngress('a/s', { spec: { tls: [{}] } })], []],
    ['a wildcard', [STRICT, openShiftIngress('a/s', { host: '*.example.com' })], ['warn openshift-wildcard-refused']],
  ])
})

t.test('the path of a request', async t => {
  const web = service('a/web')
  const onPort = targetPort => route('a/shop', { port: { targetPort } })
  const named = service('a/web', { ports: [{ name: 'http', port: 80, targetPort: 'web' }] })
  const secure = service('a/web', { ports: [{ name: 'https', port: 443, targetPort: 8443 }] })
  const external = { tls: { termination: 'edge', externalCertificate: { name: 'shop' } } }
  const secret = manifest('v1', 'Secret', 'a/other', {}, {})
  const NO_PORT = ['warn backend-port-missing']
  table(t, [
    ...['http', 8080, '8080', undefined].map(port => [`targetPort ${inspect(port)}`, [web, onPort(port)], []]),
    ["the Service's number", [web, onPort(80)], NO_PORT, 'Set targetPort to "http"'],
    ["the container's name", [named, onPort('web')], NO_PORT],
    ['a number for a named port', [named, onPort(9000)], []],
    ['an edit of the Service', [web, onPort('http'), secure], NO_PORT],
    ['no Service', [web, route('a/shop', OTHER)], ['warn backend-service-missing'], 'namespace of the Route'],
    ['no Service and no share', [web, route('a/shop', { alternateBackends: [{ name: 'next', weight: 0 }] })], []],
    ['edge to a TLS port', [secure, route('a/shop', EDGE)], ['warn backend-expects-tls'], 'reencrypt'],
    ['passthrough to it', [secure, route('a/shop', PASSTHROUGH)], []],
    ['no Secret', [secret, route('a/shop', external)], ['warn secret-missing'], 'refuses the Route'],
    [
      'a fault of the Ingress is not repeated',
      [service('a/other'), openShiftIngress('a/site'), route('a/site-x', { path: '/' }, madeFrom('site'))],
      [],
    ],
  ])
})

t.test('the policy', async t => {
  const hosts = { hosts: [{ match: 'shop.example.com', namespaces: ['b'] }] }
  const paths = { hosts: [{ match: 'shop.example.com', paths: ['/pay'], namespaces: ['b'] }] }
  const internet = { classes: { 'openshift-default': { internetFacing: true } } }
  const withDomain = ingressController('default', { domain: 'example.com' })
  const forged = [openShiftIngress('a/site', { host: 'a.example.com' }), route('a/x', {}, madeFrom('site'))]
  for (const [name, policy, manifests, want] of [
    ['a host', hosts, [SHOP], 'host-not-allowed'],
    ['a subdomain', hosts, [withDomain, route('a/s', { host: undefined, subdomain: 'shop' })], 'host-not-allowed'],
    ['a wildcard', hosts, [route('a/s', { ...WILD, host: 'x.example.com' })], 'host-not-allowed'],
    ['a forged owner', hosts, forged, 'host-not-allowed'],
    ['a path', paths, [route('a/s', { path: '/pay/x' })], 'host-not-allowed'],
    ['passthrough over a path', paths, [route('a/s', PASSTHROUGH)], 'host-not-allowed'],
    ['above a path', paths, [SHOP]],
    ['plain', { guardrails: [{ requireTls: true }] }, [SHOP], 'tls-required'],
    ['edge', { guardrails: [{ requireTls: true }] }, [route('a/s', EDGE)]],
    ['a generated host', { guardrails: [{ allowHostless: false }] }, [route('a/s', { host: undefined })]],
    ['public', { ...internet, guardrails: [{ allowInternetFacing: false }] }, [SHOP], 'internet-facing-not-allowed'],
  ])
    t.strictSame(verdicts(reviewLast(manifests, policy)), want ? [`deny ${want}`] : [], name)
})

t.test('keys and certificates are kept nowhere', async t => {
  const pem = '-----BEGIN X-----\nsesame'
  const tls = { termination: 'reencrypt', key: pem, certificate: pem, caCertificate: pem, privateKey: 'sesame' }
  const annotations = { 'objectset.rio.cattle.io/applied': 'sesame', 'route.openshift.io/copy': pem }
  const raw = route('a/shop', { tls }, { annotations })
  const expression = "!has(object.spec.tls.key) && controller == 'openshift'"
  const policy = { customRules: [{ id: 'no-inline-key', kinds: ['Route'], expression, message: 'No.', fix: 'Stop.' }] }
  const catalogue = builtInCatalogue.under(policyOf(policy))
  const read = () => catalogue.completed(decode(raw), raw)
  const packed = pack(read(), { spec: catalogue.specToKeep(read(), raw) }, ['route.openshift.io/'])
  for (const kept of [inspect(read(), { depth: null }), inflateRawSync(Buffer.from(packed, 'base64')).toString()]) {
    t.match(kept, 'reencrypt')
    t.notMatch(kept, 'sesame')
  }
  t.strictSame(verdicts(reviewLast([raw], policy, read)), ['deny no-inline-key'])
  const workload = decode(router({ DEFAULT_CERTIFICATE: pem }))
  const trimmed = inspect(catalogue.kindOf(workload).trim(workload, storeWith([])), { depth: null })
  t.match(trimmed, 'ROUTER_SERVICE_NAME')
  t.notMatch(trimmed, 'sesame')
  t.equal(excerptOf({ source: JSON.stringify(raw), column: 1 }), undefined, 'a manifest on one line is not shown')
})

t.test('rivals share a lock', async t => {
  const store = storeWith([SHOP])
  const locksOf = raw =>
    newLocks(decode(raw), undefined, store).flatMap(({ lock, against }) => (against ? `${lock.name}|${lock.key}` : []))
  t.equal(locksOf(SHOP).length, 1)
  for (const rival of [route('b/api', API), openShiftIngress('b/api', API)]) t.strictSame(locksOf(rival), locksOf(SHOP))
  t.strictSame(locksOf(ingress('b/s', { className: 'nginx' })), [])
  const [first] = newLocks(decode(openShiftIngress('b/s')), undefined, store)
  t.equal(first.lock.name, 'unknown class:openshift-default shop.example.com', 'as in the first release')
})

t.test('who gets a request', async t => {
  const to = name => ({ to: { name } })
  const redirecting = { tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' } }
  const state = [
    ...['a/web', 'a/api', 'a/pay', 'a/any', 'b/web'].map(key => service(key)),
    CLASS,
    openShiftIngress('a/site', since(2020)),
    route('a/site-x', { path: '/' }, madeFrom('site')),
    route('a/api', { ...API, ...to('api') }, since(2021)),
    route('a/pay', { path: '/pay/', ...to('pay'), ...redirecting }, since(2021)),
    route('a/any', { ...WILD, ...to('any') }, since(2021)),
    route('b/blog', { path: '/blog' }, since(2022)),
  ]
  for (const [url, settings, want] of [
    ['http://shop.example.com/api/x', STRICT, { service: 'a/api' }],
    ['http://shop.example.com/apix', router(), { service: 'a/web' }],
    ['http://shop.example.com/blog', STRICT, { service: 'a/web' }],
    ['http://shop.example.com/blog', router(SHARING_ENV), { service: 'b/web' }],
    ['http://shop.example.com/pay', STRICT, { service: 'a/web' }],
    ['http://shop.example.com/pay/', STRICT, { status: 302, location: 'https://shop.example.com/pay/' }],
    ['https://shop.example.com/pay/', STRICT, { service: 'a/pay' }],
    ['https://shop.example.com/api', STRICT, { status: 503 }],
    ['http://x.example.com/', WILDCARDS, { service: 'a/any' }],
    ['http://x.example.com/', STRICT, { status: 503 }],
    ['http://example.org/', STRICT, undefined],
  ])
    t.strictSame(routed(url, [settings, ...state])?.outcome, want, url)
})
