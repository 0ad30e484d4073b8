import { albIngress } from '../../src/controllers/aws-alb/examples.js'
import { ingress } from '../../src/toolkit/examples.js'
import { rounds } from '../../test/support/client.js'
import { startControlPlane } from '../../test/support/control-plane.js'
import { startReplicas } from '../../test/support/replicas.js'
import { figure } from '../support/report.js'
import type { Row, Stage } from '../support/stage.js'
import { interleaved, median } from '../support/statistics.js'
import { cpuSeconds } from '../support/usage.js'

const CREATES = 400
const LANES = 100
const REFUSED = 200
const LATER = 50
const ROUNDS = 3

const nginx = (key: string, host: string, path: string) => ingress(key, { className: 'nginx', host, path })
const member = (key: string, group: string) =>
  albIngress(key, { 'group.name': group, scheme: 'internal' }, { host: `${key.slice(2)}.example.com` })

/** Two replicas with the shipped waits and timeout, while one tenant writes a lot. */
export async function bulk(stage: Stage): Promise<Row[]> {
  const plane = await startControlPlane(stage)
  const { client, replicas } = await startReplicas(stage, plane, [{ timing: undefined }, { timing: undefined }])
  const cpu = () => replicas.reduce((sum, { pid }) => sum + cpuSeconds(pid), 0)
  let [serial, failed, sent] = [0, 0, 0]
  const create = async manifest => {
    const { ok, said } = await client.create(manifest)
    sent++
    if (!ok || said.includes('decided-on-cache')) failed++
  }
  const sync = build => async () => {
    const [run, before] = [`s${++serial}`, cpu()]
    await rounds(CREATES, LANES, n => create(build(`a/${run}-${n}`, run, n)))
    return cpu() - before
  }

  const rows: Row[] = []
  const turns = {
    hosts: sync((key, run, n) => nginx(key, `${run}-${n}.example.com`, '/')),
    host: sync((key, run, n) => nginx(key, `${run}.example.com`, `/p${n}`)),
    group: sync((key, run) => member(key, run)),
  }
  await interleaved(1, turns)
  const seconds = await interleaved(ROUNDS, turns)
  for (const [lock, where] of Object.entries({ host: 'on one host', group: 'in one ALB group' })) {
    rows.push({
      measure: `CPU of ${CREATES} creates ${where}, ${LANES} at a time, against distinct hosts`,
      value: median(seconds[lock]) / median(seconds.hosts),
      atMost: 2,
      from: `${figure(median(seconds[lock]))} and ${figure(median(seconds.hosts))} s`,
    })
  }

  const after = (refused: number) => async () => {
    const host = `s${++serial}.example.com`
    await rounds(refused, 4, n => client.create(nginx(`q/s${serial}-${n}`, host, `/q${n}`)))
    const timed = async n => {
      const started = performance.now()
      await create(nginx(`a/s${serial}-${n}`, host, `/a${n}`))
      return performance.now() - started
    }
    return median(await rounds(LATER, 1, timed))
  }
  // The syncs' reservations would weigh on both sides alike, and flatter the ratio.
  const fresh = turn => async () => {
    await plane.must(['delete', 'leases', '--all', '-n', 'ingress-guard'])
    return turn()
  }
  const ms = await interleaved(ROUNDS + 2, { refused: fresh(after(REFUSED)), clean: fresh(after(0)) })
  return [
    ...rows,
    {
      measure: `Time of a create on a host after ${REFUSED} writes that a quota refused, against none`,
      value: median(ms.refused) / median(ms.clean),
      atMost: 2,
      from: `${figure(median(ms.refused))} and ${figure(median(ms.clean))} ms`,
    },
    {
      measure: 'Of all those sound creates, failed or decided on the cache',
      value: failed,
      unit: '',
      atMost: 0,
      from: `${figure(sent)} creates`,
    },
  ]
}
