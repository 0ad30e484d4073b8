import t from 'tap'
import { ingressRoute as route, traefikWithRoutes } from '../../../src/controllers/traefik/ingress-route/examples.js'
import { newLocks } from '../../../src/engine/locks.js'
import { ClusterSnapshot } from '../../../src/explain/snapshot.js'
import { explainUrl } from '../../../src/explain/url.js'
import { deployment, manifest, service } from '../../../src/toolkit/examples.js'
import { decode, decodeAll, reviewLast, storeWith, table, verdicts } from '../../support/review.js'
import { storeFromState } from '../../support/store.js'
import { fromFile, release, SECURE, site, traefikClass, traefikWith } from './support.js'

const CRD = '--providers.kubernetescrd'
const OLD = { group: 'traefik.containo.us' }
const HOST = 'Host(`shop.example.com`)'
const API = `${HOST} && PathPrefix(\`/api\`)`
const TWO_HOSTS = 'Host(`shop.example.com`, `www.example.com`)'
const DUPLICATE = 'deny duplicate-route'

const v3 = traefikWithRoutes(...SECURE)
const v2 = release('v2.11.0', CRD)
const edge = [traefikClass(), v3]
const web = service('a/web')
const on = (...entryPoints) => ({ spec: { entryPoints } })
const ofClass = ingressClassName => ({ spec: { ingressClassName } })
const to = (...services) => route('a/site', { match: HOST, services })
const through = (...middlewares) => route('a/site', { match: HOST, middlewares })
const custom = (kind, key, spec) => manifest('traefik.io/v1alpha1', kind, key, {}, { spec })
const gzip = key => custom('Middleware', key, { compress: {} })
const split = (key, ...services) => custom('TraefikService', key, { weighted: { services } })
const indirect = name => ({ name, kind: 'TraefikService' })
const elsewhere = match => ({ match, services: [{ name: 'other', port: 80 }] })
const apiIngress = (key, annotations = {}) => site(key, annotations, { path: '/api' })

t.test('duplicates', async t => {
  const held = route('a/site', API)
  const second = { ...fromFile, metadata: { name: 'second', namespace: 'edge' } }
  table(t, [
    ['one rule twice', [v3, held, route('b/site', API)], [DUPLICATE], 'IngressRoute a/site', 'hand-over-to: b'],
    ['with no Traefik visible', [held, route('b/site', API)], [DUPLICATE]],
    ['with two whose settings are unseen', [fromFile, second, held, route('b/site', API)], ['warn duplicate-route']],
    [
      'one alternative',
      [route('a/x', `${HOST} || Host(\`a.test\`)`), route('b/x', `Host(\`b.test\`) || ${HOST}`)],
      [DUPLICATE],
    ],
    ['after an Ingress', [...edge, apiIngress('a/site'), route('b/site', API)], [DUPLICATE], 'Ingress a/site'],
    ['before an Ingress', [...edge, held, apiIngress('b/site')], [DUPLICATE], 'IngressRoute a/site'],
    ['an Ingress of the same name', [...edge, held, apiIngress('a/site')], [DUPLICATE]],
    ['an Ingress, settings unseen', [traefikClass(), fromFile, held, apiIngress('b/site')], ['warn duplicate-route']],
    ['an Ingress of another controller', [v3, held, site('b/site', {}, { path: '/api', className: 'nginx' })], []],
    ['a Traefik without the provider', [traefikClass(), traefikWith(), held, apiIngress('b/site')], []],
    ['another class', [held, route('b/site', API, ofClass('inner'))], []],
    ['an unwatched namespace', [traefikWithRoutes(`${CRD}.namespaces=a`), held, route('b/site', API)], []],
    ['an unselected label', [traefikWithRoutes(`${CRD}.labelselector=edge`), held, route('b/site', API)], []],
    ['other entry points', [v3, route('a/site', API, on('web')), route('b/site', API, on('websecure'))], []],
    ['TLS beside plain', [held, route('b/site', API, { spec: { tls: {} } })], []],
    ['a child of another', [held, route('b/site', API, { spec: { parentRefs: [{ name: 'gate' }] } })], []],
    ['both groups on Traefik 2', [v2, route('a/site', API, OLD), route('b/site', API)], [DUPLICATE]],
    ['one name in both groups', [v2, route('a/site', API, OLD), held], []],
    ['the old group on Traefik 3', [v3, route('a/site', API, OLD), route('b/site', API)], []],
    [
      'a rival that Traefik drops',
      [v3, route('a/x', { match: TWO_HOSTS, priority: 5 }), route('b/x', { match: HOST, priority: 5 })],
      [],
    ],
    [
      'a hand-over',
      [route('a/site', API, { annotations: { 'ingress-guard/hand-over-to': 'b' } }), route('b/site', API)],
      ['warn duplicate-route'],
    ],
    [
      'one text twice in an object',
      [route('a/site', [API, { ...elsewhere(API), priority: 9 }])],
      [DUPLICATE],
      'only the last',
    ],
    [
      'a tie in an object',
      [route('a/site', [API, elsewhere(`PathPrefix(\`/api\`) && ${HOST}`)])],
      [DUPLICATE],
      'repeats',
    ],
    ['a harmless repeat', [route('a/site', [API, API])], []],
  ])
})

