import { parse } from 'yaml'
import { z } from 'zod'
import type { ClassBinding, InstallationReader } from '../../model/controller.js'
import type { AddressSource, Diagnosis, Installation } from '../../model/installation.js'
import type { ConfigMap, Container, Workload } from '../../model/records.js'
import { keyOf } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { imageIs } from '../../toolkit/installation/command-line.js'
import { describeInstallation, installationsOf } from '../../toolkit/installation/installations.js'
import { perRecord } from '../../util/memo.js'

export const CONTROLLER_ID = 'istio'
export const CONTROLLER = 'istio.io/ingress-controller'
export const STOCK_CLASS = 'istio'
const STOCK_SERVICE = 'istio-ingressgateway'

const meshSchema = z.object({
  ingressClass: z.string().default(STOCK_CLASS),
  // YAML 1.1 reads a bare OFF as false.
  ingressControllerMode: z.union([z.string(), z.literal(false)]).default('STRICT'),
  ingressService: z.string().default(STOCK_SERVICE),
  ingressSelector: z.string().optional(),
})
type Mesh = z.infer<typeof meshSchema>

function runsIn(container: Container): boolean {
  return imageIs(container, 'pilot', 'istio-pilot') && (container.commandLine?.args.includes('discovery') ?? false)
}

/** Volumes are not in the view. The chart pairs `istiod-REVISION` with `istio-REVISION`. */
function configMapName({ name }: Workload): string {
  return name.replace(/^istiod/, 'istio')
}

const meshIn = perRecord(({ data }: ConfigMap): { readonly mesh?: Mesh } => {
  const text = data.get('mesh')
  try {
    return text === undefined
      ? {}
      : { mesh: meshSchema.parse(parse(text, { version: '1.1', logLevel: 'error' }) ?? {}) }
  } catch {
    return {}
  }
})

/** Undefined where it cannot be seen, or where a second ConfigMap adds to it. */
function meshOf({ workload, commandLine }: Installation, cluster: ClusterView): Mesh | undefined {
  const configMap = cluster.configMap(workload.namespace, configMapName(workload))
  return configMap && !commandLine.env.has('SHARED_MESH_CONFIG') ? meshIn(configMap).mesh : undefined
}

function servesClass(
  installation: Installation,
  { via, className, ingressClass }: ClassBinding,
  cluster: ClusterView,
): boolean | undefined {
  const mesh = meshOf(installation, cluster)
  if (via === 'annotation') return mesh && mesh.ingressClass === className
  if (via === 'none') return mesh && mesh.ingressControllerMode === 'DEFAULT'
  return ingressClass && ingressClass.controller === CONTROLLER
}

/** Most meshes take no Ingresses at all, so one whose settings cannot be seen does not count. */
export function takesClassless(cluster: ClusterView): boolean {
  return installationsOf({ id: CONTROLLER_ID }, cluster).some(
    found => meshOf(found, cluster)?.ingressControllerMode === 'DEFAULT',
  )
}

/** Whether Ingresses go to the pods with `istio: ingressgateway`. Undefined where an istiod may send them elsewhere. */
export function usesStockGateway(cluster: ClusterView): boolean | undefined {
  const answers = installationsOf({ id: CONTROLLER_ID }, cluster).map(found => {
    const mesh = meshOf(found, cluster)
    const isStock = mesh?.ingressSelector
      ? mesh.ingressSelector === 'ingressgateway'
      : mesh?.ingressService === STOCK_SERVICE
    return mesh && isStock && !switchedOff(found, cluster)
  })
  return new Set(answers).size > 1 ? undefined : answers.length === 0 || answers[0]
}

function switchedOff(installation: Installation, cluster: ClusterView): Diagnosis | undefined {
  const mode = meshOf(installation, cluster)?.ingressControllerMode
  if (mode !== 'OFF' && mode !== false) return undefined
  return {
    evidence: `${describeInstallation(installation)} has ingressControllerMode OFF in its mesh settings.`,
    fix: 'Set meshConfig.ingressControllerMode to STRICT, or use a Gateway.',
  }
}

function addressSource(installation: Installation, cluster: ClusterView): AddressSource {
  const name = meshOf(installation, cluster)?.ingressService
  if (!name) return { type: 'unknown' }
  return {
    type: 'service',
    namespace: installation.workload.namespace,
    name,
    setting: 'meshConfig.ingressService',
    fix: "It must name a LoadBalancer Service of the gateway in istiod's namespace.",
    yields({ spec, addresses }) {
      if (spec.type === 'ExternalName' || addresses.length + spec.externalIPs.length > 0) return 'address'
      return spec.type === 'LoadBalancer'
        ? 'pending'
        : { never: `Istio copies its load balancer status, and type ${spec.type} has none.` }
    },
  }
}

/** istiod translates Ingresses, and the ingress gateway serves them. */
export const installation: InstallationReader = {
  runsIn,
  carriesNoTraffic: true,
  configMapsOf: workload =>
    workload.containers.some(runsIn) ? [keyOf(workload.namespace, configMapName(workload))] : [],
  servesClass,
  excludes: (found, _ingress, cluster) => switchedOff(found, cluster),
  addressSource,
}
