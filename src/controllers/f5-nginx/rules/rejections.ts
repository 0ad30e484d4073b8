import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { ClusterView } from '../../../model/view.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { roleOf } from '../annotations/table.js'
import type { Defect } from '../validation/defect.js'
import { defectsOf } from '../validation/index.js'

export function* rejections(wanted: Defect['kind'], bound: BoundIngress, cluster: ClusterView): Iterable<Fault> {
  const { ingress } = bound
  const spread = roleOf(ingress) === 'master' ? ', so its minions go unserved' : ''
  for (const { kind, subject, field, complaint, fix, patch, condition } of defectsOf(bound, cluster)) {
    if (kind !== wanted) continue
    yield {
      subject,
      field,
      severity: condition || isSolver(ingress) ? 'warn' : 'deny',
      message: `${complaint}. F5 NGINX rejects the whole Ingress${condition ? ` ${condition}` : spread}.`,
      fix,
      patch,
    }
  }
}