t.test('priorities', async t => {
  const TAKEOVER = ['warn route-takeover']
  const loud = key => route(key, { match: HOST, priority: 1000 })
  table(t, [
    ['over a longer path of an Ingress', [...edge, apiIngress('a/site'), loud('b/site')], TAKEOVER, '1000 against 46'],
    ['seen from the Ingress', [...edge, loud('b/site'), apiIngress('a/site')], TAKEOVER, 'IngressRoute b/site takes'],
    ['a small one loses', [...edge, site('a/site'), route('b/site', { match: API, priority: 10 })], TAKEOVER],
    [
      'a longer text',
      [route('a/site', API), route('b/site', `${HOST} || Host(\`a.long.name.example.com\`)`)],
      TAKEOVER,
    ],
    ['a bare Host under its own Ingress', [...edge, site('a/site'), route('a/site', HOST)], ['warn duplicate-route']],
    ['within a namespace', [route('a/site', HOST), loud('a/next')], []],
    ['a longer path', [route('a/site', HOST), route('b/site', API)], []],
    ['a narrower rule', [route('a/site', API), route('b/site', `${API} && Method(\`POST\`)`)], []],
  ])
})

t.test('conflicting objects share a lock', async t => {
  const locks = (object, store) =>
    newLocks(decode(object), undefined, store).filter(({ lock }) => lock.name.startsWith('traefik routers'))
  const store = storeWith([...edge, route('c/other', 'Host(`other.test`)')])
  const [{ lock }] = locks(route('a/site', `PathPrefix(\`/api\`) && ${HOST}`), store)
  for (const rival of [route('b/site', API), route('b/site', API, OLD), apiIngress('b/site')])
    t.match(locks(rival, store)[0]?.lock, { name: lock.name, key: lock.key })
  t.same(locks(apiIngress('b/site'), storeWith(edge)), [], 'an Ingress takes none without the CRD')
})

t.test('rules', async t => {
  const [DENIED, WARNED] = [['deny traefik-invalid-match'], ['warn traefik-invalid-match']]
  const rule = (match, options = {}) => route('a/site', match, options)
  const header = `${HOST} && Header(\`a\`, \`b\`)`
  const template = 'HostRegexp(`{name:[a-z]+}.example.com`)'
  const choices = Array(40).fill('(Method(`GET`) || Method(`PUT`))').join(' && ')
  table(t, [
    ['no parse', [rule("Host('a')")], DENIED, 'backticks'],
    ['a matcher of TCP', [rule('HostSNI(`a`)')], DENIED, 'HostSNI'],
    ['a relative path', [rule('PathPrefix(`api`)')], DENIED, 'slash'],
    ['a pattern that RE2 refuses', [v3, rule('PathRegexp(`/(?!a)`)')], DENIED],
    ['a list on v3', [v3, rule(TWO_HOSTS)], DENIED, 'syntax: v2'],
    ['a list, syntax unseen', [fromFile, rule(TWO_HOSTS)], WARNED],
    ['a list on Traefik 2', [v2, rule(TWO_HOSTS)], []],
    ['a list in the old group', [rule(TWO_HOSTS, OLD)], []],
    ['a list where v2 is the default', [traefikWithRoutes('--core.defaultRuleSyntax=v2'), rule(TWO_HOSTS)], []],
    [
      'a list, syntax in a variable',
      [traefikWithRoutes('--core.defaultRuleSyntax=${SYNTAX}'), rule(TWO_HOSTS)],
      WARNED,
    ],
    ['Header on Traefik 2', [v2, rule({ match: header, syntax: 'v3' })], DENIED],
    ['Header, syntax unseen', [rule(header)], []],
    ['a placeholder on v3', [v3, rule(template)], WARNED, 'placeholders'],
    ['a placeholder on v2', [v3, rule({ match: template, syntax: 'v2' })], []],
    ['braces of a pattern', [v3, rule('HostRegexp(`^\\p{L}{2}\\.example\\.com$`)')], []],
    ['missing brackets', [rule(`${API} || Path(\`/docs\`)`)], ['warn traefik-match-on-every-host'], '/docs'],
    ['a host or a path', [rule(`${HOST} || Path(\`/docs\`)`)], []],
    ['too many alternatives', [rule(choices)], ['deny object-too-large', 'deny object-too-large']],
    ['too deep', [rule(`${'('.repeat(50_000)}${HOST}${')'.repeat(50_000)}`)], ['deny object-too-large']],
  ])
})

