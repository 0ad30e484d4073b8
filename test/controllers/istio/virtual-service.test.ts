import t from 'tap'
import { istioIngress } from '../../../src/controllers/istio/examples.js'
import {
  destinationRule,
  gatewayPods,
  httpEntry,
  istioGateway,
  plainServer,
  tlsServer,
  virtualService,
} from '../../../src/controllers/istio/virtual-service/examples.js'
import { newLocks } from '../../../src/engine/locks.js'
import { secret } from '../../../src/toolkit/certificates/examples.js'
import { deployment, ingressClass, manifest, service } from '../../../src/toolkit/examples.js'
import { routed } from '../../support/explain-controller.js'
import { check, decode, reviewLast, storeWith, table, verdicts } from '../../support/review.js'

const HOST = 'shop.example.com'
const pods = gatewayPods()
const open = istioGateway()
const base = [pods, open]
const classes = ingressClass('istio', 'istio.io/ingress-controller')
const at = (key, prefix?, spec = {}, options = {}) =>
  virtualService(key, { http: [httpEntry(prefix)], ...spec }, options)
const matching = (key, match, host = 'web') =>
  virtualService(key, { http: [{ ...httpEntry('', { host }), match: [match] }] })
const serving = (key, ...servers) => istioGateway(key, { servers })
const on = (...gateways) => ({ gateways })
const born = year => ({ metadata: { creationTimestamp: `${year}-01-01T00:00:00Z` } })
const derived = { metadata: { ownerReferences: [{ controller: true }] } }
const toNext = { http: [httpEntry('', { host: 'next' })] }
const redirecting = (...hosts) => ({ ...plainServer(...hosts), tls: { httpsRedirect: true } })
const delegating = (prefix, name) => ({ ...(prefix && { match: [{ uri: { prefix } }] }), delegate: { name } })
const inMesh = { hosts: ['web'], gateways: undefined }
const istiod = (env = []) =>
  deployment('istio-system/istiod', { image: 'istio/pilot:1.30.0', args: ['discovery'], env })
const mesh = text => manifest('v1', 'ConfigMap', 'istio-system/istio', {}, { data: { mesh: text } })
const canary = { headers: { canary: { exact: 'yes' } } }
const api = { uri: { prefix: '/api' } }

const DENIED = ['deny duplicate-route']
const WARNED = ['warn duplicate-route']
const SHADOWED = ['warn istio-route-shadowed']
const DETACHED = ['warn istio-route-not-attached']

