import { contest, SAMPLES } from '../support/contest.js'
import { figure } from '../support/report.js'
import { startGuard } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { apps } from '../workload/apps.js'
import { HOST_SHARING_CLASSES, IN_ONE_GROUP, inOneGroup, ON_ONE_HOST, onOneHost } from '../workload/crowds.js'
import { EVERYDAY, samples } from '../workload/reviews.js'

const ON_THE_HOST = { createBeside: 0.35, newVersion: 0.35, newPath: 0.2, duplicate: 0.1 }
const IN_THE_GROUP = { create: 0.35, newVersion: 0.35, newPath: 0.2, duplicate: 0.1 }

export async function crowds(stage: Stage): Promise<Row[]> {
  const { seed } = stage
  const [ordinary, group] = [apps(seed, stage.ingresses), inOneGroup(seed)]
  const hosts = HOST_SHARING_CLASSES.map(name => [name, onOneHost(seed, name)] as const)
  const state = stage.writeState('state', [...ordinary, ...group, ...hosts.flatMap(([, crowd]) => crowd)])
  const guard = await startGuard(stage, `--state=${state}`)
  const entrant = (among, mix) => [guard, samples(seed, SAMPLES, among, mix)] as const
  const results = await contest(
    { ...stage, roundSeconds: stage.roundSeconds / 2 },
    {
      ordinary: entrant(ordinary, EVERYDAY),
      group: entrant(group, IN_THE_GROUP),
      ...Object.fromEntries(hosts.map(([name, crowd]) => [name, entrant(crowd, ON_THE_HOST)])),
    },
  )
  const ratio = name => results[name].cpuMicros / results.ordinary.cpuMicros
  return [
    {
      measure: `${figure(ON_ONE_HOST)} Ingresses on one host, the dearest controller, against an ordinary review`,
      value: Math.max(...HOST_SHARING_CLASSES.map(ratio)),
      atMost: 5,
      from: HOST_SHARING_CLASSES.map(name => `${name} ${figure(ratio(name))}`).join(', '),
    },
    {
      measure: `An ALB group of ${IN_ONE_GROUP}, against an ordinary review`,
      value: ratio('group'),
      atMost: 5,
      from: `${figure(results.group.cpuMicros)} and ${figure(results.ordinary.cpuMicros)} µs of CPU`,
    },
  ]
}
