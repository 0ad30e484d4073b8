import { join } from 'node:path'
import t from 'tap'
import { gateway, gatewayClass, HTTP, listenerSet, onPath, route, WEB } from '../../src/addons/gateway-api/examples.js'
import { deletionText } from '../../src/cli/formats/deletion.js'
import { albIngress, CERTIFICATE, groupMember } from '../../src/controllers/aws-alb/examples.js'
import { f5Class, master, minion } from '../../src/controllers/f5-nginx/examples.js'
import { explainDeletion } from '../../src/explain/deletion/index.js'
import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { ingress, service } from '../../src/toolkit/examples.js'
import { withTunnels } from '../kinds/tunnel/index.js'
import { tunnel } from '../kinds/tunnel/kind.js'
import { folderWith } from '../support/folder.js'
import { cli } from '../support/process.js'
import { policyOf, toYaml } from '../support/review.js'
import { kindOfManifest, storeFromState } from '../support/store.js'
import { base, controller, nginx } from './support.js'

function deleting(target, manifests, policy?) {
  const records = [...base, ...manifests].map(raw => kindOfManifest(raw, withTunnels).decode(raw, 'default'))
  const store = storeFromState(records, withTunnels)
  if (policy) store.setPolicy(policyOf(policy))
  const [gone, revision] = [[...store.resources()].find(({ kind, key }) => `${kind} ${key}` === target), store.revision]
  const explanation = explainDeletion(gone, new ClusterSnapshot(store), 0)
  if (store.revision !== revision) throw new Error('the store has changed')
  return { ...explanation, text: deletionText(explanation) }
}

const born = year => ({ metadata: { creationTimestamp: `${year}-01-01T00:00:00Z` } })
const leaving = { metadata: { deletionTimestamp: '2024-01-01T00:00:00Z' } }
const canary = {
  annotations: { 'nginx.ingress.kubernetes.io/canary': 'true', 'nginx.ingress.kubernetes.io/canary-weight': '10' },
}
const tls = { spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'shop' }] } }
const front = (name, type = 'LoadBalancer', port = 80, targetPort = 80) => ({
  ...service(`edge/${name}`, { type, ports: [{ port, targetPort }], spec: { selector: { app: 'nginx' } } }),
  ...(type === 'LoadBalancer' && { status: { loadBalancer: { ingress: [{ ip: '203.0.113.7' }] } } }),
})
const gateways = [gatewayClass(), gateway()]
const SHOP = 'http://shop.example.com/'

