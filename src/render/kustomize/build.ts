import { join } from 'node:path'
import type { Omission } from '../../input/omissions.js'
import { renderedObjects, type Printed } from '../objects.js'
import type { Built, KustomizationSource, Rendered } from '../sources.js'
import { BuildError, type Workspace } from '../workspace.js'
import { ENCRYPTED_VALUE } from './documents.js'
import { causeOf, workAround } from './failure.js'
import { reasonFor } from './gaps.js'
import { Origins } from './origins.js'
import { Stage } from './stage.js'
import { topKustomization } from './top.js'

export { reachedBy } from './reach.js'

function commandIn(workspace: Workspace): [tool: string, verb: string] {
  if (workspace.findTool('kustomize')) return ['kustomize', 'build']
  if (workspace.findTool('kubectl')) return ['kubectl', 'kustomize']
  throw new BuildError('neither kustomize nor kubectl is on the PATH')
}

async function run(stage: Stage, workspace: Workspace): Promise<string> {
  const [tool, verb] = commandIn(workspace)
  // The copies lie outside the repository, and the stage has checked each of their paths.
  const args = [verb, join(stage.folder, stage.top.id), '--load-restrictor', 'LoadRestrictionsNone']
  const env = {
    GIT_ALLOW_PROTOCOL: workspace.options.offline ? 'none' : 'https:http:ssh',
    // kubectl's preferences can switch plugins on, and some of its wrappers ask the cluster for its version.
    KUBERC: 'off',
    KUBECONFIG: join(stage.folder, 'none'),
    // A kustomize that runs out of time leaves its clones behind, and a git that waits for an answer.
    TMPDIR: stage.folder,
    GIT_HTTP_LOW_SPEED_LIMIT: '1',
    GIT_HTTP_LOW_SPEED_TIME: `${Math.ceil(workspace.options.timeoutSeconds)}`,
  }
  await stage.prepare()
  for (;;) {
    try {
      return await workspace.run(tool, args, env)
    } catch (error) {
      if (!(error instanceof BuildError) || !error.isFailure) throw error
      if (!workAround(stage, error.message)) throw new BuildError(causeOf(stage, error.message), true)
    }
  }
}

/** Encrypted values would be judged as if they were real. Of a Secret or ConfigMap, the name is still of use. */
function isUnreadable({ value, text }: Printed): boolean {
  return 'sops' in value && ENCRYPTED_VALUE.test(text) && value['kind'] !== 'Secret' && value['kind'] !== 'ConfigMap'
}

/** Runs `kustomize build`, without what cannot be had. Throws a BuildError if the rest cannot be built. */
export async function buildKustomization(source: KustomizationSource, workspace: Workspace): Promise<Built> {
  const top = workspace.repository.holds(source.folder) ? topKustomization(source) : undefined
  if (!top) throw new BuildError(`${source.folder} is not a folder in the repository`)
  const stage = new Stage(top, workspace)
  const output = await run(stage, workspace)
  const origins = new Origins(stage.top)
  const objects: Rendered[] = []
  const omissions: Omission[] = [...stage.omissions]
  const layers = stage.top.all()
  const lostVars = layers.flatMap(layer => [...layer.lostVars])
  const lacksReplacements = layers.some(layer => layer.lostReplacements.size > 0)
  for (const printed of renderedObjects(top.file, output)) {
    const { value, locate, history } = origins.restore(printed.value)
    if (isUnreadable(printed)) omissions.push({ reason: reasonFor('encrypted'), path: locate(['sops']).file })
    else if (lostVars.some(name => printed.text.includes(`$(${name})`)) || (lacksReplacements && history()?.isUnfilled))
      omissions.push({ reason: reasonFor('unfilled'), path: locate([]).file })
    else objects.push({ value, locate })
  }
  return { objects, omissions }
}
