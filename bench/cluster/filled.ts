import { builtInCatalogue } from '../../src/plugins.js'
import { clientFor, rounds } from '../../test/support/client.js'
import { customResource, namespaces, startControlPlane } from '../../test/support/control-plane.js'
import { GATEWAY_CRDS } from '../../test/support/gateway-crds.js'
import { installManifests } from '../../test/support/guard.js'
import { kindOfManifest } from '../../test/support/store.js'
import type { Stage } from '../support/stage.js'
import { apps, deploymentOf, routeOf, serviceOf, type App } from '../workload/apps.js'
import { platform } from '../workload/classes.js'

const LANES = 16

export async function mustPass(call) {
  const result = await call
  // Other warnings may come: an Ingress can be reviewed before the watch has shown its Service.
  if (!result.ok || result.warnings.includes('decided-on-cache'))
    throw new Error(`a sound write was answered with: ${result.said}`)
  return result
}

/** Without schemas, for every kind that shares an API group with one of these objects. */
function crdsFor(objects) {
  const groups = new Set(objects.map(object => kindOfManifest(object).group))
  const vendors = builtInCatalogue.kinds.filter(({ group }) => groups.has(group) && /(?<!k8s)\.(io|org)$/.test(group))
  return [
    ...GATEWAY_CRDS,
    ...vendors.map(({ group, version, kind, plural }) => customResource(group, version, kind, plural, 'Namespaced')),
  ]
}

/** An app with a route of another kind has no Ingress here, so that routes, Services and Deployments are as many. */
function withOneRoute(app: App) {
  return [deploymentOf(app), serviceOf(app), routeOf(app)]
}

/**
 * A real control plane that holds the ordinary cluster and the shipped manifests. No webhook is registered yet.
 * `stored` are the apps that have an Ingress.
 */
export async function startFilledCluster(
  stage: Stage,
  objectsOf: (app: App, number: number) => object[] = withOneRoute,
) {
  const all = apps(stage.seed, stage.ingresses)
  const plane = await startControlPlane(stage)
  const [client, installed] = [await clientFor(plane), await installManifests(plane)]
  const objects = [...platform(), ...all.flatMap(objectsOf)]
  await plane.seed(crdsFor(objects))
  await plane.must(['wait', '--for=condition=Established', 'crd', '--all'])
  const createAll = objects => rounds(objects.length, LANES, number => mustPass(client.create(objects[number])))
  await createAll(namespaces('edge', ...new Set(all.map(({ namespace }) => namespace))))
  await createAll(objects)
  return { plane, client, stored: all.filter(({ routeKind }) => !routeKind), ...installed }
}

export type FilledCluster = Awaited<ReturnType<typeof startFilledCluster>>

/** How many calls on Leases the API server has answered, by its own metrics. */
export async function leaseCalls({ plane }: FilledCluster): Promise<number> {
  const lines = (await plane.must(['get', '--raw=/metrics'])).split('\n')
  return lines
    .filter(line => line.startsWith('apiserver_request_total{') && line.includes('resource="leases"'))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)
}
