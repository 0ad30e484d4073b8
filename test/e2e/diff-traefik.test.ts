import t from 'tap'
import { gatewayClass } from '../../src/addons/gateway-api/examples.js'
import { DIFF_FORMATS } from '../../src/cli/formats/diff.js'
import { diffTraffic } from '../../src/explain/diff/index.js'
import { both } from '../../src/explain/diff/side.js'
import { Tally } from '../../src/explain/diff/tally.js'
import { selfSigned, validFor } from '../../src/kube/certificates/signing.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { ingressClass, service } from '../../src/toolkit/examples.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { startEchoBackends } from '../support/echo-backends.js'
import { GATEWAY_CRDS } from '../support/gateway-crds.js'
import { TRAEFIK_CRDS } from '../support/ingress-routes.js'
import { generatePair } from '../support/pairs/generator.js'
import { judge } from '../support/pairs/judge.js'
import { BACKENDS, manifestsOf, tlsSecret, usersSecret } from '../support/pairs/manifests.js'
import { observerOf, SHOWN_NAMESPACE, shownPort } from '../support/pairs/observation.js'
import { tiesAt } from '../support/pairs/ties.js'
import { eventually, freePorts } from '../support/process.js'
import { toYaml } from '../support/review.js'
import { kindOfManifest, storeFromState } from '../support/store.js'
import { needs } from '../support/tools.js'
import { installCrds, send, startTraefik, traefikWorkload } from '../support/traefik.js'

/**
 * Random pairs of configurations on two real Traefiks: `diff` reports every change that they show, and no other.
 * DIFF_PAIRS and DIFF_SEED choose a longer run, or another.
 */

const PAIRS = Number(process.env.DIFF_PAIRS ?? 42)
const SEED = Number(process.env.DIFF_SEED ?? 1)
const PAIRS_PER_ROUND = 14
const SIDES = { before: 'before', after: 'after' }
const PROVIDERS = ['kubernetesingress', 'kubernetescrd', 'kubernetesgateway']
const CLASSES = [
  ingressClass('traefik', 'traefik.io/ingress-controller'),
  gatewayClass('traefik.io/gateway-controller'),
]
const KINDS = 'ingresses,ingressroutes,middlewares,httproutes,gateways'

/** Where `diff` is told that both sides run. */
const SHOWN = {
  namespace: SHOWN_NAMESPACE,
  backendPorts: Array.from({ length: BACKENDS }, (_, backend) => shownPort(backend)),
  http: { name: 'web', port: 8000 },
  https: { name: 'websecure', port: 8443 },
}

/** One route of each provider. A Traefik that starts after the objects exist has all of them once these answer. */
const PROBE = {
  id: 'ready',
  domain: 'ready.test',
  sites: ['Ingress', 'IngressRoute', 'HTTPRoute'].map((kind, to) => ({
    kind,
    name: `site-${to}`,
    host: `site-${to}`,
    rules: [{ path: { type: 'prefix', value: '/' }, to }],
  })),
}

const portsOf = places =>
  Object.fromEntries(places.flatMap(({ http, https }) => [http, https]).map(({ name, port }) => [name, port]))

/** Every other round has strict prefixes. */
const flagsOf = (places, round) => [
  ...places.map(({ https }) => `--entrypoints.${https.name}.http.tls=true`),
  ...PROVIDERS.map(provider => `--providers.${provider}.nativelbbydefault=true`),
  `--providers.kubernetesingress.strictprefixmatching=${round % 2 === 1}`,
]

const catalogue = builtInCatalogue.withSettings()
const decodeAll = manifests =>
  manifests.map(one => catalogue.completed(kindOfManifest(one, catalogue).decode(one, 'default'), one))

function reportOn(pair, round) {
  const { namespace, backendPorts } = SHOWN
  const state = [
    ...CLASSES,
    traefikWorkload(portsOf([SHOWN]), flagsOf([SHOWN], round)).workload,
    service(`${namespace}/web`, { ports: backendPorts.map(port => ({ name: `p${port}`, port })) }),
    usersSecret(namespace),
    tlsSecret(pair, pair.keys, namespace),
  ]
  const manifests = both(SIDES, side => decodeAll(manifestsOf(pair, pair[side], SHOWN)))
  const tally = new Tally()
  diffTraffic(storeFromState(decodeAll(state), catalogue), manifests, tally)
  return JSON.parse(DIFF_FORMATS.json(tally.result()))
}

async function prepareSide(t, plane, namespace, clusterIP) {
  const { numbers, ports } = await startEchoBackends(t, BACKENDS, namespace, clusterIP)
  const probeKeys = await selfSigned([PROBE.domain], validFor(1, Date.now()))
  await plane.seed([
    ...namespaces(namespace),
    service(`${namespace}/web`, { ports, spec: { clusterIP } }),
    usersSecret(namespace),
    tlsSecret(PROBE, probeKeys, namespace),
  ])
  return { namespace, backendPorts: numbers }
}

