import { contest, SAMPLES } from '../support/contest.js'
import { figure } from '../support/report.js'
import { startGuard } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { apps } from '../workload/apps.js'
import { EVERYDAY, samples } from '../workload/reviews.js'

export async function size(stage: Stage): Promise<Row[]> {
  const entrant = async (count: number) => {
    const stored = apps(stage.seed, count)
    const guard = await startGuard(stage, `--state=${stage.writeState(`state-${count}`, stored)}`)
    return [guard, samples(stage.seed, SAMPLES, stored, EVERYDAY)] as const
  }
  const [few, many] = [stage.ingresses / 10, stage.ingresses * 10]
  const { small, large } = await contest(stage, { small: await entrant(few), large: await entrant(many) })
  return [
    {
      measure: `Cost of a review from ${figure(few)} to ${figure(many)} Ingresses`,
      value: large.cpuMicros / small.cpuMicros,
      atMost: 1.2,
      from: `${figure(small.cpuMicros)} and ${figure(large.cpuMicros)} µs of CPU`,
    },
  ]
}