/** `[name, what is deleted, the cluster, its URLs' effects, who is hurt, ...what the text says]` */
const rows = [
  ['an unused Service', 'Service b/web', [nginx('a/shop')], [], []],
  [
    'a used Service',
    'Service a/web',
    [nginx('a/shop')],
    [`fails ${SHOP}`],
    ['a/shop'],
    /503, as Service a\/web does not/,
  ],
  [
    'one path of two',
    'Service a/web',
    [service('a/api'), nginx('a/shop', { paths: [{}, { path: '/api', service: 'api' }] })],
    [`fails ${SHOP}`],
    ['a/shop'],
  ],
  ['the Service of a terminating route', 'Service a/web', [nginx('a/shop', leaving)], [], []],
  ['a Service on an ALB', 'Service a/web', [albIngress('a/shop')], [`fails ${SHOP}`], ['a/shop'], /Then 503/],
  [
    'a Service of an unknown controller',
    'Service a/web',
    [ingress('a/shop', { annotations: { 'kubernetes.io/ingress.class': 'other' } })],
    [`fails ${SHOP}`],
    ['a/shop'],
    /an error, such as/,
  ],
  [
    "a canary's Service",
    'Service a/next',
    [service('a/next'), nginx('a/shop'), nginx('a/next', { ...canary, service: 'next' })],
    [`fails ${SHOP}`],
    ['a/next'],
    /canary's 10 of 100: 503/,
  ],
  ['an Ingress alone', 'Ingress a/shop', [nginx('a/shop', tls)], ['fails https://shop.example.com/'], [], /Then 404/],
  [
    'a waiting duplicate',
    'Ingress a/shop',
    [nginx('a/shop', born(2020)), nginx('b/shop', born(2021))],
    [`moves ${SHOP}`],
    [],
    /Service b\/web, through Ingress b\/shop/,
  ],
  ['the loser of a duplicate', 'Ingress b/shop', [nginx('a/shop', born(2020)), nginx('b/shop', born(2021))], [], []],
  [
    'a twin with the same Service',
    'Ingress a/shop',
    [nginx('a/shop', born(2020)), nginx('a/twin', born(2021))],
    [`kept ${SHOP}`],
    [],
  ],
  [
    'a shorter prefix',
    'Ingress b/api',
    [nginx('a/shop'), nginx('b/api', { path: '/api' })],
    [`moves ${SHOP}api`],
    [],
    /through Ingress a\/shop/,
  ],
  [
    'a prefix below an exact path',
    'Ingress b/api',
    [nginx('a/one', { path: '/api', pathType: 'Exact' }), nginx('b/api', { path: '/api' })],
    [`fails ${SHOP}api/any-other`],
    [],
  ],
  [
    'a wildcard takes over',
    'Ingress a/shop',
    [nginx('a/shop'), nginx('b/all', { host: '*.example.com' })],
    [`moves ${SHOP}`],
    [],
  ],
  [
    'a pattern',
    'Ingress a/shop',
    [
      nginx('a/shop', {
        path: '/v[0-9]+',
        pathType: 'ImplementationSpecific',
        annotations: { 'nginx.ingress.kubernetes.io/use-regex': 'true' },
      }),
    ],
    ['unknown shop.example.com/v[0-9]+'],
    [],
    /May stop working/,
  ],
  [
    'an Ingress that nobody serves',
    'Ingress a/shop',
    [ingress('a/shop', { className: 'ngnix' })],
    [],
    [],
    /serve no URL today/,
  ],
  [
    'the main Ingress of a canary',
    'Ingress a/shop',
    [service('a/next'), nginx('a/shop'), nginx('a/next', { ...canary, service: 'next' })],
    [`fails ${SHOP}`],
    ['a/next'],
    /\[nginx-canary/,
  ],
  [
    'a master',
    'Ingress a/master',
    [f5Class(), master('a/master'), minion('b/api', {}, { path: '/api' })],
    [`fails ${SHOP}api`],
    ['b/api'],
  ],
  [
    'a certificate',
    'Ingress a/shop',
    [nginx('a/shop', { ...tls, path: '/a' }), nginx('b/api', { path: '/api' })],
    ['fails https://shop.example.com/a', `moves ${SHOP}api`],
    ['b/api'],
    /shop.example.com loses its certificate, that of Secret a\/shop/,
  ],
  [
    "a group's settings",
    'Ingress a/one',
    [groupMember('a/one', { scheme: 'internet-facing', 'certificate-arn': CERTIFICATE }), groupMember('b/two')],
    ['fails https://one.a.example.com/'],
    ['b/two'],
    /no other member sets: scheme and certificate-arn/,
  ],
  [
    'a plain member',
    'Ingress b/two',
    [groupMember('a/one'), groupMember('b/two')],
    ['fails http://two.b.example.com/'],
    [],
    /Then 404/,
  ],
  [
    'the last member',
    'Ingress a/one',
    [groupMember('a/one')],
    ['fails http://one.a.example.com/'],
    [],
    /Its load balancer goes/,
    /no answer/,
  ],
  [
    "a controller's Service",
    'Service edge/lb',
    [controller(), front('lb'), nginx('a/shop'), albIngress('b/shop')],
    [`fails ${SHOP}`],
    ['a/shop'],
    /address 203.0.113.7/,
    /no answer, as clients reach/,
  ],
  [
    'one of two such Services',
    'Service edge/lb',
    [controller(), front('lb'), front('inner', 'NodePort'), nginx('a/shop')],
    [`moves ${SHOP}`],
    ['a/shop'],
    /only at the address of Service edge\/inner/,
  ],
  [
    'its Service for metrics',
    'Service edge/metrics',
    [controller(), front('lb'), front('metrics', 'ClusterIP', 10254, 10254), nginx('a/shop')],
    [],
    [],
  ],
  [
    'an IngressClass',
    'IngressClass nginx',
    [nginx('a/shop'), albIngress('b/shop')],
    [`fails ${SHOP}`],
    ['a/shop'],
    /no controller serves/,
  ],
  [
    'a class that an annotation does without',
    'IngressClass nginx',
    [ingress('a/shop', { annotations: { 'kubernetes.io/ingress.class': 'nginx' } })],
    [],
    [],
  ],
  [
    "an HTTPRoute's Service",
    'Service a/web',
    [...gateways, route('a/shop')],
    [`fails ${SHOP}`],
    ['a/shop'],
    /Then 500/,
  ],
  [
    'one of weighted Services',
    'Service a/next',
    [...gateways, service('a/next'), route('a/shop', { rules: [{ backendRefs: [WEB, { ...WEB, name: 'next' }] }] })],
    [`fails ${SHOP}`],
    ['a/shop'],
    /50%: 500/,
  ],
  [
    'an HTTPRoute with a header',
    'HTTPRoute b/beta',
    [
      ...gateways,
      route('a/shop'),
      route('b/beta', { rules: [onPath('/', 'PathPrefix', { headers: [{ name: 'beta', value: '1' }] })] }),
    ],
    [`moves ${SHOP} (beta: 1)`],
    [],
    /through HTTPRoute a\/shop/,
  ],
  ['a Gateway', 'Gateway infra/public', [...gateways, route('a/shop')], [`fails ${SHOP}`], ['a/shop'], /no answer/],
  ['a Gateway without routes', 'Gateway infra/public', gateways, [], []],
  [
    'a GatewayClass',
    'GatewayClass main',
    [...gateways, route('a/shop')],
    [`fails ${SHOP}`],
    ['a/shop', 'infra/public'],
    /without its GatewayClass/,
  ],
  [
    'a ListenerSet',
    'ListenerSet a/more',
    [
      gatewayClass(),
      gateway('infra/public', { allowedListeners: { namespaces: { from: 'All' } } }),
      listenerSet('a/more', { listeners: [{ ...HTTP, port: 81 }] }),
      route('a/shop', { parentRefs: [{ kind: 'ListenerSet', name: 'more' }] }),
    ],
    ['fails http://shop.example.com:81/'],
    ['a/shop'],
  ],
  [
    "a Gateway's Service",
    'Service infra/proxy',
    [
      ...gateways,
      route('a/shop'),
      service('infra/proxy', { labels: { 'gateway.networking.k8s.io/gateway-name': 'public' } }),
    ],
    [`fails ${SHOP}`],
    ['a/shop'],
  ],
  [
    'a TCPRoute',
    'TCPRoute a/db',
    [
      gatewayClass(),
      gateway('infra/public', { listeners: [{ ...HTTP, protocol: 'TCP', port: 5432 }] }),
      route('a/db', { hostnames: undefined }, { kind: 'TCPRoute' }),
    ],
    ['fails tcp://*:5432'],
    [],
  ],
  [
    'a further kind',
    'Tunnel a/shop',
    [tunnel('a/shop', {}, born(2020)), tunnel('b/shop', {}, born(2021))],
    ['moves https://shop.example.com/'],
    [],
    /through Tunnel b\/shop/,
  ],
  ['its Service', 'Service a/web', [tunnel('a/shop')], ['fails https://shop.example.com/'], ['a/shop']],
]

t.test('what a deletion stops', async t => {
  for (const [name, target, manifests, urls, hurt, ...texts] of rows) {
    const found = deleting(target, manifests)
    const summary = {
      urls: found.urls.map(({ effect, url }) => `${effect} ${url}`),
      hurt: found.hurt.map(({ namespace, name }) => `${namespace}/${name}`),
      saysNothing: found.text.includes('Nothing would stop working.'),
    }
    t.strictSame(summary, { urls, hurt, saysNothing: urls.every(url => url.startsWith('kept')) }, name, {
      text: found.text,
    })
    for (const text of texts) t.match(found.text, text, name)
  }
})

t.test('a rule that is off hides no URL', async t => {
  const policy = { rules: { 'ingress-class-unknown': 'off' } }
  t.match(deleting('IngressClass nginx', [nginx('a/shop')], policy), { harmless: false, urls: [{ effect: 'fails' }] })
})

t.test('a crowd is counted, and none is lost', { timeout: 120_000 }, async t => {
  const crowd = Array.from({ length: 330 }, (_, n) =>
    nginx(`team-${n % 40}/site-${n}`, {
      host: n < 10 ? `h${n}.example.com` : 'one.example.com',
      path: `/p${n}`,
      pathType: 'Exact',
    }),
  )
  const services = Array.from({ length: 40 }, (_, n) => service(`team-${n}/web`))
  const { urls, hurt, text } = deleting('IngressClass nginx', [...crowd, ...services])
  t.strictSame([urls.length, hurt.length], [330, 330])
  t.match(text, /too many routes[^]*330 objects in 40 namespaces[^]*and 30 more namespaces[^]*--format json/)
  t.ok(text.split('\n').length < 50)
})

t.test('the command', async t => {
  const state = join(folderWith({ 'state.yaml': toYaml([...base, nginx('a/shop')]) }), 'state.yaml')
  const explain = (...args) => cli(['explain', '--delete', `--state=${state}`, ...args])
  const [json, misspelt, url] = await Promise.all([
    explain('ingressclass/nginx', '--format=json'),
    explain('ingressclass/ngnix'),
    explain(SHOP),
  ])
  t.match(JSON.parse(json.stdout), {
    harmless: false,
    urls: [{ url: SHOP, before: [{ outcome: { service: 'a/web' } }], after: [{ outcome: { status: 404 } }] }],
  })
  t.match(misspelt, { code: 2, stderr: /no IngressClass "ngnix"\. Did you mean nginx/ })
  t.match(url, { code: 2, stderr: /cannot explain .*gatewayclass\/NAME/ })
})
