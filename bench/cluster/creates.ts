import { readFileSync } from 'node:fs'
import { rounds } from '../../test/support/client.js'
import { figure } from '../support/report.js'
import { startFloor, urlOf } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { interleaved, median, percentile } from '../support/statistics.js'
import { ingressOf } from '../workload/apps.js'
import { sibling } from '../workload/reviews.js'
import { mustPass, type FilledCluster } from './filled.js'
import { forFloor, registerBoth } from './registration.js'

const CREATES_PER_ROUND_SECOND = 250
const DELETE_LANES = 8

/** One client creates Ingresses on new hosts, so that each takes a claim. They are deleted between rounds. */
export async function creates(stage: Stage, cluster: FilledCluster, guard): Promise<Row[]> {
  const { client, stored } = cluster
  await registerBoth(stage, cluster, { guard: urlOf(guard), floor: urlOf(await startFloor(stage)) })

  let created = 0
  const turn = mark => async () => {
    const [latenciesMs, made] = [[], []]
    while (made.length < CREATES_PER_ROUND_SECOND * stage.roundSeconds) {
      const manifest = mark(ingressOf(sibling(stored[created % stored.length], `created-${created++}`)))
      const started = performance.now()
      await mustPass(client.create(manifest))
      latenciesMs.push(performance.now() - started)
      made.push(manifest)
    }
    await rounds(made.length, DELETE_LANES, number => mustPass(client.remove(made[number])))
    return latenciesMs
  }
  const turns = { guard: turn(manifest => manifest), floor: turn(forFloor) }
  await interleaved(1, turns)
  const results = await interleaved(stage.rounds, turns)
  // Over all rounds together: the API server collects its garbage every few seconds, which a short round may miss.
  const at = (share: number) => [results.guard, results.floor].map(all => percentile(all.flat(), share))

  const lines = readFileSync(guard.logFile, 'utf8').split('\n')
  const decisions = lines.filter(line => line.includes('/created-')).map(line => JSON.parse(line))
  const [claiming, others] = [true, false].map(wanted =>
    decisions.filter(({ claim }) => (claim === 'reserved') === wanted).map(({ ms }) => ms),
  )
  const [ours, floor] = at(0.99)
  return [
    {
      measure: 'p99 of a create through the API server, against an allow-all webhook',
      value: ours / floor,
      atMost: 2,
      from: `${figure(ours)} and ${figure(floor)} ms; medians ${at(0.5).map(figure).join(' and ')} ms`,
    },
    {
      measure: 'Median time of such a create in the webhook, with its claim',
      value: median(claiming),
      unit: ' ms',
      from: `${figure(median(others))} ms for the ${figure((100 * others.length) / decisions.length)}% that need none`,
    },
  ]
}
