import { readFileSync } from 'node:fs'
import { eventually } from '../../test/support/process.js'
import { figure } from '../support/report.js'
import { startFloor } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { interleaved, median, percentile } from '../support/statistics.js'
import { ingressOf } from '../workload/apps.js'
import { sibling } from '../workload/reviews.js'
import { mustPass, type FilledCluster } from './filled.js'

const CREATES_PER_ROUND_SECOND = 250
const FOR_FLOOR = 'bench/floor'

/** The shipped registration twice: objects with the label go to the floor, all others to ingress-guard. */
async function registerBoth(stage: Stage, { plane, registration }: FilledCluster, guard, floor) {
  const registrationOf = (name: string, { port }, operator: string) => ({
    ...registration,
    metadata: { name },
    webhooks: registration.webhooks.map(webhook => ({
      ...webhook,
      clientConfig: { url: `https://127.0.0.1:${port}/validate`, caBundle: readFileSync(stage.tls.certFile, 'base64') },
      objectSelector: { matchExpressions: [{ key: FOR_FLOOR, operator }] },
    })),
  })
  await plane.seed([registrationOf('floor', floor, 'Exists'), registrationOf('ingress-guard', guard, 'DoesNotExist')])
}

/** One client creates Ingresses on new hosts, so that each takes a claim. They are deleted between rounds. */
export async function creates(stage: Stage, cluster: FilledCluster, guard): Promise<Row[]> {
  const { client, stored } = cluster
  await registerBoth(stage, cluster, guard, await startFloor(stage))
  await eventually('the registration to take effect', async () => {
    await client.create(ingressOf(sibling(stored[0], 'probe')), { dryRun: 'All' })
    return guard.metric('ingress_guard_reviews_total')
  })

  let created = 0
  const turn = labels => async () => {
    const [latenciesMs, made] = [[], []]
    while (made.length < CREATES_PER_ROUND_SECOND * stage.roundSeconds) {
      const manifest = ingressOf(sibling(stored[created % stored.length], `created-${created++}`))
      Object.assign(manifest.metadata.labels, labels)
      const started = performance.now()
      await mustPass(client.create(manifest))
      latenciesMs.push(performance.now() - started)
      made.push(manifest)
    }
    for (const manifest of made) await mustPass(client.remove(manifest))
    return latenciesMs
  }
  const turns = { guard: turn({}), floor: turn({ [FOR_FLOOR]: 'true' }) }
  await interleaved(1, turns)
  const results = await interleaved(stage.rounds, turns)
  // Over all rounds together: the API server collects its garbage every few seconds, which a short round may miss.
  const at = (share: number) => [results.guard, results.floor].map(rounds => percentile(rounds.flat(), share))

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
