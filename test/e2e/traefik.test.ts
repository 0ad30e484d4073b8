import fc from 'fast-check'
import t from 'tap'
import { traefikIngress } from '../../src/controllers/traefik/examples.js'
import { ingressRoute } from '../../src/controllers/traefik/ingress-route/examples.js'
import { site as nginxSite } from '../../src/controllers/traefik-nginx/examples.js'
import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { explainUrl } from '../../src/explain/url.js'
import { backend, ingressClass, prefixed, service } from '../../src/toolkit/examples.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { startEchoBackends } from '../support/echo-backends.js'
import { generateIngressRoutes, INGRESS_ROUTES, MIDDLEWARE, often, TRAEFIK_CRDS } from '../support/ingress-routes.js'
import { eventually, freePorts } from '../support/process.js'
import { decodeAll, toYaml } from '../support/review.js'
import { storeFromState } from '../support/store.js'
import { needs } from '../support/tools.js'
import { installCrds, send, startTraefik } from '../support/traefik.js'

/** Generated Ingresses and IngressRoutes on a real Traefik: wherever `explain` names a winner, or no match, Traefik must agree. */

const SEEDS = [1, 2, 3, 4]
const INGRESSES = 40
const MOST_PATHS = 3
const REQUESTS = 200
const NAMESPACES = ['red', 'blue']
const PROVIDER = '--providers.kubernetesingress'
const CRD_PROVIDER = '--providers.kubernetescrd'
const NGINX_INGRESSES = 20
const CLUSTER_IP = { 'service-upstream': 'true' }
const NOT_FOUND = 'no match'

const PLAIN = ['/', '/', '/api', '/api/', '/api/v1', '/apix', '/login', '/health', '/healthz', '/api/v1/users']
const PATTERNS = ['/api/v[0-9]+', '/v\\d', '/(login|health)$', '/a.*s', '/(?!api)', '/{id:[a-z]+}', '']
const DROPPING = [
  { 'router.entrypoint': 'web' },
  { 'Router.priority': 'high' },
  { 'router.priority': '9223372036854775807' },
  { 'router.timeout': '5s' },
  { 'router.observability.metrics': 'yes' },
  { 'router.middlewares': 'login' },
  { 'router.middlewares': ' ' },
  { 'router.middlewares': 'red/login@kubernetescrd' },
]
const HARMLESS = [
  { 'router.middlewares': '' },
  { 'router.middlewares.0': 'login' },
  { 'routers.priority': '999' },
  { 'service.nativelb': 'yes' },
  { 'router.observability': 'false', 'router.observability.metrics': 'yes' },
  { 'router.tls.domains.0.main': 'example.test' },
  { 'router.rulesyntax': 'v2' },
  { 'router.rulesyntax': 'v2' },
]

const anyPath = fc
  .tuple(
    fc.constantFrom(
      'shop.example.test',
      'shop.example.test',
      'a.example.test',
      'blog.other.test',
      '*.example.test',
      '',
    ),
    fc.oneof(
      { weight: 3, arbitrary: fc.record({ path: fc.constantFrom(...PLAIN), pathType: often(2, 'Prefix', 'Exact') }) },
      fc.record({
        path: fc.constantFrom(...PLAIN, ...PATTERNS, ...PATTERNS),
        pathType: fc.constant('ImplementationSpecific'),
      }),
    ),
    often(25, 'web', 'absent', 'mislabelled', 'outside'),
  )
  .map(([host, path, service]) => ({ host, ...path, service }))

const anyIngress = fc.record({
  paths: fc.array(anyPath, { minLength: 1, maxLength: MOST_PATHS }),
  annotations: fc.record({
    'router.pathmatcher': often(3, undefined, 'PathRegexp', 'PathRegexp', 'PathRegexp', 'Path', 'Regex'),
    'router.priority': often(14, undefined, '0', '1', '45', '50', '1000', '-3'),
    'router.entryPoints': often(5, undefined, 'web', 'websecure', 'admin', 'web, admin', 'nowhere', 'nowhere,web'),
    'router.tls': often(10, undefined, 'true', '', 'false', 'yes'),
  }),
  more: often(30, {}, ...DROPPING, ...HARMLESS),
})

const anyRequest = fc.record({
  host: fc.constantFrom('shop.example.test', 'a.example.test', 'b.example.test', 'x.y.example.test', 'blog.other.test'),
  path: fc.constantFrom(...PLAIN, '/api/v2/x', '/x/api/v7', '/apixy', '/login/', '/v1', '/other'),
  via: fc.constantFrom('http web', 'http web', 'https websecure', 'https websecure', 'http admin', 'https web'),
})