t.test('references', async t => {
  const [BARRED, MISSING] = [['warn traefik-cross-namespace-reference'], ['warn traefik-middleware-missing']]
  const INVALID = 'traefik-invalid-route-service'
  const open = traefikWithRoutes(`${CRD}.allowCrossNamespace`)
  const outside = service('a/web', { type: 'ExternalName', ports: [], spec: { externalName: 'example.org' } })
  const pods = deployment('a/web', {
    ports: [{ containerPort: 8080 }],
    readinessProbe: { httpGet: { port: 8080, scheme: 'HTTPS' } },
  })
  table(t, [
    ['a foreign Service', [v3, service('b/web'), to({ name: 'web', namespace: 'b', port: 80 })], BARRED],
    ['the same, allowed', [open, service('b/web'), to({ name: 'web', namespace: 'b', port: 80 })], []],
    ['a full name', [v3, gzip('a/gzip'), through({ name: 'a-gzip@kubernetescrd' })], BARRED],
    ['the same, settings unseen', [fromFile, gzip('a/gzip'), through({ name: 'a-gzip@kubernetescrd' })], []],
    ['a prefixed name', [v3, gzip('a/gzip'), through({ name: 'a-gzip' })], MISSING, 'name: gzip'],
    ['another provider', [v3, gzip('a/gzip'), through({ name: 'login@file' })], []],
    ['Traefik 2 has more Middlewares', [v2, gzip('a/gzip'), through({ name: 'login' })], []],
    ['no port', [to({ name: 'web' })], [`deny ${INVALID}`]],
    ['a quoted port', [web, to({ name: 'web', port: '80' })], [`deny ${INVALID}`], 'quotes'],
    [
      'a port of that name',
      [service('a/web', { ports: [{ name: '80', port: 80 }] }), to({ name: 'web', port: '80' })],
      [],
    ],
    ['a targetPort', [web, to({ name: 'web', port: 8080 })], ['warn backend-port-missing'], 'in the IngressRoute'],
    ['any port of an ExternalName', [outside, to({ name: 'web', port: 8080 })], []],
    ['a missing Service', [web, to({ name: 'gone', port: 80 })], ['warn backend-service-missing']],
    ['the dashboard', [v3, web, to(indirect('api@internal'))], []],
    ['a missing TraefikService', [v3, split('a/split'), to(indirect('gone'))], [`warn ${INVALID}`]],
    [
      'a Service behind one',
      [web, split('a/split', indirect('split'), { name: 'gone', port: 80 }), to(indirect('split'))],
      ['warn backend-service-missing'],
    ],
    [
      'an unknown entry point',
      [v3, route('a/site', HOST, on('https'))],
      ['warn traefik-unknown-entry-point'],
      'websecure',
    ],
    [
      'plain text to a TLS port',
      [web, pods, to({ name: 'web', port: 80 })],
      ['warn backend-expects-tls'],
      'scheme: https',
    ],
    ['the same with a scheme', [web, pods, to({ name: 'web', port: 80, scheme: 'https' })], []],
    [
      'a missing Secret',
      [manifest('v1', 'Secret', 'a/other', {}, {}), route('a/site', HOST, { spec: { tls: { secretName: 'gone' } } })],
      ['warn secret-missing'],
    ],
  ])
})

