import { contest, SAMPLES } from '../support/contest.js'
import { figure } from '../support/report.js'
import { startFloor, startGuard, startOpa } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { apps, ingressOf, type App } from '../workload/apps.js'
import { EVERYDAY, samples } from '../workload/reviews.js'

const FASTEST_STORE = ['--optimize-store-for-read-speed']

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
  const stored = apps(stage.seed, stage.ingresses)
  const reviews = samples(stage.seed, SAMPLES, stored, EVERYDAY)
  const { guard, floor, scanning, tunedScanning, indexed } = await contest(stage, {
    guard: [await startGuard(stage, `--state=${stage.writeState('state', stored)}`), reviews],
    floor: [await startFloor(stage), reviews],
    scanning: [await startOpa(stage, 'scanning', inventory(stored)), reviews],
    tunedScanning: [await startOpa(stage, 'scanning', inventory(stored), FASTEST_STORE), reviews],
    indexed: [await startOpa(stage, 'indexed', routeIndex(stored), FASTEST_STORE), reviews],
  })
  const rateAgainst = (name, rival, atLeast): Row => ({
    measure: `Reviews a second at ${figure(stored.length)} Ingresses, against ${name}`,
    value: guard.perSecond / rival.perSecond,
    atLeast,
    from: `${figure(guard.perSecond)} and ${figure(rival.perSecond)}`,
  })
  return [
    rateAgainst('scanning OPA', scanning, 100),
    rateAgainst('scanning OPA with its fastest store', tunedScanning, 100),
    {
      measure: 'Reviews a CPU-second, against indexed OPA',
      value: indexed.cpuMicros / guard.cpuMicros,
      atLeast: 1,
      from: `${figure(guard.cpuMicros)} and ${figure(indexed.cpuMicros)} µs a review`,
    },
    {
      ...rateAgainst('the bare Node floor', floor, 0.5),
      from: `${figure(guard.perSecond)} and ${figure(floor.perSecond)}; the floor takes ${figure(floor.cpuMicros)} µs`,
    },
  ]
}