// prettier-ignore
table(t, [
  ['one prefix twice', [...base, at('a/x', '/api'), at('b/x', '/api')], DENIED, 'VirtualService a/x', 'this one gets none'],
  ['two spellings of a catch-all', [...base, at('a/x'), matching('b/x', { uri: { regex: '.*' } })], DENIED],
  ['equal headers', [...base, matching('a/x', canary), matching('b/x', canary)], DENIED, 'header "canary"'],
  ['a path behind a catch-all', [...base, at('a/x'), at('b/x', '/api')], []],
  ['a header more', [...base, at('a/x'), matching('b/x', canary)], []],
  ['exact before a prefix', [...base, matching('a/x', { uri: { exact: '/api' } }), at('b/x', '/api')], []],
  ['a match for another port', [...base, at('a/x', '/api'), matching('b/x', { ...api, port: 8080 })], []],
  ['a match for the mesh', [...base, at('a/x', '/api'), matching('b/x', { ...api, gateways: ['mesh'] })], []],
  ['a rival that its own catch-all hides', [...base, at('a/x', '', { http: [httpEntry(), httpEntry('/api')] }), at('b/x', '/api')], []],
  ['one destination', [...base, at('a/x'), at('a/y')], WARNED],
  ['a hand-over', [...base, at('a/x', '', {}, { annotations: { 'ingress-guard/hand-over-to': 'b' } }), at('b/x')], WARNED],
  ['a wildcard beside a host', [...base, at('a/x', '', { hosts: ['*.example.com'] }), at('b/x')], []],
  ['a wildcard that the server narrows', [pods, serving('istio-system/public', plainServer(HOST)), at('a/x', '', { hosts: ['*'] }), at('b/x')], DENIED],
  ['wildcards on Gateways with different hosts', [pods, serving('a/g', plainServer('a.test')), serving('b/g', plainServer('b.test')), at('a/x', '', { hosts: ['*'], ...on('g') }), at('b/x', '', { hosts: ['*'], ...on('g') })], []],
  ['two Gateways on one plain port', [...base, istioGateway('b/g'), at('a/x'), at('b/x', '', on('./g'))], DENIED],
  ['the older Gateway wins', [pods, istioGateway(undefined, {}, born(2024)), istioGateway('b/g', {}, born(2020)), at('a/x'), at('b/x', '', on('g.b.svc.cluster.local'))], DENIED, 'tries this one first'],
  ['pods that cannot be seen', [open, istioGateway('b/g'), at('a/x'), at('b/x', '', on('g'))], WARNED, 'if both'],
  ['such pods in two namespaces', [...base, gatewayPods('b/own'), istioGateway('b/g'), at('a/x'), at('b/x', '', on('g'))], WARNED],
  ['Gateways kept to their namespace', [...base, istiod([{ name: 'PILOT_SCOPE_GATEWAY_TO_NAMESPACE', value: 'true' }]), istioGateway('b/g'), at('a/x'), at('b/x', '', on('g'))], WARNED],
  ['other pods', [...base, istioGateway('b/g', { selector: { istio: 'internal' } }), at('a/x'), at('b/x', '', on('g'))], []],
  ['other revisions', [...base, at('a/x', '', {}, { labels: { 'istio.io/rev': 'old' } }), at('b/x', '', {}, { labels: { 'istio.io/rev': 'new' } })], []],
  ['two HTTPS servers', [pods, serving('a/g', redirecting(HOST), tlsServer('*.example.com')), serving('b/g', redirecting(HOST), tlsServer(HOST)), at('a/x', '', on('g')), at('b/x', '', on('g'))], []],
  ['a rival that is not exported', [...base, at('a/x', '', { exportTo: ['.'] }), at('b/x')], []],
  ['a mesh and a gateway', [...base, at('a/x', '', on('mesh')), at('b/x')], []],
  ['roots that delegate everything', [...base, at('a/x', '', { http: [delegating('', 'p'), delegating('', 'q')] }), at('b/x', '', { http: [delegating('', 'p'), delegating('', 'q')] })], []],
  ['roots that delegate one prefix', [...base, at('a/x', '/api'), at('b/x', '', { http: [delegating('/api', 'p')] })], WARNED],
  ['two delegates', [...base, at('a/x', '', { hosts: [], gateways: [] }), at('a/y', '', { hosts: [], gateways: [] })], []],
  ['Flagger beside the route that it replaces', [...base, at('a/x'), at('a/y', '', toNext, derived)], WARNED],
  ["an owner does not excuse taking another team's", [...base, at('a/x'), at('b/x', '', {}, derived)], DENIED],
  ['the header routes of two Rollouts', [...base, matching('a/x', canary), matching('a/y', canary, 'next')], WARNED],

  ['after an Ingress', [...base, classes, istioIngress('a/x', { path: '/api/' }), at('b/x', '/api')], DENIED, 'Ingress a/x'],
  ['an Ingress after it', [...base, classes, at('a/x'), istioIngress('b/x')], DENIED, 'VirtualService a/x', 'tries this one first'],
  ['a move from an Ingress', [...base, classes, istioIngress('a/x'), at('a/x')], WARNED],
  ['another path than the Ingress', [...base, classes, istioIngress('a/x'), at('b/x', '/api')], []],
  ["another controller's Ingress", [...base, at('a/x'), istioIngress('b/x', { className: 'nginx' })], []],
  ['Ingresses that go to other pods', [...base, classes, istiod(), mesh('ingressSelector: edge'), istioIngress('a/x'), at('b/x')], []],
  ['mesh settings that cannot be seen', [...base, classes, istiod(), istioIngress('a/x'), at('b/x')], WARNED],

  ["under another team's prefix", [...base, at('a/x', '/api'), at('b/x', '/api/v2')], ['warn route-takeover'], 'gets no requests'],
  ['under its own team\'s prefix, as text', [...base, at('a/x', '/api'), at('a/y', '/apiary')], SHADOWED],
  ['under it, but on an older Gateway too', [pods, istioGateway(undefined, {}, born(2024)), istioGateway('b/g', {}, born(2020)), at('a/x', '/api'), at('b/x', '/api/v2', on('istio-system/public', 'g'))], []],
  ['above an older prefix', [...base, at('a/x', '/api/v2'), at('b/x', '/api')], []],
  ['entries after a catch-all', [at('a/x', '', { http: [httpEntry(), httpEntry('/a'), httpEntry('/b')] })], SHADOWED, 'spec.http[0] comes first'],
  ['after a catch-all for the mesh', [at('a/x', '', { http: [{ ...httpEntry(), match: [{ gateways: ['mesh'] }] }, httpEntry('/a')] })], []],
  ['after a prefix that minds case', [at('a/x', '', { http: [httpEntry('/a'), { ...httpEntry(), match: [{ uri: { prefix: '/a' }, ignoreUriCase: true }] }] })], []],

  ['a bare name', [...base, at('a/x', '', on('public'))], DETACHED, 'Write istio-system/public'],
  ['Gateways that cannot be seen', [at('a/x', '', on('public'))], []],
  ['a host that no server has', [...base, at('a/x', '', { hosts: ['shop.test'] })], DETACHED, '"*.example.com"'],
  ['a host at any depth', [...base, at('a/x', '', { hosts: ['a.b.example.com'] })], []],
  ["a server for its own namespace", [serving('istio-system/public', plainServer('./*')), at('a/x')], DETACHED],
  ['hidden by exportTo', [...base, at('a/x', '', { exportTo: ['.'] })], DETACHED, 'exportTo'],
  ['an edit of the Gateway', [...base, at('a/x'), serving('istio-system/public', plainServer('other.test'))], DETACHED, 'VirtualService a/x uses this'],

  ['a missing subset', [destinationRule('a/web', 'web', 'v1'), at('a/x', '', { http: [httpEntry('', { subset: 'v2' })] })], ['warn istio-destination-unknown'], '"v1"'],
  ['a subset under a wildcard', [destinationRule('z/all', '*.a.svc.cluster.local', 'v2'), at('a/x', '', { http: [httpEntry('', { subset: 'v2' })] })], []],
  ['name.namespace', [service('b/web'), matching('a/x', api, 'web.b')], ['warn istio-destination-unknown'], 'web.b.svc.cluster.local'],
  ['an outside name', [service('b/web'), matching('a/x', api, 'api.github.com')], []],
  ['a Service of another namespace', [service('b/web'), matching('a/x', api, 'web.b.svc.cluster.local')], []],
  ['a missing Service', [service('b/other'), at('a/x', '', inMesh)], ['warn backend-service-missing']],
  ['no port, and the only one', [...base, service('a/web', { ports: [{ port: 9000 }] }), at('a/x', '', { http: [httpEntry('', { port: undefined })] })], []],
  ['no port, and several', [...base, service('a/web', { ports: [{ name: 'p', port: 9000 }, { name: 'q', port: 9001 }] }), at('a/x', '', { http: [httpEntry('', { port: undefined })] })], ['warn backend-port-missing'], 'without a port'],
  ['an ExternalName', [service('a/web', { ports: [], spec: { type: 'ExternalName', externalName: 'api.github.com', selector: undefined } }), at('a/x')], []],

  ['one host twice in the mesh', [at('a/x', '', inMesh), at('a/y', '/api', inMesh)], ['warn istio-mesh-host-shared']],
  ['one short name in two namespaces', [at('a/x', '', inMesh), at('b/x', '', inMesh)], []],

  ['one TLS host twice', [pods, serving('a/g', tlsServer(HOST)), serving('b/g', tlsServer(`*/${HOST}`))], ['deny istio-server-conflict'], 'a/g'],
  ['a wildcard beside a TLS host', [pods, serving('a/g', tlsServer('*.example.com')), serving('b/g', tlsServer(HOST))], []],
  ['another bind', [pods, serving('a/g', tlsServer(HOST)), serving('b/g', { ...tlsServer(HOST), bind: '127.0.0.2' })], []],
  ['two redirects', [pods, serving('a/g', redirecting('*')), serving('b/g', redirecting('*'))], []],
  ["Knative's Gateway", [pods, serving('a/g', tlsServer(HOST)), istioGateway('b/g', { servers: [tlsServer(HOST)] }, derived)], ['warn istio-server-conflict']],
  ['a Secret beside the Gateway, not its pods', [pods, secret('b/shop-tls'), serving('b/g', tlsServer(HOST))], ['warn secret-missing'], 'in namespace istio-system'],
  ['a Secret with cert and key', [pods, secret('istio-system/shop-tls', { cert: 'x', key: 'y' }), serving('b/g', tlsServer(HOST))], []],
  ['too many matches', [at('a/x', '', { http: Array.from({ length: 5001 }, (_, n) => httpEntry(`/${n}/`)) })], ['deny object-too-large']],
])