/** Every path has a port of its own, so that the answer tells which one won. */
function generateIngresses(seed, portsOf) {
  const defaults = seed % 3
  return fc
    .sample(anyIngress, { seed, numRuns: INGRESSES, unbiased: true })
    .map(({ paths, annotations, more }, index) => {
      const namespace = NAMESPACES[index % NAMESPACES.length]
      const ports = portsOf[namespace].slice(Math.floor(index / NAMESPACES.length) * MOST_PATHS)
      const key = `${namespace}/site-${index}`
      const spec = { defaultBackend: backend('web', ports[MOST_PATHS - 1]) }
      if (index < defaults) return traefikIngress(key, { 'router.entrypoints': 'web' }, { paths: [], spec })
      const given = Object.entries({ ...annotations, ...more }).filter(([, value]) => value !== undefined)
      // One Ingress in eight repeats its first path, and one has a default backend beside its rules.
      const entries = index % 8 === 7 ? [paths[0], paths[0]] : paths
      return traefikIngress(key, Object.fromEntries(given), {
        paths: entries.map((entry, position) => ({ ...entry, port: ports[position] })),
        spec: index % 8 === 6 ? spec : {},
      })
    })
}

function generateMixed(seed, portsOf) {
  const routes = generateIngressRoutes(seed, index => {
    const namespace = NAMESPACES[index % NAMESPACES.length]
    return {
      namespace,
      ports: portsOf[namespace].slice(Math.floor((INGRESSES + index) / NAMESPACES.length) * MOST_PATHS),
    }
  })
  return [MIDDLEWARE, ...routes, ...generateIngresses(seed, portsOf)]
}

const anyNginxIngress = fc.record({
  paths: fc.array(anyPath, { minLength: 1, maxLength: MOST_PATHS }),
  annotations: fc.record({
    'use-regex': often(25, undefined, 'True', '1'),
    'rewrite-target': often(40, undefined, '/'),
    'server-alias': often(8, undefined, 'b.example.test', 'a.example.test'),
    'server-snippet': often(15, undefined, 'add_header A b;'),
  }),
})

/** The same for the NGINX provider. One Ingress in a round has aliases, as several would be ranked by their age. */
function generateNginxIngresses(seed, portsOf) {
  const sampled = fc.sample(anyNginxIngress, { seed, numRuns: NGINX_INGRESSES, unbiased: true })
  const aliased = sampled.findIndex(({ annotations }) => annotations['server-alias'])
  return sampled.map(({ paths, annotations }, index) => {
    const namespace = NAMESPACES[index % NAMESPACES.length]
    const ports = portsOf[namespace].slice(Math.floor(index / NAMESPACES.length) * MOST_PATHS)
    const given = Object.entries(annotations).filter(
      ([name, value]) => value !== undefined && (name !== 'server-alias' || index === aliased),
    )
    return nginxSite(
      `${namespace}/site-${index}`,
      { ...CLUSTER_IP, ...Object.fromEntries(given) },
      { paths: paths.map((entry, position) => ({ ...entry, service: 'web', port: ports[position] })) },
    )
  })
}

async function startBackends(t, namespace, clusterIP) {
  const { numbers, ports } = await startEchoBackends(
    t,
    ((INGRESSES + INGRESS_ROUTES) / NAMESPACES.length) * MOST_PATHS + 1,
    namespace,
    clusterIP,
  )
  const annotations = prefixed('traefik.ingress.kubernetes.io/', { 'service.passhostheader': 'no' })
  const services = [
    service(`${namespace}/web`, { ports, spec: { clusterIP } }),
    service(`${namespace}/mislabelled`, { ports, annotations, spec: { clusterIP: `${clusterIP}0` } }),
    service(`${namespace}/outside`, { ports, type: 'ExternalName', spec: { externalName: 'localhost' } }),
  ]
  return { numbers, services }
}

async function startProxy(t, plane, more) {
  const [web, websecure, admin] = await freePorts(3)
  const ports = { web, websecure, admin }
  const flags = ['--entrypoints.websecure.http.tls=true', `${PROVIDER}.nativelbbydefault=true`, ...more]
  return { ports, label: more.join(' ') || 'stock', workload: startTraefik(t, plane, ports, flags).workload }
}

async function ask(request) {
  const { status, body } = await send(request)
  return status === 404 ? NOT_FOUND : body
}

function predict(request, snapshot) {
  // With a method, the request is whole, and settles the conditions that it can.
  const [table] = explainUrl({ ...request, method: 'GET' }, snapshot).balancers
  if (table?.doubt || table?.conditional.length > 0) return undefined
  if (!table?.winner) return { answer: NOT_FOUND, contested: false }
  const { ingress, route, backend } = table.winner
  return {
    answer: `${table.outcome.service.split('/')[0]}/${backend}`,
    contested: table.shadowed.length > 0,
    acrossKinds: table.shadowed.some(other => !other.route !== !route),
    winner: ingress ?? route,
  }
}

