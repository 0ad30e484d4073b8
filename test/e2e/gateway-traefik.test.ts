import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import t from 'tap'
import { ALL_NAMESPACES, gateway, gatewayClass, referenceGrant, route } from '../../src/addons/gateway-api/examples.js'
import { parseRequest } from '../../src/cli/request.js'
import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { explainUrl } from '../../src/explain/url.js'
import { manifest, service } from '../../src/toolkit/examples.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { startEchoBackends } from '../support/echo-backends.js'
import { GATEWAY_CRDS } from '../support/gateway-crds.js'
import { often } from '../support/ingress-routes.js'
import { eventually, freePorts } from '../support/process.js'
import { decodeAll, toYaml } from '../support/review.js'
import { storeFromState } from '../support/store.js'
import { needs } from '../support/tools.js'
import { backendRef, installCrds, parentRef, send, startTraefik } from '../support/traefik.js'

/** Generated HTTPRoutes on a real Traefik: wherever `explain` has no doubt, Traefik must give that answer. */

const SEEDS = [1, 2, 3, 4, 5, 6]
const ROUTES = 30
const REQUESTS = 300
const NAMESPACES = ['red', 'blue']
const MOST_RULES = 3

const HOSTS = ['shop.example.test', 'a.example.test', 'x.y.example.test', 'blog.other.test']
const PATHS = ['/', '/api', '/api/', '/api/v1', '/apix', '/login', '/api/v1/users', '/api/v1/users/settings']
const PATTERNS = ['/api/v[0-9]+', '^/v\\d', '/(login|users)$', '/(?!api)']
const named = (name, value, type = 'Exact') => ({ name, value, type })

const anyMatch = fc.record({
  path: fc.oneof(
    { weight: 5, arbitrary: fc.record({ type: often(4, 'PathPrefix', 'Exact'), value: fc.constantFrom(...PATHS) }) },
    fc.record({ type: fc.constant('RegularExpression'), value: fc.constantFrom(...PATTERNS) }),
  ),
  method: often(5, undefined, 'GET', 'POST'),
  headers: often(
    6,
    undefined,
    [named('X-Team', 'one')],
    [named('x-team', 'n', 'RegularExpression')],
    [named('x-team', 'one'), named('x-beta', '1')],
  ),
  queryParams: often(6, undefined, [named('v', '2')], [named('v', '\\d', 'RegularExpression')]),
})

const REDIRECTS = [
  { scheme: 'https', statusCode: 301 },
  { hostname: 'moved.test', statusCode: 302 },
  { port: 8443, statusCode: 302, path: { type: 'ReplaceFullPath', replaceFullPath: '/new' } },
  { statusCode: 302, path: { type: 'ReplacePrefixMatch', replacePrefixMatch: '/new' } },
]

const anyRoute = fc.record({
  hostnames: fc.subarray([...HOSTS, '*.example.test', '*.test'], { maxLength: 2 }),
  parent: often(
    3,
    { name: 'public' },
    { name: 'public', sectionName: 'any' },
    { name: 'public', sectionName: 'wild' },
    { name: 'public', sectionName: 'secure' },
    { name: 'public', sectionName: 'nowhere' },
    { name: 'second' },
  ),
  rules: fc.array(
    fc.record({
      matches: fc.array(anyMatch, { minLength: 1, maxLength: 2 }),
      to: often(20, 'own', 'absent', 'other', 'wrong port', 'nothing', 'weight 0', 'external', ...REDIRECTS),
    }),
    { minLength: 1, maxLength: MOST_RULES },
  ),
})

const anyRequest = fc.record({
  scheme: often(2, 'http', 'https'),
  host: fc.constantFrom(...HOSTS, 'b.example.test', 'example.test', 'example.invalid'),
  path: fc.constantFrom(...PATHS, '/api/v2/x', '/x/api/v7', '/API', '/login/', '/v1', '/other'),
  query: often(3, '', '?v=2', '?v=x7', '?V=2'),
  method: often(1, 'GET', 'POST'),
  header: often(2, [], ['x-team:one'], ['X-TEAM:none'], ['x-team:one', 'x-beta:1']),
  hostPort: often(5, '', ':1234'),
})

function ruleOf({ matches, to }, namespace, portIn) {
  if (typeof to === 'object') {
    const prefix = { ...matches[0], path: { type: 'PathPrefix', value: '/api' } }
    const filters = [{ type: 'RequestRedirect', requestRedirect: to }]
    return { matches: to.path?.replacePrefixMatch ? [prefix] : matches, filters }
  }
  const other = NAMESPACES.find(name => name !== namespace)
  const port = portIn(namespace)
  const backends = {
    own: [{ port }],
    absent: [{ name: 'absent', port }],
    other: [{ namespace: other, port: portIn(other) }],
    'wrong port': [{ port: 1 }],
    nothing: [],
    'weight 0': [{ name: 'absent', port, weight: 0 }, { port }],
    external: [{ name: 'external', port }],
  }
  return { matches, backendRefs: backends[to].map(backendRef) }
}

/** Every rule has a port of its own, so that the answer tells which one won. */
function generateRoutes(seed, portsOf) {
  return fc.sample(anyRoute, { seed, numRuns: ROUTES, unbiased: true }).map(({ hostnames, parent, rules }, index) => {
    const namespace = NAMESPACES[index % NAMESPACES.length]
    const built = rules.map((rule, at) => ruleOf(rule, namespace, name => portsOf[name][index * MOST_RULES + at]))
    const spec = { parentRefs: [parentRef(parent)], hostnames, rules: built }
    return route(`${namespace}/site-${index}`, JSON.parse(JSON.stringify(spec)))
  })
}

