import { eventually } from '../../test/support/process.js'
import { startFilledCluster } from '../cluster/filled.js'
import { figure } from '../support/report.js'
import { startGuard } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { residentMb } from '../support/usage.js'
import { faultyObjectsOf } from '../workload/faults.js'

// As many as `serve` writes after one audit.
const EVENTS = 200

/** One replica in a cluster where every route has a fault: its first list, its first audit and the Events of that. */
export async function faults(stage: Stage): Promise<Row[]> {
  const { plane, kubeconfig } = await startFilledCluster(stage, faultyObjectsOf)
  const guard = await startGuard(stage, `--kubeconfig=${kubeconfig}`)
  const findings = await guard.metric('ingress_guard_audit_findings')
  if (findings < stage.ingresses) throw new Error(`the audit found ${findings} faults in ${stage.ingresses} routes`)
  const events = () => plane.get('events', '--all-namespaces', '--selector=app.kubernetes.io/managed-by=ingress-guard')
  await eventually(
    'the Events',
    async () => (await events()).items.length >= Math.min(EVENTS, stage.ingresses),
    180,
    3000,
  )
  return [
    {
      measure: `Peak resident memory with ${figure(stage.ingresses)} each of routes, Services and Deployments, and a fault in every route`,
      value: residentMb(guard.pid).peak,
      unit: ' MB',
      atMost: 250,
      from: `${figure(findings)} findings`,
    },
  ]
}