/** Starts a Traefik with one side of some pairs. */
async function startSide(t, plane, side, pairs, round, [apiPort, ...free]) {
  const { namespace } = side
  const [probePlace, ...places] = [PROBE, ...pairs].map(({ id }) => ({
    ...side,
    http: { name: `web-${id}`, port: free.pop() },
    https: { name: `websecure-${id}`, port: free.pop() },
  }))
  const manifests = pairs.flatMap((pair, at) => [
    tlsSecret(pair, pair.keys, namespace),
    ...manifestsOf(pair, pair[namespace], places[at]),
  ])
  await plane.must(['delete', KINDS, '--all', '--wait=false', `--namespace=${namespace}`])
  await plane.must(
    ['create', '--validate=false', '-f', '-'],
    toYaml([...manifests, ...manifestsOf(PROBE, PROBE, probePlace)]),
  )
  const { running } = startTraefik(t, plane, { ...portsOf([probePlace, ...places]), traefik: apiPort }, [
    ...flagsOf([probePlace, ...places], round),
    ...PROVIDERS.map(provider => `--providers.${provider}.namespaces=${namespace}`),
    '--api.insecure=true',
  ])
  const get = (host, port, path = '/') => send({ scheme: 'http', host, port, path })
  for (const { host } of PROBE.sites)
    await eventually(
      `${host} ${namespace}`,
      async () => (await get(`${host}.${PROBE.domain}`, probePlace.http.port)).status === 200,
    )
  const routers = JSON.parse((await get('localhost', apiPort, '/api/http/routers?per_page=10000')).body)
  return { running, places, ties: places.map(place => tiesAt(place, routers)) }
}

async function playRound(t, plane, sides, round) {
  const first = round * PAIRS_PER_ROUND
  const pairs = await Promise.all(
    Array.from({ length: Math.min(PAIRS_PER_ROUND, PAIRS - first) }, async (_, at) => {
      const pair = generatePair(SEED, first + at, at === round % PAIRS_PER_ROUND)
      return { ...pair, keys: await selfSigned([`*.${pair.domain}`], validFor(1, Date.now())) }
    }),
  )
  const count = 2 * pairs.length + 3
  const ports = await freePorts(2 * count)
  const [before, after] = await Promise.all(
    sides.map(side => startSide(t, plane, side, pairs, round, ports.splice(0, count))),
  )
  const reports = pairs.map(pair => reportOn(pair, round))
  const results = await Promise.all(
    pairs.map(async (pair, at) => {
      const observers = both({ before, after }, ({ places }) => observerOf(places[at]))
      return {
        pair,
        ...(await judge(pair, reports[at], observers, request => before.ties[at](request) || after.ties[at](request))),
      }
    }),
  )
  await Promise.all([before.running.stop(), after.running.stop()])
  return results
}

function assertAgrees(t, { pair, invented, seen, alarms }) {
  const missed = seen.filter(({ verdict }) => verdict === 'missed')
  const faults = { invented: invented.slice(0, 2), missed: missed.slice(0, 3), alarms: alarms.slice(0, 2) }
  const isRight = Object.values(faults).every(({ length }) => length === 0)
  if (!t.ok(isRight, `${pair.id}: ${pair.mutations.join(', ')}`, { diagnostic: false }))
    t.comment(JSON.stringify({ ...faults, before: pair.before, after: pair.after }))
}

t.test('diff agrees with Traefik', { ...needs('traefik'), timeout: 600_000 + PAIRS * 20_000 }, async t => {
  const plane = await startControlPlane(t)
  await installCrds(plane, [...TRAEFIK_CRDS, ...GATEWAY_CRDS])
  await plane.seed(CLASSES)
  const sides = await Promise.all(
    Object.keys(SIDES).map((name, at) => prepareSide(t, plane, name, `127.96.0.${31 + at}`)),
  )
  const results = []
  for (let round = 0; round * PAIRS_PER_ROUND < PAIRS; round++) {
    for (const result of await playRound(t, plane, sides, round)) {
      assertAgrees(t, result)
      results.push(result)
    }
  }

  const seen = results.flatMap(result => result.seen)
  const sum = part => results.reduce((total, result) => total + Number(result[part]), 0)
  const countBy = (list, part) =>
    list.reduce((counts, one) => ({ ...counts, [one[part]]: (counts[one[part]] ?? 0) + 1 }), {})
  const verdicts = { reported: 0, unknown: 0, ...countBy(seen, 'verdict') }
  const aspects = countBy(
    seen.filter(({ verdict }) => verdict === 'reported'),
    'aspect',
  )
  t.comment(
    JSON.stringify({
      requests: sum('requests'),
      tied: sum('tied'),
      replayed: sum('replayed'),
      unchanged: sum('isUnchanged'),
      ...verdicts,
      aspects,
    }),
  )
  t.ok(verdicts.unknown <= seen.length * 0.03, 'few changes were only under unknown')
  t.ok(sum('tied') <= sum('requests') * 0.1, 'few requests were left out for a tie')
  t.ok(sum('isUnchanged') >= PAIRS * 0.1, 'some pairs had no change')
  for (const [aspect, share] of Object.entries({
    backend: 1,
    redirect: 0.2,
    path: 0.1,
    access: 0.1,
    limits: 0.05,
    tls: 0.03,
  }))
    t.ok(aspects[aspect] >= PAIRS * share, `enough changes of ${aspect}`)
})
