import { contest, SAMPLES } from '../support/contest.js'
import { figure } from '../support/report.js'
import { startFloor, startGuard, startOpa } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { apps, ingressOf, plainApps, type App } from '../workload/apps.js'
import { CREATES_AND_UPDATES, EVERYDAY, INGRESSES_AND_SERVICES, samples } from '../workload/reviews.js'

const FASTEST_STORE = ['--optimize-store-for-read-speed']
const PLAIN_APPS = 200
const SCAN_ROUNDS = 3

function inventory(stored: readonly App[]) {
  const ingresses = {}
  for (const app of stored) (ingresses[app.namespace] ??= {})[app.name] = ingressOf(app)
  return { ingresses }
}

function routeIndex(stored: readonly App[]) {
  const routes = {}
  for (const { class: ingressClass, host, paths, namespace, name } of stored) {
    for (const path of paths) ((routes[ingressClass.name] ??= {})[host + path] ??= []).push(`${namespace}/${name}`)
  }
  return { routes }
}

export async function throughput(stage: Stage): Promise<Row[]> {
  const ordinary = apps(stage.seed, stage.ingresses)
  const plain = plainApps(stage.seed, ordinary.length, PLAIN_APPS)
  const stored = [...ordinary, ...plain]
  const [everyday, forOpa, ofPlain] = [
    samples(stage.seed, SAMPLES, ordinary, EVERYDAY),
    samples(stage.seed, SAMPLES, ordinary, INGRESSES_AND_SERVICES),
    samples(stage.seed, SAMPLES, plain, CREATES_AND_UPDATES),
  ]
  const [guard, floor] = [
    await startGuard(stage, `--state=${stage.writeState('state', stored)}`),
    await startFloor(stage),
  ]
  const results = await contest(stage, {
    guard: [guard, everyday],
    floor: [floor, everyday],
    plainGuard: [guard, ofPlain],
    plainFloor: [floor, ofPlain],
    besideOpa: [guard, forOpa],
    indexed: [await startOpa(stage, 'indexed', routeIndex(stored), FASTEST_STORE), forOpa],
  })
  // These are slow to end a round, and have no compiler to warm up.
  const scans = await contest(
    { ...stage, rounds: SCAN_ROUNDS },
    {
      guard: [guard, forOpa],
      scanning: [await startOpa(stage, 'scanning', inventory(stored)), forOpa],
      tunedScanning: [await startOpa(stage, 'scanning', inventory(stored), FASTEST_STORE), forOpa],
    },
    1,
  )
  const { besideOpa, indexed } = results
  const rate = (against: string, ours, rival, atLeast: number): Row => ({
    measure: `Reviews a second${against}`,
    value: ours.perSecond / rival.perSecond,
    atLeast,
    from: `${figure(ours.perSecond)} and ${figure(rival.perSecond)}; ${figure(ours.cpuMicros)} and ${figure(rival.cpuMicros)} µs of CPU`,
  })
  const atSize = ` at ${figure(ordinary.length)} Ingresses, against`
  return [
    rate(`${atSize} the bare Node floor`, results.guard, results.floor, 0.45),
    rate(' of a plain Ingress, against the floor', results.plainGuard, results.plainFloor, 0.6),
    {
      measure: 'Reviews a CPU-second, against indexed OPA',
      value: indexed.cpuMicros / besideOpa.cpuMicros,
      atLeast: 2.5,
      from: `${figure(besideOpa.cpuMicros)} and ${figure(indexed.cpuMicros)} µs a review`,
    },
    rate(`${atSize} scanning OPA`, scans.guard, scans.scanning, 100),
    rate(`${atSize} scanning OPA with its fastest store`, scans.guard, scans.tunedScanning, 100),
  ]
}