function knative(key) {
  const [namespace, name] = key.split('/')
  const local = `${name}.${namespace}`
  const entry = (prefix, gateway, headers?) => ({
    ...httpEntry(),
    match: [{ authority: { prefix }, gateways: [gateway], headers }],
  })
  const probe = { 'K-Network-Hash': { exact: 'override' } }
  const gateways = ['knative/local', 'istio-system/public']
  const http = [
    [local, gateways[0]],
    [`${local}.example.com`, gateways[1]],
  ].flatMap(([host, gateway]) => [entry(host, gateway, probe), entry(host, gateway)])
  return virtualService(
    key,
    { hosts: [local, `${local}.example.com`, `${local}.svc`, `${local}.svc.cluster.local`], gateways, http },
    derived,
  )
}

t.test('the policy', async t => {
  const owned = { hosts: [{ match: HOST, namespaces: ['shop'] }] }
  const closed = { hosts: [{ match: '*.{namespace}.example.com' }, { match: '*', namespaces: ['platform'] }] }
  const reserved = { hosts: [{ match: HOST, paths: ['/api/pay'], namespaces: ['pay'] }] }
  const tls = { guardrails: [{ requireTls: true }] }
  const named = { guardrails: [{ allowHostless: false, allowWildcardHosts: false }] }
  const custom = {
    customRules: [
      { id: 'no-admin', expression: "controller == 'istio' && routes.all(r, r.path != '/admin')", message: 'No.' },
    ],
  }
  const local = serving('knative/local', { port: { number: 8081, protocol: 'HTTP' }, hosts: ['*'] })
  const balancer = service('istio-system/edge', {
    annotations: {
      'service.beta.kubernetes.io/aws-load-balancer-nlb-target-type': 'ip',
      'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internet-facing',
    },
    type: 'LoadBalancer',
    spec: { loadBalancerClass: 'service.k8s.aws/nlb', selector: { istio: 'ingressgateway' } },
  })
  const NOT_OWNED = ['deny host-not-allowed']
  // prettier-ignore
  for (const [name, policy, manifests, want] of [
    ["another team's host", owned, [...base, at('a/x')], NOT_OWNED],
    ['its own host', owned, [...base, at('shop/x')], []],
    ['in the mesh', owned, [...base, at('a/x', '', on('mesh'))], []],
    ['through an egress gateway', owned, [istioGateway('a/out', { selector: { istio: 'egressgateway' } }), at('a/x', '', on('mesh', 'out'))], []],
    ['every host of a server', owned, [serving('a/g', plainServer(HOST)), at('a/x', '', { hosts: ['*'], ...on('g') })], NOT_OWNED],
    ['passed through', owned, [at('a/x', '', { http: [], tls: [{ ...httpEntry(), match: [{ sniHosts: [HOST] }] }] })], NOT_OWNED],
    ["a guest's server", owned, [pods, serving('a/g', tlsServer(`./${HOST}`))], NOT_OWNED],
    ["the platform's server", owned, [pods, serving('istio-system/g', tlsServer(HOST))], []],
    ['Knative', closed, [...base, local, knative('a/one'), knative('a/two')], []],
    ["Flagger's short name", closed, [...base, at('a/x', '', { hosts: ['web.a.example.com', 'web'] })], []],
    ["a domain that looks like a Service's", { hosts: [{ match: 'pay.dev', namespaces: ['pay'] }] }, [at('dev/x', '', { hosts: ['pay.dev', 'pay.dev.svc'] })], NOT_OWNED],
    ['a reserved path', reserved, [...base, at('a/x', '/api/pay/x')], NOT_OWNED],
    ['a regex that may come before it', reserved, [...base, matching('a/x', { uri: { regex: '/a.*' } })], NOT_OWNED],
    ['a catch-all beside it', reserved, [...base, at('a/x')], []],
    ['a delegate has no host', named, [at('a/x', '', { hosts: [], gateways: [] })], []],
    ['plain HTTP', tls, [...base, at('a/x')], ['deny tls-required']],
    ['HTTPS too', tls, [serving('istio-system/public', plainServer('*'), tlsServer('*')), at('a/x')], []],
    ['a public gateway', { guardrails: [{ namespaces: ['a'], allowInternetFacing: false }] }, [...base, balancer, service('a/web'), at('a/x')], ['deny internet-facing-not-allowed']],
    ['a custom rule', custom, [...base, at('a/x', '/admin')], ['deny no-admin']],
    ['a custom rule that holds', custom, [...base, at('a/x')], []],
  ])
    t.strictSame(verdicts(reviewLast(manifests, policy)), want, name)
})

