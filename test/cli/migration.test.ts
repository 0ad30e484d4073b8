import { readFileSync } from 'node:fs'
import t from 'tap'
import { gateway, gatewayClass, HTTP, HTTPS, route } from '../../src/addons/gateway-api/examples.js'
import { reviewMigration } from '../../src/cli/audit/migration.js'
import { MIGRATION_FORMATS } from '../../src/cli/formats/migration.js'
import { nginxRows } from '../../src/controllers/ingress-nginx/annotations/table.js'
import { storeFromState } from '../../src/engine/state.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { backend, ingress, ingressClass, manifest, prefixed, service } from '../../src/toolkit/examples.js'
import { cli } from '../support/process.js'
import { PLAIN } from '../support/report.js'
import { decode, policyOf } from '../support/review.js'

const catalogue = builtInCatalogue.withSettings()

function storeWith(manifests, policy?) {
  const store = storeFromState(
    manifests.map(one => catalogue.completed(decode(one), one)),
    catalogue,
  )
  if (policy) store.setPolicy(policyOf(policy))
  return store
}

const NGINX = 'nginx.ingress.kubernetes.io/'
const ENVOY = 'gateway.envoyproxy.io/gatewayclass-controller'
const TLS = { spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'tls' }] } }
const BASE = [ingressClass('nginx', 'k8s.io/ingress-nginx'), service('shop/web')]
const nginx = (annotations = {}, options = {}, key = 'shop/site') =>
  ingress(key, { className: 'nginx', annotations: prefixed(NGINX, annotations), ...options })
const report = (manifests, asClass, choice = {}, policy?) => ({
  ...reviewMigration(storeWith([...BASE, ...manifests], policy), { asClass, ...choice }, 0),
  policy: {},
})
const json = (...args) => JSON.parse(MIGRATION_FORMATS.json(report(...args)))
const sortedIn = ({ migration }) =>
  Object.fromEntries(
    migration.teams
      .flatMap(({ ingresses }) => ingresses)
      .map(({ object, status, reasons }) => [
        `${object.namespace}/${object.name}`,
        [status, ...reasons.map(({ id, protection }) => id + (protection ? '!' : ''))].join(' '),
      ]),
  )

