import { clientFor, rounds } from '../../test/support/client.js'
import { namespaces, startControlPlane } from '../../test/support/control-plane.js'
import { installManifests } from '../../test/support/guard.js'
import type { Stage } from '../support/stage.js'
import { apps, objectsOf } from '../workload/apps.js'
import { platform } from '../workload/classes.js'

const LANES = 8

export async function mustPass(call) {
  const result = await call
  // Other warnings may come: an Ingress can be reviewed before the watch has shown its Service.
  if (!result.ok || result.warnings.includes('decided-on-cache'))
    throw new Error(`a sound write was answered with: ${result.said}`)
  return result
}

/** A real control plane that holds the ordinary cluster and the shipped manifests. No webhook is registered yet. */
export async function startFilledCluster(stage: Stage) {
  const plane = await startControlPlane(stage)
  const [client, installed] = [await clientFor(plane), await installManifests(plane)]
  const stored = apps(stage.seed, stage.ingresses)
  const createAll = objects => rounds(objects.length, LANES, number => mustPass(client.create(objects[number])))
  await createAll(namespaces('edge', ...new Set(stored.map(({ namespace }) => namespace))))
  await createAll([...platform(), ...stored.flatMap(objectsOf)])
  return { plane, client, stored, ...installed }
}

export type FilledCluster = Awaited<ReturnType<typeof startFilledCluster>>