async function compare(t, { className, controller, flagSets, generate, probes, ways, crds = [] }) {
  const plane = await startControlPlane(t)
  const portsOf = {}
  const given = [ingressClass(className, controller)]
  for (const [index, namespace] of NAMESPACES.entries()) {
    const { numbers, services } = await startBackends(t, namespace, `127.96.0.${11 + index}`)
    portsOf[namespace] = numbers
    given.push(...services)
  }
  await plane.seed([...namespaces(...NAMESPACES), ...given])
  if (crds.length > 0) await installCrds(plane, crds)
  const proxies = []
  for (const flags of flagSets) proxies.push(await startProxy(t, plane, flags))

  const counts = { asked: 0, predicted: 0, contested: 0, unmatched: 0, acrossKinds: 0 }
  for (const seed of SEEDS) {
    // The objects of a kind reach Traefik in order, so once the last one answers, all are in force.
    const hosts = probes.map((_, index) => `round-${seed}-${index}.ready.test`)
    const last = probes.map((probeAt, index) => probeAt({ host: hosts[index], port: portsOf.red.at(-1) }))
    const ingresses = [...generate(seed, portsOf), ...last]
    await plane.seed(ingresses)

    for (const { ports, label, workload } of proxies) {
      for (const [name, port] of Object.entries(ports)) {
        for (const host of hosts) {
          const probe = { scheme: name === 'websecure' ? 'https' : 'http', host, port, path: '/' }
          await eventually(
            `entry point ${name}`,
            async () => (await ask(probe)) === `red/web:${portsOf.red.at(-1)}`,
            30,
          )
        }
      }
      const snapshot = new ClusterSnapshot(storeFromState(decodeAll([...given, workload, ...ingresses])))
      const wrong = []
      for (const { via, ...target } of fc.sample(anyRequest, { seed, numRuns: REQUESTS, unbiased: true })) {
        if (ways && !ways.includes(via)) continue
        const [scheme, entryPoint] = via.split(' ')
        const request = { ...target, scheme, port: ports[entryPoint] }
        const [predicted, answer] = [predict(request, snapshot), await ask(request)]
        counts.asked++
        if (!predicted) continue
        counts.predicted++
        if (predicted.contested) counts.contested++
        if (predicted.acrossKinds) counts.acrossKinds++
        if (predicted.answer === NOT_FOUND) counts.unmatched++
        if (answer !== predicted.answer) wrong.push({ via, ...target, predicted, answer })
      }
      if (!t.strictSame(wrong.slice(0, 5), [], `seed ${seed}, ${label}`)) t.comment(toYaml(ingresses))
    }
  }
  t.comment(JSON.stringify(counts))
  t.ok(counts.predicted > counts.asked * 0.7, 'most requests had a prediction')
  t.ok(counts.contested > counts.asked * 0.3, 'many matched several routes')
  t.ok(counts.unmatched > counts.asked * 0.02, 'some matched none')
  if (crds.length > 0) t.ok(counts.acrossKinds > counts.asked * 0.2, 'many matched both kinds')
}

t.test('explain agrees with Traefik', needs('traefik'), t =>
  compare(t, {
    className: 'traefik',
    controller: 'traefik.io/ingress-controller',
    flagSets: [
      [`${CRD_PROVIDER}.nativeLBByDefault`],
      [
        `${CRD_PROVIDER}.nativeLBByDefault`,
        `${CRD_PROVIDER}.allowCrossNamespace`,
        `${PROVIDER}.strictPrefixMatching`,
        '--entrypoints.web.asDefault',
        '--entrypoints.websecure.asDefault',
      ],
    ],
    crds: TRAEFIK_CRDS,
    generate: generateMixed,
    probes: [
      at => traefikIngress('red/last', { 'router.priority': '5000', 'router.entrypoints': 'web,websecure,admin' }, at),
      ({ host, port }) =>
        ingressRoute(
          'red/last',
          { match: `Host("${host}")`, priority: 5000, services: [{ name: 'web', port }] },
          { spec: { entryPoints: ['web', 'websecure', 'admin'] } },
        ),
    ],
  }),
)

t.test("explain agrees with Traefik's NGINX provider", needs('traefik'), t =>
  compare(t, {
    className: 'nginx',
    controller: 'k8s.io/ingress-nginx',
    flagSets: [[`${PROVIDER}nginx`], [`${PROVIDER}nginx.strictValidatePathType=false`]],
    generate: generateNginxIngresses,
    // A long alias makes the longest rule.
    probes: [at => nginxSite('red/last', { ...CLUSTER_IP, 'server-alias': `${'a'.repeat(60)}.test` }, at)],
    ways: ['http web', 'https websecure'],
  }),
)