t.test('the policy', async t => {
  const owned = { hosts: [{ match: 'pay.example.com', namespaces: ['pay'] }] }
  const reserved = { hosts: [{ match: 'shop.example.com', paths: ['/pay'], namespaces: ['pay'] }] }
  const limit = guardrail => ({ guardrails: [guardrail] })
  const rule = match => [route('a/site', match)]
  const redirect = custom('Middleware', 'a/secure', { redirectScheme: { scheme: 'https' } })
  const expression = "controller == 'traefik' && routes.all(route, route.tls)"
  const customRules = [{ id: 'own-tls', kinds: ['IngressRoute'], expression, message: 'No TLS.', fix: 'Add it.' }]
  for (const [policy, manifests, want] of [
    [owned, rule(`${HOST} || HOST("Pay.example.com.")`), 'host-not-allowed'],
    [owned, rule('HostRegexp(`^.+\\.example\\.com$`)'), 'host-not-allowed'],
    [owned, rule('HostRegexp(`^(www|m)\\.shop\\.example\\.com$`)')],
    [owned, rule('HostRegexp(`^shop\\.example\\.com$`)')],
    [owned, [v2, ...rule('HostRegexp(`{name:(www|m)}.shop.example.com`)')]],
    [owned, rule(`${HOST} && !Host(\`pay.example.com\`)`)],
    [reserved, rule(`${HOST} && Path(\`/pay/now\`)`), 'host-not-allowed'],
    [reserved, rule({ match: HOST, priority: 1000 }), 'host-not-allowed'],
    [reserved, rule(`${HOST} && !PathPrefix(\`/pay\`)`)],
    [reserved, rule(HOST)],
    [limit({ allowHostless: false }), rule('PathPrefix(`/`)'), 'hostless-not-allowed'],
    [limit({ allowWildcardHosts: false }), rule('Host(`*.example.com`)'), 'wildcard-host-not-allowed'],
    [limit({ requireTls: true }), [v3, gzip('a/gzip'), through({ name: 'gzip' })], 'tls-required'],
    [limit({ requireTls: true }), [v3, redirect, through({ name: 'secure' })]],
    [limit({ requireTls: true }), [v3, route('a/site', HOST, on('websecure'))]],
    [{ customRules }, rule(HOST), 'own-tls'],
    [{ customRules }, [route('a/site', HOST, { spec: { tls: {} } })]],
  ])
    t.strictSame(
      verdicts(reviewLast(manifests, policy)),
      want ? [`deny ${want}`] : [],
      JSON.stringify(manifests.at(-1).spec),
    )
})

t.test('explain', async t => {
  const ask = (more, ...manifests) => {
    const snapshot = new ClusterSnapshot(storeFromState(decodeAll([...edge, web, service('a/other'), ...manifests])))
    const request = { scheme: 'http', host: 'shop.example.com', port: 80, path: '/api', ...more }
    return explainUrl(request, snapshot).balancers[0]
  }
  const won = { winner: { route: 'IngressRoute a/site' }, doubt: undefined }
  t.match(ask({}, site('a/root'), route('a/site', API)), { ...won, shadowed: [{ ingress: 'a/root' }] })
  t.match(ask({}, site('a/root'), route('a/site', HOST)), { winner: { ingress: 'a/root' } })
  t.match(ask({}, apiIngress('a/root'), route('a/site', API)).doubt, 'rank the same')
  const posts = [site('a/root'), route('a/site', elsewhere(`${API} && Method(\`POST\`)`))]
  t.match(ask({}, ...posts), { conditional: [{ condition: /POST/ }], outcome: { service: 'a/web' } })
  t.match(ask({ method: 'POST' }, ...posts), { ...won, outcome: { service: 'a/other' } })
  const shares = split('a/split', { name: 'web', port: 80 }, { name: 'other', port: 80, weight: 9 })
  t.match(ask({}, shares, to(indirect('split'))), { ...won, outcome: { service: 'a/other' } })
})
