import { setTimeout as sleep } from 'node:timers/promises'
import { churn } from '../cluster/churn.js'
import { creates } from '../cluster/creates.js'
import { startFilledCluster } from '../cluster/filled.js'
import { figure } from '../support/report.js'
import { startGuard } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { cpuSeconds, residentMb } from '../support/usage.js'

/** One replica in a real control plane: its first list, creates through it, and churn. */
export async function* cluster(stage: Stage): AsyncGenerator<Row> {
  const filled = await startFilledCluster(stage)
  const guard = await startGuard(stage, `--kubeconfig=${filled.kubeconfig}`)
  const [listedMb, startCpu] = [residentMb(guard.pid).peak, cpuSeconds(guard.pid)]
  const idleSeconds = 15 * stage.roundSeconds
  await sleep(1000 * idleSeconds)
  yield {
    measure: 'CPU while idle',
    value: (1000 * (cpuSeconds(guard.pid) - startCpu)) / idleSeconds,
    unit: 'm',
    from: `${idleSeconds} s`,
  }
  yield* await creates(stage, filled, guard)
  yield* await churn(stage, filled, guard)
  yield {
    measure: `Peak resident memory, watching ${figure(stage.ingresses)} each of routes, Services and Deployments`,
    value: residentMb(guard.pid).peak,
    unit: ' MB',
    atMost: 250,
    from: `${figure(listedMb)} MB by the end of the first list and audit, which took ${figure(startCpu)} s of CPU`,
  }
}
