import type { BoundIngress } from '../../model/controller.js'
import type { Certificate, HealthCheck, Link, PodPort, Proxy, Upstream } from '../../model/hops.js'
import type { Probe, Service, ServicePort } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { certificateElsewhere, certificateFromTls, NO_TLS } from '../../toolkit/certificates/from-tls.js'
import { podPortsOf } from '../../toolkit/hops/pods.js'
import { podPort } from '../../toolkit/routing/ports.js'
import { distinct } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { APP_PROTOCOLS, BACKEND_CONFIG, FRONTEND_CONFIG } from './annotations.js'
import { backendConfigName, protocolsOf, STOPS_SYNC, strayProtocolKeys } from './backends.js'
import { controls } from './controls.js'
import { hasCloudCertificate, managedCertificates, preSharedCertificates, redirectsToHttps } from './front-end.js'
import { backendConfigKind, type BackendConfig } from './kinds.js'

/** Google picks among the certificates by the names in them, and shows the first where none fits. */
function certificate(bound: BoundIngress, host: string, cluster: ClusterView): Certificate | undefined {
  const { tls } = bound.ingress.spec
  // A rule of its own reports such an entry.
  if (tls.some(({ secretName }) => !secretName)) return undefined
  const found = certificateFromTls(bound, host, cluster, {
    hosts: 'ignored',
    fallback: NO_TLS,
    withoutSecret: STOPS_SYNC,
  })
  if (found?.type !== 'none') return found
  if (hasCloudCertificate(bound.ingress))
    return certificateElsewhere('its certificates are kept in Google Cloud', 'metadata.annotations', [
      ...managedCertificates(bound.ingress),
      ...preSharedCertificates(bound.ingress),
    ])
  return tls.length === 0 ? found : certificate(bound, '', cluster)
}

/** Undefined where the annotation is at fault, which a rule of its own reports. */
function protocolOf(service: Service, { name = '' }: ServicePort): string | undefined {
  const protocols = protocolsOf(service)
  return protocols && (protocols.get(name) ?? (strayProtocolKeys(service).length > 0 ? undefined : 'HTTP'))
}

function upstream(_: BoundIngress, { backend, service, port }: Link): Upstream | undefined {
  const protocol = service && port && protocolOf(service, port)
  if (!protocol) return undefined
  return {
    tls: protocol !== 'HTTP',
    http2: protocol === 'HTTP2',
    because: `${APP_PROTOCOLS} of the Service ${protocol === 'HTTP' ? 'names no other protocol' : `is ${protocol}`} for that port`,
    field: backend.field,
    howToSpeak({ tls, http2 }) {
      if (http2 && !tls) return undefined
      const value = JSON.stringify({ [port.name ?? '']: http2 ? 'HTTP2' : tls ? 'HTTPS' : 'HTTP' })
      return `Set ${APP_PROTOCOLS}: '${value}' on Service ${service.key}`
    },
  }
}

/** The readiness probe that GKE copies: a plain one, with the port's scheme, on the very port that is declared. */
function lentProbe({ workload, container, number, isDeclared }: PodPort, scheme: string): Probe | undefined {
  return container?.probes.find(
    probe =>
      isDeclared && probe.isPlainReadiness && probe.scheme === scheme && podPort(workload, probe.port) === number,
  )
}

type Asked = Pick<HealthCheck, 'path' | 'isDefaultPath' | 'because'>

function askedPath(config: BackendConfig | undefined, pods: readonly PodPort[], scheme: string): Asked | undefined {
  const chosen = config?.settings?.healthCheck?.requestPath
  if (chosen) return { path: chosen, isDefaultPath: false, because: `BackendConfig ${config.key} sets requestPath` }
  // The oldest pod lends its probe, so workloads that differ leave the path open.
  const [path, other] = distinct(pods.map(pod => lentProbe(pod, scheme)?.path ?? ''))
  if (path === undefined || other !== undefined) return undefined
  if (path) return { path, isDefaultPath: false, because: "GKE copies the pods' readiness probe" }
  return {
    path: '/',
    isDefaultPath: true,
    because: `GKE copies only a plain ${scheme} readiness probe of the declared serving port, and no BackendConfig sets a path`,
  }
}

function healthCheck(_: BoundIngress, link: Link, cluster: ClusterView): HealthCheck | undefined {
  const { backend, service, port } = link
  const protocol = service && port && protocolOf(service, port)
  if (!protocol) return undefined
  const name = backendConfigName(service, port)
  const config = name ? cluster.find(backendConfigKind, service.namespace, name) : undefined
  if (name && !config) return undefined
  const asked = askedPath(config, podPortsOf(service, port, cluster), protocol === 'HTTP' ? 'HTTP' : 'HTTPS')
  const { type, port: number } = config?.settings?.healthCheck ?? {}
  // Without endpoint groups, a chosen port is one of the node.
  if (!asked || (number && service.spec.ports.some(({ nodePort }) => nodePort === number))) return undefined
  const where = config
    ? `BackendConfig ${config.key}`
    : `a BackendConfig, and name that in ${BACKEND_CONFIG} of the Service`
  return {
    ...asked,
    protocol: (type || protocol) === 'HTTP' ? 'http' : 'https',
    port: number || port.targetPort,
    field: backend.field,
    accepts: status => status === 200,
    howToReach: other => `Set healthCheck.port: ${other} in ${where}`,
    howToAsk: path => `Set healthCheck.requestPath: ${quote(path)} in ${where}`,
  }
}

export const proxy: Proxy<BoundIngress> = {
  isOutsideCluster: true,
  certificate,
  redirects({ ingress }, _, cluster) {
    const redirects = redirectsToHttps(ingress, cluster)
    if (!redirects) return redirects === false ? [] : undefined
    const [because, howToStop] = ['its FrontendConfig enables redirectToHttps', 'Turn redirectToHttps off']
    return [{ type: 'to-https', because, howToStop, field: annotationField(FRONTEND_CONFIG) }]
  },
  rewrite: (_, { field }) => ({ because: 'a GKE Ingress cannot rewrite paths', field, apply: path => path }),
  upstream,
  healthCheck,
  controls,
}
