import { defineRule } from '../../../../model/rule.js'
import { service } from '../../../../toolkit/examples.js'
import { quote } from '../../../../util/text.js'
import { virtualService } from '../examples.js'
import { servicesByHost } from '../lookups.js'
import { areForOtherRevisions } from '../proxies.js'
import { MESH, type VirtualService } from '../records.js'

/** One that leaves out a port or a caller lets the next have it. */
function takesAllSidecars({ spec }: VirtualService): boolean {
  return (
    spec.gateways.includes(MESH) &&
    spec.matches.some(
      ({ entry, port, gateways, conditions }) =>
        entry.protocol === 'http' &&
        !port &&
        (gateways.length === 0 || gateways.includes(MESH)) &&
        conditions.every(({ on }) => on !== 'source'),
    )
  )
}

/** Across namespaces, an export or a Sidecar may keep them apart, and only a Service's name is likely to be meant for all. */
function meet(a: VirtualService, b: VirtualService, host: string): boolean {
  const [mine, theirs] = [a.spec.exportTo, b.spec.exportTo]
  if (mine ?? theirs) return mine?.some(name => theirs?.includes(name)) ?? false
  return a.namespace === b.namespace || host.endsWith('.svc.cluster.local')
}

const inMesh = { hosts: ['web'], gateways: undefined }

export const meshHostShared = defineRule({
  id: 'istio-mesh-host-shared',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'Two VirtualServices route one host for the sidecars.',
  why: 'Istio joins the VirtualServices of a host only on a gateway. A sidecar uses one, and ignores the other.',
  source: 'istio/istio pilot/pkg/networking/core/httproute.go',
  examples: () => ({
    given: [service('shop/web'), virtualService('shop/web', inMesh)],
    bad: [virtualService('shop/more', inMesh)],
    good: [virtualService('shop/more', { ...inMesh, hosts: ['api'] })],
  }),
  *istioVirtualService(object, cluster) {
    for (const [index, host] of takesAllSidecars(object) ? object.spec.hosts.entries() : []) {
      for (const other of cluster.lookup(servicesByHost, host)) {
        if (!meet(object, other, host) || !takesAllSidecars(other) || areForOtherRevisions(object, other)) continue
        yield {
          subject: host,
          field: `spec.hosts[${index}]`,
          other,
          message: `VirtualService ${other.key} also routes ${quote(host)} in the mesh. Sidecars use only one of the two.`,
          fix: 'Put the routes in one VirtualService, or take mesh out of the gateways of one.',
        }
      }
    }
  },
})
