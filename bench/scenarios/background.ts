import { setTimeout as sleep } from 'node:timers/promises'
import { eventually } from '../../test/support/process.js'
import { mustPass, startFilledCluster } from '../cluster/filled.js'
import { SAMPLES } from '../support/contest.js'
import { loadOn, type Timing } from '../support/load.js'
import { followLog } from '../support/log.js'
import { figure } from '../support/report.js'
import { benchFile, startFloor, startGuard, startServer } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { median, percentile } from '../support/statistics.js'
import { residentMb, yieldProcessor } from '../support/usage.js'
import { deploymentOf } from '../workload/apps.js'
import { samples, UPDATES_ONLY } from '../workload/reviews.js'

// Far below what one core can answer, so that the quiet p99 is no time in a queue.
const GAP_MS = 5
const RELISTS = 3
const QUIET_MS = 5000
const RELISTED_KINDS = 3

/** The median p99 of the rounds that have such a time. */
function p99(rounds: readonly Timing[][], isDuring: (timing: Timing) => boolean): number {
  const latencies = rounds.map(timings => timings.filter(isDuring).map(({ ms }) => ms))
  return median(latencies.filter(({ length }) => length > 0).map(round => percentile(round, 0.99)))
}

/** Steady reviews, through three relists and an audit. The floor, beside it, shows the machine's part. */
export async function background(stage: Stage): Promise<Row[]> {
  const { plane, client, stored, token } = await startFilledCluster(stage)
  const front = await startServer({ ...stage, tls: plane.tls }, process.execPath, port =>
    ['--import=tsx', benchFile('cluster/front.ts'), port, plane.port, plane.tls.certFile, plane.tls.keyFile].map(
      String,
    ),
  )
  const guard = await startGuard(
    stage,
    `--kubeconfig=${plane.kubeconfigFor({ token }, `https://127.0.0.1:${front.port}`)}`,
  )
  for (const pid of [front.pid, ...plane.pids()]) yieldProcessor(pid)

  const reviews = samples(stage.seed, SAMPLES, stored, UPDATES_ONLY)
  const loads = [guard, await startFloor(stage)].map(server => loadOn(server, reviews))
  for (const load of loads) await load.flatOut(5 * stage.roundSeconds)
  const log = followLog(guard.logFile)
  const logged = (message: string) => log().filter(({ msg }) => msg === message)
  const provoke = async (message: string, times: number, cause: () => unknown) => {
    const before = logged(message).length
    await cause()
    await eventually(`serve to log "${message}"`, () => logged(message).length >= before + times, 400, 100)
    await sleep(QUIET_MS)
  }
  const starts: number[] = []
  const script = async () => {
    // The load opens its connections meanwhile, which does not count.
    await sleep(QUIET_MS)
    // The relists fill the rest that `serve` takes between two audits.
    for (let round = 0; round < RELISTS; round++) {
      starts.push(Date.now())
      await provoke('listed', RELISTED_KINDS, () => process.kill(front.pid, 'SIGUSR2'))
    }
    starts.push(Date.now())
    await provoke('audited', 1, () => mustPass(client.replace(deploymentOf({ ...stored[0], version: '2.0.0' }))))
  }
  // What the warm-up has logged would hold up the load.
  log()
  const running = script()
  const [ours, floor] = (await Promise.all(loads.map(load => load.paced(GAP_MS, running)))).map(timings =>
    starts.map((start, round) => timings.filter(({ at }) => at >= start && at < (starts[round + 1] ?? Infinity))),
  )

  const [isListing, isAuditing] = [logged('listed'), logged('audited')].map(
    spans => (timing: Timing) => spans.some(({ time, ms }) => timing.at >= time - ms && timing.at - timing.ms <= time),
  )
  const isQuiet = (timing: Timing) => !isListing(timing) && !isAuditing(timing)
  const quiet = (rounds: Timing[][], share: number) =>
    percentile(
      rounds
        .flat()
        .filter(isQuiet)
        .map(({ ms }) => ms),
      share,
    )
  const row = (what: string, isDuring, atMost: number): Row => {
    const pair = rounds => `${figure(p99(rounds, isDuring))} and ${figure(quiet(rounds, 0.99))} ms`
    return {
      measure: `p99 of reviews during ${what}, against the quiet p99`,
      value: p99(ours, isDuring) / quiet(ours, 0.99),
      atMost,
      from: `${pair(ours)}; the quiet median ${figure(quiet(ours, 0.5))} ms; the floor meanwhile ${pair(floor)}`,
    }
  }
  return [
    row('a relist', isListing, 3),
    row('a background audit', isAuditing, 5),
    {
      measure: 'Peak resident memory through those relists',
      value: residentMb(guard.pid).peak,
      unit: ' MB',
      atMost: 250,
      from: `${figure(1000 / GAP_MS)} reviews a second`,
    },
  ]
}
