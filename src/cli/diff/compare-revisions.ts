import { diffTraffic } from '../../explain/diff/index.js'
import { Tally, type TrafficDiff } from '../../explain/diff/tally.js'
import type { ClusterStore } from '../../store/store.js'
import { showProgress } from '../terminal.js'
import { environmentsOf } from './environments.js'
import type { Revisions } from './revisions.js'

export function compareRevisions({ targets, notCompared }: Revisions, state: ClusterStore): TrafficDiff {
  const tally = new Tally()
  for (const { name, manifests: files } of targets) {
    for (const { folder, manifests } of environmentsOf(files)) {
      tally.target = [name, folder].filter(Boolean).join(', ') || undefined
      diffTraffic(state, manifests, tally, (done, hosts) => showProgress(`Comparing: ${done} of ${hosts} hosts`))
    }
  }
  tally.target = undefined
  for (const { reason, path, differs } of notCompared)
    tally.addLeftover({ reason: `Not compared. ${reason}`, object: path, differs })
  return tally.result()
}
