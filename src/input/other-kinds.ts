import { groupBy } from '../util/collections.js'
import { counted } from '../util/text.js'
import type { OtherObject } from './manifests.js'
import type { Omission } from './omissions.js'

/** By API group: the kinds that take requests, where the name does not say so. */
const ROUTE_KINDS: readonly (readonly [group: RegExp, kind: RegExp])[] = [
  [/./, /Ingress(Route(TCP|UDP)?)?$|^(HTTP|GRPC|TCP|TLS|UDP)Route$/],
  [/solo\.io$/, /^(VirtualService|Gateway)$/],
  [/^k8s\.nginx\.org$|^cis\.f5\.com$/, /^(VirtualServer(Route)?|TransportServer)$/],
  [/getambassador\.io$/, /Mapping$/],
  [/^apisix\.apache\.org$/, /^ApisixRoute$/],
  [/^zalando\.org$/, /^RouteGroup$/],
  [/^serving\.knative\.dev$/, /^(Service|Route|DomainMapping)$/],
  [/^networking\.gke\.io$/, /^MultiClusterService$/],
]

/** The kinds that make a tool deploy more objects, and whether `--render` follows them. */
const DEPLOYING_KINDS = new Map([
  ['Application.argoproj.io', true],
  ['ApplicationSet.argoproj.io', true],
  ['Kustomization.kustomize.toolkit.fluxcd.io', true],
  ['HelmRelease.helm.toolkit.fluxcd.io', true],
  ['HelmRelease.helm.fluxcd.io', false],
  ['HelmChart.helm.cattle.io', false],
  ['ResourceSet.fluxcd.controlplane.io', false],
  ['Template.template.openshift.io', false],
])

export const PIPE_IT = 'pipe the output into: ingress-guard check -'

function adviceOn({ group, kind }: OtherObject, isRendered: boolean): string | undefined {
  const isFollowed = DEPLOYING_KINDS.get(`${kind}.${group}`)
  if (isFollowed) return isRendered ? undefined : 'Add --render to review what such objects deploy.'
  if (isFollowed === false) return `Render such objects with their own tool, and ${PIPE_IT}`
  const isRoute =
    kind !== 'KongIngress' && ROUTE_KINDS.some(([groups, kinds]) => groups.test(group) && kinds.test(kind))
  return isRoute ? 'ingress-guard does not know this kind of route, so it sees no fault or conflict in it.' : undefined
}

/** Counts the objects that route or deploy something, and that no rule reads. All other kinds are beside the point. */
export function omissionsAmong(others: readonly OtherObject[], isRendered: boolean): Omission[] {
  return [...groupBy(others, ({ kind, group }) => `${kind}.${group}`).values()].flatMap(same => {
    const [first] = same
    const advice = first && adviceOn(first, isRendered)
    if (!advice) return []
    const plural = first.kind.replace(/(?<!a)y$/, 'ie').replace(/s$/, 'se') + 's'
    const reason = `${counted(same.length, first.kind, plural)} (${first.group}). ${advice}`
    return same.map(({ locate }) => ({ reason, path: locate([]).file, hidesNothing: true as const }))
  })
}