async function startBackends(t, namespace, clusterIP) {
  const { numbers, ports } = await startEchoBackends(t, ROUTES * MOST_RULES + 1, namespace, clusterIP)
  const services = [
    service(`${namespace}/web`, { ports, spec: { clusterIP } }),
    service(`${namespace}/external`, { ports, type: 'ExternalName', spec: { externalName: 'localhost' } }),
  ]
  return { numbers, services }
}

function gateways(ports, { certFile, keyFile }) {
  const plain = { protocol: 'HTTP', port: ports.http, ...ALL_NAMESPACES }
  const tls = { mode: 'Terminate', certificateRefs: [{ group: '', kind: 'Secret', name: 'tls' }] }
  const onlyRed = { from: 'Selector', selector: { matchLabels: { 'kubernetes.io/metadata.name': 'red' } } }
  const data = { 'tls.crt': readFileSync(certFile, 'base64'), 'tls.key': readFileSync(keyFile, 'base64') }
  return [
    manifest('v1', 'Secret', 'infra/tls', {}, { type: 'kubernetes.io/tls', data }),
    gatewayClass('traefik.io/gateway-controller'),
    gateway('infra/public', {
      listeners: [
        { ...plain, name: 'any' },
        { ...plain, name: 'wild', hostname: '*.example.test' },
        { ...plain, name: 'secure', protocol: 'HTTPS', port: ports.https, tls },
      ],
    }),
    gateway('infra/second', {
      listeners: [{ ...plain, name: 'shop', hostname: 'shop.example.test', allowedRoutes: { namespaces: onlyRed } }],
    }),
    referenceGrant('blue/from-red', { namespace: 'red' }),
  ]
}

async function ask(request) {
  const { status, location = '', body } = await send(request)
  return status === 200 ? body : `${status} ${location}`
}

function answerOf({ outcome, winner }) {
  if (!outcome.service) return `${outcome.status} ${outcome.location ?? ''}`
  return `${outcome.service}:${winner.targets.find(({ service }) => service === outcome.service).port}`
}

t.test('explain agrees with Traefik on Gateway API', needs('traefik'), async t => {
  const plane = await startControlPlane(t)
  await installCrds(plane, GATEWAY_CRDS)
  const [plainPort, securePort] = await freePorts(2)
  const ports = { http: plainPort, https: securePort }
  const portsOf = {}
  const given = [...namespaces('infra', ...NAMESPACES), ...gateways(ports, plane.tls)]
  for (const [index, namespace] of NAMESPACES.entries()) {
    const { numbers, services } = await startBackends(t, namespace, `127.96.0.${21 + index}`)
    portsOf[namespace] = numbers
    given.push(...services)
  }
  await plane.seed(given)
  startTraefik(t, plane, ports, ['--providers.kubernetesgateway.nativelbbydefault=true'])

  const counts = { asked: 0, predicted: 0, contested: 0, unmatched: 0, failed: 0, redirected: 0 }
  for (const seed of SEEDS) {
    // Routes reach Traefik in order, so once the last one answers, all are in force.
    const [path, port] = [`/round-${seed}`, portsOf.red.at(-1)]
    const last = route('red/last', {
      parentRefs: [parentRef({ name: 'public' })],
      hostnames: ['ready.invalid'],
      rules: [{ matches: [{ path: { type: 'Exact', value: path } }], backendRefs: [backendRef({ port })] }],
    })
    const routes = [...generateRoutes(seed, portsOf), last]
    await plane.seed(routes)
    for (const scheme of ['http', 'https']) {
      const probe = parseRequest(`${scheme}://ready.invalid:${ports[scheme]}${path}`)
      await eventually(`round ${seed} over ${scheme}`, async () => (await ask(probe)) === `red/web:${port}`, 60)
    }

    const snapshot = new ClusterSnapshot(storeFromState(decodeAll([...given, ...routes])))
    const wrong = []
    for (const sample of fc.sample(anyRequest, { seed, numRuns: REQUESTS, unbiased: true })) {
      const { scheme, host, path, query, method, header, hostPort } = sample
      const url = `${scheme}://${host}:${ports[scheme]}${path}${query}`
      const request = parseRequest(url, { method, header: [...header, `host:${host}${hostPort}`] })
      const [explained] = explainUrl(request, snapshot, 'infra/public').balancers
      counts.asked++
      if (explained.doubt) continue
      const [predicted, answer] = [answerOf(explained), await ask(request)]
      counts.predicted++
      if (explained.shadowed.length > 0) counts.contested++
      if (explained.outcome.status === 404) counts.unmatched++
      if (explained.outcome.status >= 500) counts.failed++
      if (explained.outcome.location) counts.redirected++
      if (answer !== predicted) wrong.push({ ...sample, predicted, answer, route: explained.winner?.route })
    }
    if (!t.strictSame(wrong.slice(0, 5), [], `seed ${seed}`)) t.comment(toYaml(routes))
  }
  t.comment(JSON.stringify(counts))
  t.ok(counts.predicted > counts.asked * 0.8, 'most requests had a prediction')
  t.ok(counts.contested > counts.asked * 0.3, 'many matched several rules')
  for (const kind of ['unmatched', 'failed', 'redirected'])
    t.ok(counts[kind] > counts.asked * 0.02, `some were ${kind}`)
})
