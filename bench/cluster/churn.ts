import { setTimeout as sleep } from 'node:timers/promises'
import { figure } from '../support/report.js'
import type { Row, Stage } from '../support/stage.js'
import { median } from '../support/statistics.js'
import { cpuSeconds, residentMb } from '../support/usage.js'
import { ingressOf, objectsOf, type App } from '../workload/apps.js'
import { sibling } from '../workload/reviews.js'
import { mustPass, type FilledCluster } from './filled.js'

const APPS_PER_SECOND = 15
const WRITES_PER_APP = 7

/** Every name, host and uid is new, so whatever is kept by one of them leaks. */
async function replace(client, old: App, name: string): Promise<App> {
  const app = { ...sibling(old, name), backend: name }
  for (const manifest of objectsOf(app)) await mustPass(client.create(manifest))
  await mustPass(client.replace(ingressOf({ ...app, version: '1.5.0' })))
  for (const manifest of objectsOf(old).toReversed()) await mustPass(client.remove(manifest))
  return app
}

/** Replaces app after app through the registered webhook, while the cluster keeps its size. */
export async function churn(stage: Stage, { client, stored }: FilledCluster, { pid }): Promise<Row[]> {
  const [current, readings] = [[...stored], []]
  const [started, cpuBefore, seconds] = [performance.now(), cpuSeconds(pid), 60 * stage.churnMinutes]
  const elapsed = () => (performance.now() - started) / 1000
  let replaced = 0
  for (; elapsed() < seconds; replaced++) {
    const position = replaced % current.length
    current[position] = await replace(client, current[position], `churned-${replaced}`)
    readings.push(residentMb(pid).now)
    await sleep(Math.max(0, 1000 * (replaced / APPS_PER_SECOND - elapsed())))
  }
  const fifths = [0, 1, 2, 3, 4].map(n => median(readings.slice((n * replaced) / 5, ((n + 1) * replaced) / 5)))
  const writes = `${figure((WRITES_PER_APP * replaced) / seconds)} writes a second`
  return [
    {
      measure: `Resident memory under ${stage.churnMinutes} minutes of churn, the last fifth against the second`,
      value: fifths[4] / fifths[1],
      atMost: 1.05,
      from: `${fifths.map(figure).join(', ')} MB; ${writes}`,
    },
    {
      measure: 'CPU under that churn',
      value: (1000 * (cpuSeconds(pid) - cpuBefore)) / seconds,
      unit: 'm',
      from: writes,
    },
  ]
}