t.test('a conflict within one apply is reported once', async t => {
  t.strictSame(verdicts(check([at('a/x'), at('b/x')], [...base, service('a/web'), service('b/web')])), DENIED)
  t.strictSame(
    verdicts(check([at('a/x'), istioIngress('b/x')], [...base, classes, service('a/web'), service('b/web')])),
    DENIED,
  )
})

t.test('conflicting objects share a lock', async t => {
  const store = storeWith([...base, classes, at('z/z')])
  const locksOf = object => newLocks(decode(object), undefined, store).map(({ lock }) => `${lock.name}\n${lock.key}`)
  const share = (a, b) => locksOf(a).some(lock => locksOf(b).includes(lock))
  t.ok(share(at('a/x'), matching('b/x', { uri: { regex: '.*' } })))
  t.ok(share(at('a/x', '/api'), istioIngress('b/x', { path: '/api/' })))
  t.ok(share(serving('a/g', tlsServer(HOST)), serving('b/g', tlsServer(HOST))))
  t.notOk(share(at('a/x'), at('b/x', '/api')))
  t.strictSame(locksOf(at('a/x', '', inMesh)), [])
})

t.test('explain follows a URL', async t => {
  const services = ['a/web', 'b/web', 'b/leaf', 'c/web'].map(key => service(key))
  const outcome = (url, ...manifests) => routed(url, [pods, classes, ...services, ...manifests])?.outcome
  const [site, part] = [at('a/x', '', {}, born(2020)), at('b/x', '/api', {}, born(2021))]
  const secure = serving('istio-system/public', redirecting('*'), tlsServer('*.example.com'))
  const leaf = virtualService('b/leaf', { hosts: [], gateways: [], http: [httpEntry('/api/v1', { host: 'leaf' })] })
  const root = at('b/x', '', { http: [delegating('/api', 'leaf')] })
  t.strictSame(outcome(`http://${HOST}/apiary`, open, site, part), { service: 'b/web' })
  t.strictSame(outcome(`http://${HOST}/`, open, site, part), { service: 'a/web' })
  t.strictSame(outcome(`http://${HOST}/api`, open, part, istioIngress('c/x')), { service: 'b/web' })
  t.strictSame(outcome(`http://${HOST}/api`, open, part, istioIngress('c/x', { path: '/api' })), { service: 'c/web' })
  t.strictSame(outcome(`http://${HOST}/`, secure, site), { status: 301, location: `https://${HOST}/` })
  t.strictSame(outcome(`https://${HOST}/`, secure, site), { service: 'a/web' })
  t.strictSame(outcome(`https://${HOST}/`, secure, site, serving('b/g', tlsServer(HOST))), undefined)
  t.strictSame(outcome(`http://${HOST}/api/v1`, open, site, root, leaf), { service: 'b/leaf' })
  t.strictSame(outcome(`http://${HOST}/api/v2`, open, site, root, leaf), { service: 'a/web' })
  const front = service('istio-system/edge', {
    type: 'LoadBalancer',
    ports: [{ port: 80, targetPort: 8080 }],
    spec: { selector: { istio: 'ingressgateway' } },
  })
  const onPodPort = serving('istio-system/public', { port: { number: 8080, protocol: 'HTTP' }, hosts: ['*'] })
  t.strictSame(outcome(`http://${HOST}/`, front, onPodPort, site), { service: 'a/web' })
  t.strictSame(outcome('http://one.a.example.com/', open, knative('a/one')), { service: 'a/web' })
})
