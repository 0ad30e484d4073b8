import type { Application, PodPort } from '../../model/hops.js'
import type { Container, PortRef, Probe, Service, ServicePort, Workload } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { concat, mapDefined } from '../../util/collections.js'
import { selectedWorkloads } from '../neighbours.js'
import { podPort } from '../routing/ports.js'

export function podPortIn(workload: Workload, port: PortRef): PodPort {
  const number = podPort(workload, port)
  const { containers } = workload
  const declaring = containers.find(({ ports }) => ports.some(entry => entry.port === number))
  const probing = ({ probes }: Container): boolean => probes.some(probe => podPort(workload, probe.port) === number)
  const container =
    number === undefined
      ? undefined
      : (declaring ?? containers.find(probing) ?? (containers.length === 1 ? containers[0] : undefined))
  return { workload, number, container, isDeclared: declaring !== undefined }
}

/** Where a Service port ends, in each visible workload that the Service selects. */
export function podPortsOf(service: Service, { targetPort }: ServicePort, cluster: ClusterView): PodPort[] {
  if (service.spec.type === 'ExternalName') return []
  return selectedWorkloads(service, cluster).map(workload => podPortIn(workload, targetPort))
}

/** The pod's own probes of that port. */
export function probesOf({ workload, number }: PodPort): Probe[] {
  const all = concat(workload.containers, ({ probes }) => probes)
  return number === undefined ? [] : all.filter(({ port }) => podPort(workload, port) === number)
}

export function applicationAt(port: PodPort, cluster: ClusterView): Application | undefined {
  return (
    port.container?.runs &&
    mapDefined(cluster.catalogue.pluginsWith('applicationAt'), plugin => plugin.applicationAt?.(port, cluster))[0]
  )
}

export function describeWorkload({ kind, key }: Workload): string {
  return `${kind} ${key}`
}

// Sidecars that are injected into pods, so that no workload shows them: Istio, Linkerd, Dapr and Consul.
const INJECTED_PORTS = new Set([15020, 15021, 15090, 4143, 4191, 3500, 50001, 50002, 20000, 20200])
const HELPER = /sql-proxy|fluent|filebeat|promtail|reloader|git-sync|busybox|vault-agent/

export function namesPort({ ports, probes, listening }: Container, number: number): boolean {
  return [...ports, ...probes].some(({ port }) => port === number) || (listening?.mentioned.includes(number) ?? false)
}

/** Declaring a port is optional, so a container that declares none may listen on any. */
export function mayListenOn({ containers }: Workload, number: number): boolean {
  return (
    INJECTED_PORTS.has(number) ||
    containers.some(
      container =>
        namesPort(container, number) ||
        (container.ports.length === 0 && !(containers.length > 1 && HELPER.test(container.image))),
    )
  )
}

export function isForMonitoring(name: string | undefined): boolean {
  return /metric|prom|monitor|telemetry|exporter|health|probe|debug|pprof|jmx|stats/.test(name ?? '')
}