const LOGIN = { 'auth-type': 'basic', 'auth-secret': 'users' }
const RANGE = '192.0.2.0/24'
const SNIPPET = { 'configuration-snippet': 'return 403;' }
const FREE_FORM = { pathType: 'ImplementationSpecific' }
const envoy = listeners => [gatewayClass(ENVOY), gateway('infra/public', { listeners })]
const toHttps = route('infra/to-https', {
  parentRefs: [{ name: 'public', sectionName: 'http' }],
  rules: [{ filters: [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https' } }] }],
})
const alb = (annotations, options = {}, key = 'shop/site') =>
  ingress(key, {
    className: 'alb',
    annotations: prefixed('alb.ingress.kubernetes.io/', { 'target-type': 'ip', ...annotations }),
    ...options,
  })
const ALB = ingressClass('alb', 'ingress.k8s.aws/alb')
const traefik = type => [
  ingressClass('traefik', 'traefik.io/ingress-controller'),
  manifest('traefik.io/v1alpha1', 'Middleware', 'shop/extra', {}, { spec: type }),
  ingress('shop/site', {
    className: 'traefik',
    annotations: { 'traefik.ingress.kubernetes.io/router.middlewares': 'shop-extra@kubernetescrd' },
  }),
]
const withAlso = (own, more) => nginx({}, { annotations: { ...prefixed(NGINX, own), ...more } })

// The last column is the status of shop/site and the ids of its reasons, with "!" for a protection.
// prettier-ignore
const ROWS = [
  ['a plain Ingress', [nginx()], 'traefik', 'ready'],
  ['a plain Ingress', [nginx()], 'eg', 'ready'],
  ['a class by annotation', [ingress('shop/site', { annotations: { 'kubernetes.io/ingress.class': 'nginx' } })], 'traefik', 'ready'],
  ['switches that are off', [nginx({ 'enable-cors': 'false', 'cors-allow-origin': '*', 'proxy-body-size': '0', 'ssl-redirect': 'false' }, TLS)], 'traefik', 'ready'],
  ['no body limit, where the default is one', [nginx({ 'proxy-body-size': '0' })], 'f5-nginx', 'needs-change body-size'],
  ['a second class of the same controller', [ingressClass('inner', 'k8s.io/ingress-nginx-inner'), nginx({ ...LOGIN, ...SNIPPET })], 'inner', 'ready'],
  ['a login', [nginx(LOGIN)], 'traefik', 'needs-change basic-auth!'],
  ['a login', [nginx(LOGIN)], 'traefik-nginx', 'ready'],
  ['a login', [nginx(LOGIN)], 'gatewayclass/cilium', 'blocked basic-auth!'],
  ['protection comes before what blocks', [nginx({ ...SNIPPET, 'allowlist-source-range': RANGE })], 'traefik', 'blocked allow-list! snippet'],
  ['a deny-list', [nginx({ 'denylist-source-range': RANGE })], 'traefik-nginx', 'blocked deny-list!'],
  ['a WAF that is parsed and not applied', [nginx({ 'enable-modsecurity': 'true' })], 'traefik-nginx', 'blocked waf!'],
  ['a snippet', [nginx(SNIPPET)], 'traefik-nginx', 'needs-change snippet'],
  ['a snippet', [nginx(SNIPPET)], 'gatewayclass/nginx', 'needs-change snippet'],
  ["a neighbour's server snippet", [nginx(), nginx({ 'server-snippet': 'deny all;' }, { path: '/b' }, 'shop/other')], 'traefik', 'needs-change outside-setting'],
  ['an annotation that nothing classifies', [nginx({ 'http2-push-preload': 'true' })], 'traefik', 'needs-change unclassified'],
  ['a counterpart that is set', [withAlso({ 'proxy-body-size': '8m' }, { 'nginx.org/client-max-body-size': '8m' })], 'f5-nginx', 'ready'],
  ['the same allow-list for both', [withAlso({ 'allowlist-source-range': RANGE }, { 'haproxy.org/allow-list': RANGE })], 'haproxy-tech', 'ready'],
  ['a wider allow-list', [withAlso({ 'allowlist-source-range': RANGE }, { 'haproxy.org/allow-list': '192.0.0.0/8' })], 'haproxy-tech', 'needs-change allow-list!'],
  ['an annotation that wakes up', [withAlso({}, { 'nginx.org/proxy-read-timeout': '5s' })], 'f5-nginx', 'needs-change woken'],
  ['the default redirect', [nginx({}, TLS)], 'traefik', 'needs-change https-redirect'],
  ['the default redirect', [nginx({}, TLS)], 'f5-nginx', 'ready'],
  ['a regex', [nginx({ 'use-regex': 'true' }, { path: '/v[0-9]+', ...FREE_FORM })], 'eg', 'needs-change regex'],
  ["a neighbour's rewrite", [nginx({}, { path: '/api' }), nginx({ 'rewrite-target': '/' }, { path: '/b' }, 'shop/other')], 'traefik', 'needs-change path-case'],
  ['a path that an ALB takes literally', [nginx({}, { path: '/api', ...FREE_FORM })], 'alb', /exact-path-only/],
  ['a wildcard that stands for a prefix', [ALB, alb({}, { path: '/api/*', ...FREE_FORM })], 'eg', /path-wildcard/],
  ['a ClusterIP Service', [nginx()], 'alb', /alb-instance-needs-node-port/],
  ['a ClusterIP Service', [nginx()], 'gatewayclass/alb', 'needs-change service-type'],
  ['a shared host', [nginx(), nginx({}, { path: '/b' }, 'shop/other')], 'alb', /alb-host-on-two-balancers/],
  ['a default backend', [nginx({}, { spec: { defaultBackend: backend('web') } })], 'traefik', 'needs-change traefik-ignored-backend'],
  ['a default backend', [nginx({}, { spec: { defaultBackend: backend('web') } })], 'eg', 'needs-change default-backend'],
  ['a named port', [nginx({}, { port: 'http' })], 'traefik', 'ready'],
  ['a named port', [nginx({}, { port: 'http' })], 'eg', 'needs-change named-port'],
  ['TLS without a listener', [...envoy([HTTP]), nginx({}, TLS)], 'main', 'needs-change https-redirect listener'],
  ['TLS with a listener and a redirect', [...envoy([HTTP, HTTPS]), toHttps, nginx({}, TLS)], 'main', 'ready'],
  ['a listener for its own namespace', [...envoy([{ ...HTTP, allowedRoutes: {} }]), nginx()], 'main', 'needs-change listener'],
  ['a filter that the class does not list', [gatewayClass(ENVOY, { status: { supportedFeatures: [{ name: 'HTTPRoute' }] } }), nginx({ 'enable-cors': 'true' })], 'main', 'blocked cors'],
  ['an unknown implementation', [gatewayClass(), nginx(LOGIN)], 'main', 'needs-change basic-auth!'],
  ['a private ALB', [ALB, alb({ scheme: 'internal' })], 'nginx', 'needs-change exposure! load-balancer'],
  ['a Middleware that protects', traefik({ ipAllowList: { sourceRange: [RANGE] } }), 'nginx', 'needs-change allow-list! extension'],
  ['a Middleware that does not', traefik({ compress: {} }), 'nginx', 'needs-change extension'],
  ['a Middleware that cannot be seen', traefik({}).toSpliced(1, 1), 'nginx', /extension!/],
  ['an unseen class', [nginx(LOGIN, { className: 'edge' })], 'traefik', 'needs-change basic-auth!'],
  ['an unknown controller', [ingressClass('edge', 'example.com/edge'), nginx({}, { className: 'edge' })], 'traefik', 'needs-change old-controller'],
  ['an operator', [nginx({}, { metadata: { ownerReferences: [{ kind: 'Shop', name: 'main' }] } })], 'traefik', 'needs-change owner'],
]

t.test('each Ingress is sorted by what the move needs', async t => {
  for (const [title, manifests, target, wanted] of ROWS) {
    const found = sortedIn(json(manifests, target))['shop/site']
    t[wanted instanceof RegExp ? 'match' : 'equal'](found, wanted, `${title}, to ${target}`)
  }
})

t.test('no annotation of ingress-nginx is dropped from an Ingress that is ready', async t => {
  const all = Object.keys(nginxRows).map((name, index) =>
    nginx({ [name]: 'true' }, { host: `h${index}.example.com` }, `shop/${name}`),
  )
  for (const target of ['traefik', 'eg']) t.equal(json(all, target).migration.counts.ready, 0, target)
})

t.test('conflicts that the move brings count against the one that moves', async t => {
  const since = month => ({ metadata: { creationTimestamp: `2025-0${month}-01T00:00:00Z` } })
  const state = [
    ingressClass('inner', 'k8s.io/ingress-nginx-inner'),
    service('blog/web'),
    nginx({}, since(1)),
    nginx({}, { className: 'inner', ...since(2) }, 'blog/site'),
  ]
  const moved = json(state, 'inner')
  t.strictSame(sortedIn(moved), { 'shop/site': 'needs-change duplicate-route' }, 'though it is the older, and wins')
  t.match(moved.findings, [{ rule: 'duplicate-route', object: { namespace: 'blog' } }])
  t.match(moved.migration.notMoved.onTarget, [{ namespace: 'blog' }])
  t.strictSame(sortedIn(json(state, 'traefik', { namespace: ['blog'] })), {
    'blog/site': 'needs-change duplicate-route',
  })
  t.strictSame(sortedIn(json(state, 'traefik', { fromClass: ['inner'] })), { 'blog/site': 'ready' })
  t.equal(sortedIn(json(state, 'eg'))['shop/site'], 'needs-change shared-path')
})

t.test('the store is left as it was', async t => {
  const store = storeWith([...BASE, nginx(LOGIN)])
  const [resources, { policy }] = [[...store.resources()], store]
  reviewMigration(store, { asClass: 'traefik' }, 0)
  t.strictSame([...store.resources()], resources)
  t.equal(store.policy, policy)
})

t.test('names of classes', async t => {
  const both = [ingressClass('main', 'traefik.io/ingress-controller'), gatewayClass(ENVOY)]
  const targetOf = (...args) => Object.values(json(...args).migration.target).join(' ')
  t.equal(targetOf(both, 'gatewayclass/main'), 'GatewayClass main envoy-gateway true')
  t.equal(targetOf(both, 'IngressClass/main'), 'IngressClass main traefik true')
  t.equal(targetOf([], 'istio'), 'IngressClass istio istio false')
  t.equal(targetOf([], 'edge', {}, { classes: { edge: { controller: 'kong' } } }), 'IngressClass edge kong true')
  t.throws(() => json(both, 'main'), /Write ingressclass\/main or gatewayclass\/main/)
  t.throws(() => json([], 'treafik'), /Did you mean traefik\?/)
  t.throws(() => json([], ''), /The cluster has "nginx"/)
  t.throws(() => json([nginx()], 'traefik', { fromClass: ['ngnix'] }), /Did you mean nginx\?/)
})

t.test('the report', async t => {
  const many = ['a', 'b', 'c', 'd'].flatMap(name => [
    service(`${name}/web`),
    nginx(LOGIN, { host: `${name}.example.com` }, `${name}/site`),
  ])
  const solver = nginx({}, { path: '/.well-known/acme-challenge/token', ...FREE_FORM }, 'shop/solver')
  const text = choice => MIGRATION_FORMATS.text(report([...many, solver], 'traefik', choice), PLAIN)
  t.equal(text().match(/Basic authentication is lost/g).length, 1, 'says a reason once')
  t.match(text(), '4 namespaces  needs change  site, in a, b, c, d (1)')
  t.match(text(), /Solvers of cert-manager.*shop\/solver/)
  t.match(text(), 'body size from 1 MiB to none')
  t.notMatch(text(), '[foreign-protection]')
  t.match(text({ rule: ['foreign-protection'] }), '[foreign-protection] Ingress a/site')
  t.match(text({ severity: 'deny' }), '4 needs change', 'a filter changes no status')
  t.equal(text({ groupBy: { by: 'namespace' } }).match(/Basic authentication is lost/g).length, 4, 'a group is whole')
  const markdown = MIGRATION_FORMATS.markdown(report([nginx({ '@all': 'x' })], 'traefik'))
  t.match(markdown, '| `shop` | needs change | `site` | 1 |')
  t.match(markdown, `\`${NGINX}@all\``, "users' text stays text")
})

t.test('the commands of docs/migration.md print what it shows', async t => {
  const page = readFileSync('docs/migration.md', 'utf8')
  const commands = page.match(/^ingress-guard \w+ .*--state.*$/gm).map(line => line.split(' ').slice(1))
  const runs = await Promise.all(commands.map(args => cli(args, { cwd: 'examples/migration' })))
  t.strictSame(
    runs.map(({ code }) => code),
    [1, 0, 1, 1, 0, 0],
  )
  const [audit, , forgotten, mended, explained, removal] = runs.map(({ stdout }) => stdout)
  const [ofAudit, ofDiff] = [...page.matchAll(/```text\n([^`]*)```/g)].map(([, block]) => block.split('…\n'))
  for (const part of ofAudit) t.match(audit, part)
  for (const part of ofDiff) t.match(forgotten, part)
  t.notMatch(mended, 'allow-list')
  t.match(explained, /Ingress shop\/admin[^]*HTTPRoute shop\/admin/)
  t.match(removal, 'Ingress docs/blog')
})
