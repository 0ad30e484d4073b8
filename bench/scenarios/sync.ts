import { startBalancer } from '../../test/support/balancer.js'
import { rounds } from '../../test/support/client.js'
import { leaseCalls, startFilledCluster } from '../cluster/filled.js'
import { forFloor, registerBoth } from '../cluster/registration.js'
import { figure } from '../support/report.js'
import { startFloor, startGuard, startReplica, urlOf } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { interleaved, median } from '../support/statistics.js'
import { cpuSeconds } from '../support/usage.js'
import { apps, routeOf } from '../workload/apps.js'
import { sibling } from '../workload/reviews.js'

const LANES = 40
const ROUNDS = 3

/** A deployer creates many routes on new hosts. Each webhook has two replicas behind one address. */
export async function sync(stage: Stage): Promise<Row[]> {
  const [count, size] = [stage.ingresses / 5, stage.ingresses / 10]
  const cluster = await startFilledCluster({ ...stage, ingresses: size })
  const source = `--kubeconfig=${cluster.kubeconfig}`
  const guards = [await startGuard(stage, source), await startReplica(stage, source)]
  const floors = [await startFloor(stage), await startFloor(stage)]
  const balanced = async servers =>
    (
      await startBalancer(
        stage,
        servers.map(server => ({ url: urlOf(server) })),
      )
    ).url
  await registerBoth(stage, cluster, { guard: await balanced(guards), floor: await balanced(floors) })

  const among = apps(stage.seed, size)
  const cpuOf = (pids: number[]) => pids.reduce((sum, pid) => sum + cpuSeconds(pid), 0)
  let [created, onCache] = [0, 0]
  const create = async route => {
    const { ok, said } = await cluster.client.create(route)
    if (!ok) throw new Error(`a sound write was answered with: ${said}`)
    if (said.includes('decided-on-cache')) onCache++
  }
  const turn = (servers, mark) => async () => {
    // Syncs do not follow each other within the life of a reservation.
    await cluster.plane.must([
      'delete',
      'leases',
      '-n',
      'ingress-guard',
      '-l',
      'app.kubernetes.io/component in (claims,reservations)',
    ])
    const routes = Array.from({ length: count }, (_, n) =>
      mark(routeOf(sibling(among[n % size], `synced-${created++}`))),
    )
    const cpu = () => [cpuOf(servers.map(({ pid }) => pid)), cpuOf(cluster.plane.pids())]
    const [callsBefore, before, started] = [await leaseCalls(cluster), cpu(), performance.now()]
    await rounds(count, LANES, number => create(routes[number]))
    const seconds = (performance.now() - started) / 1000
    const [webhook, plane] = cpu().map((after, at) => after - before[at])
    return { seconds, webhook, plane, calls: ((await leaseCalls(cluster)) - callsBefore) / count }
  }
  const turns = { guard: turn(guards, route => route), floor: turn(floors, forFloor) }
  await interleaved(1, turns)
  const results = await interleaved(ROUNDS, turns)
  const medians = (of: string) => [results.guard, results.floor].map(all => median(all.map(round => round[of])))
  const pair = (of: string) => `${medians(of).map(figure).join(' and ')} s`
  const [ours, floor] = medians('seconds')
  return [
    {
      measure: `A sync of ${figure(count)} creates, ${LANES} at a time, two replicas, against an allow-all webhook`,
      value: ours / floor,
      atMost: 1.5,
      from: `${pair('seconds')}; CPU of the webhook ${pair('webhook')}, of the control plane ${pair('plane')}`,
    },
    {
      measure: 'Calls on Leases per create in that sync',
      value: medians('calls')[0],
      unit: '',
      from: `${onCache} creates were decided on the cache`,
    },
  ]
}
