import { contest, SAMPLES } from '../support/contest.js'
import { figure } from '../support/report.js'
import { startGuard } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { routeCluster, routeSamples, SHAPES } from '../workload/routes.js'

const [FEW, MANY] = [50, 5000]

export async function routes(stage: Stage): Promise<Row[]> {
  const rows: Row[] = []
  for (const shape of Object.keys(SHAPES)) {
    const entrant = async (count: number) => {
      const documents = routeCluster(shape, count).map(manifest => JSON.stringify(manifest))
      const state = stage.write(`${shape}-${count}.yaml`, documents.join('\n---\n'))
      return [await startGuard(stage, `--state=${state}`), routeSamples(stage.seed, SAMPLES, shape, count)] as const
    }
    const { few, many } = await contest(
      { ...stage, roundSeconds: stage.roundSeconds / 2 },
      { few: await entrant(FEW), many: await entrant(MANY) },
    )
    rows.push({
      measure: `${figure(MANY)} HTTPRoutes on one Gateway that differ by their ${shape}, against ${FEW}`,
      value: many.cpuMicros / few.cpuMicros,
      atMost: 2,
      from: `${figure(many.cpuMicros)} and ${figure(few.cpuMicros)} µs of CPU`,
    })
  }
  return rows
}
