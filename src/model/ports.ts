import type { PortRef, Service, ServicePort, Workload } from './resources.js'

/** The Service port with this number or name, as Kubernetes defines a backend's port. */
export function findServicePort(service: Service, port: PortRef): ServicePort | undefined {
  return service.spec.ports.find(entry => (typeof port === 'number' ? entry.port : entry.name) === port)
}

/** The number that a port has in a workload's pods. Nothing, for a name that no container declares. */
export function podPort(workload: Workload, port: PortRef): number | undefined {
  if (typeof port === 'number') return port
  return workload.containers.flatMap(({ ports }) => ports).find(({ name }) => name === port)?.port
}
