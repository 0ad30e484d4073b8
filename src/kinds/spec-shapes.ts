import type { Ingress, Service } from '../model/records.js'
import {
  BOOL,
  DYN,
  having,
  INT,
  many,
  orElse,
  STRING,
  STRING_MAP,
  STRINGS,
  withheld,
  type SpecShape,
} from '../model/shape.js'
import { isMapping } from '../util/collections.js'

/** The specs of Kubernetes' own reviewed kinds, for custom rules. */

const backend = having({
  service: having({ name: STRING, port: having({ name: STRING, number: INT }) }),
  resource: having({ apiGroup: STRING, kind: STRING, name: STRING }),
})
const path = having({ path: STRING, pathType: STRING, backend })

export const ingressSpec: SpecShape<Ingress> = {
  shape: having({
    ingressClassName: STRING,
    defaultBackend: backend,
    tls: many(having({ hosts: STRINGS, secretName: STRING })),
    rules: many(having({ host: STRING, http: having({ paths: many(path) }) })),
  }),
  dropsEmpty: true,
  derived: ({ spec }) => ({ ingressClassName: spec.className }),
}

const ALLOCATED = withheld('the API server fills it in, so a file and a cluster would differ')
const STICKY_BY_DEFAULT = { clientIP: { timeoutSeconds: 10_800 } }

export const serviceSpec: SpecShape<Service> = {
  shape: having({
    type: orElse(STRING, 'ClusterIP'),
    selector: STRING_MAP,
    ports: many(
      having({ name: STRING, protocol: STRING, appProtocol: STRING, port: INT, targetPort: DYN, nodePort: ALLOCATED }),
    ),
    externalName: STRING,
    externalIPs: STRINGS,
    externalTrafficPolicy: STRING,
    internalTrafficPolicy: STRING,
    trafficDistribution: STRING,
    sessionAffinity: orElse(STRING, 'None'),
    sessionAffinityConfig: having({
      clientIP: orElse(having({ timeoutSeconds: orElse(INT, STICKY_BY_DEFAULT.clientIP.timeoutSeconds) }), {}),
    }),
    publishNotReadyAddresses: BOOL,
    allocateLoadBalancerNodePorts: BOOL,
    loadBalancerClass: STRING,
    loadBalancerIP: STRING,
    loadBalancerSourceRanges: STRINGS,
    clusterIP: ALLOCATED,
    clusterIPs: ALLOCATED,
    ipFamilies: ALLOCATED,
    ipFamilyPolicy: ALLOCATED,
    healthCheckNodePort: ALLOCATED,
  }),
  dropsEmpty: true,
  derived({ spec }, { internalTrafficPolicy, sessionAffinityConfig, publishNotReadyAddresses }) {
    const { type, externalIPs, sessionAffinity } = spec
    const isExternal = type === 'ClusterIP' ? externalIPs.length > 0 : type !== 'ExternalName'
    const stickiness = isMapping(sessionAffinityConfig) ? sessionAffinityConfig : STICKY_BY_DEFAULT
    return {
      ports: spec.ports.map(({ name, protocol, appProtocol, port, targetPort }) => ({
        name,
        protocol,
        appProtocol,
        port,
        targetPort,
      })),
      externalTrafficPolicy: isExternal ? spec.externalTrafficPolicy : undefined,
      internalTrafficPolicy: type === 'ExternalName' ? undefined : (internalTrafficPolicy ?? 'Cluster'),
      allocateLoadBalancerNodePorts: type === 'LoadBalancer' ? spec.allocateLoadBalancerNodePorts : undefined,
      publishNotReadyAddresses: publishNotReadyAddresses === true || undefined,
      loadBalancerClass: spec.loadBalancerClass,
      sessionAffinityConfig: sessionAffinity === 'ClientIP' ? stickiness : undefined,
    }
  },
}
