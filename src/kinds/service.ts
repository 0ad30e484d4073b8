import { z } from 'zod'
import type { ReviewedKind, Write } from '../model/kind.js'
import type { Service, ServicePort } from '../model/records.js'
import { service } from '../toolkit/examples.js'
import { objectsUsing } from '../toolkit/neighbours.js'
import { NONE } from '../util/collections.js'
import { byPosition } from '../util/field.js'
import { builtInKind, itself } from './define.js'
import {
  integer,
  loadBalancerStatus,
  mapPresent,
  metadata,
  portRef,
  protocol,
  shapeParser,
  stringMap,
  text,
  texts,
  toAddresses,
  toMetadata,
  toStringMap,
} from './schema.js'
import { serviceSpec } from './spec-shapes.js'

const port = z.object({
  name: text,
  protocol,
  port: z.int(),
  targetPort: portRef.nullish(),
  nodePort: integer,
  appProtocol: text,
})

const parse = shapeParser(
  z.object({
    metadata,
    spec: z
      .object({
        type: z.enum(['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName', '']).nullish(),
        ports: z.array(port.nullable()).nullish(),
        selector: stringMap,
        clusterIP: text,
        externalName: text,
        externalIPs: texts,
        externalTrafficPolicy: z.enum(['Cluster', 'Local', '']).nullish(),
        healthCheckNodePort: integer,
        ipFamilies: texts,
        sessionAffinity: z.enum(['None', 'ClientIP', '']).nullish(),
        allocateLoadBalancerNodePorts: z.boolean().nullish(),
        loadBalancerClass: text,
        loadBalancerIP: text,
        loadBalancerSourceRanges: texts,
      })
      .nullish(),
    status: loadBalancerStatus,
  }),
)

const portField = byPosition(index => `spec.ports[${index}]`)

function toPort(raw: z.infer<typeof port>, index: number): ServicePort {
  return {
    name: raw.name || undefined,
    protocol: raw.protocol || 'TCP',
    port: raw.port,
    targetPort: raw.targetPort || raw.port,
    nodePort: raw.nodePort || undefined,
    appProtocol: raw.appProtocol || undefined,
    field: portField(index),
  }
}

/** Fills in the API server's defaults, which a file has not met. */
function decodeService(raw: unknown, namespace: string): Service {
  const { metadata, spec, status } = parse(raw)
  return {
    kind: 'Service',
    ...toMetadata(metadata, namespace),
    spec: {
      type: spec?.type || 'ClusterIP',
      ports: mapPresent(spec?.ports, toPort),
      selector: toStringMap(spec?.selector),
      clusterIP: spec?.clusterIP || undefined,
      externalName: spec?.externalName || undefined,
      externalIPs: spec?.externalIPs ?? NONE,
      externalTrafficPolicy: spec?.externalTrafficPolicy || 'Cluster',
      healthCheckNodePort: spec?.healthCheckNodePort || undefined,
      ipFamilies: spec?.ipFamilies ?? NONE,
      sessionAffinity: spec?.sessionAffinity || 'None',
      allocateLoadBalancerNodePorts: spec?.allocateLoadBalancerNodePorts ?? true,
      loadBalancerClass: spec?.loadBalancerClass || undefined,
      loadBalancerIP: spec?.loadBalancerIP || undefined,
      loadBalancerSourceRanges: spec?.loadBalancerSourceRanges ?? NONE,
    },
    mutation: 'done',
    addresses: toAddresses(status),
  }
}

/** An apply keeps what a mutating webhook or the server gave the stored Service: its class and its node ports. */
function withServerDefaults(object: Service, { stored, mutation }: Write<Service>): Service {
  if (!stored) return mutation === 'done' ? object : { ...object, mutation }
  const { spec } = object
  if (spec.type !== 'LoadBalancer') return object
  const allocated = new Map(stored.spec.ports.map(({ port, protocol, nodePort }) => [`${port}/${protocol}`, nodePort]))
  const ports = spec.ports.map(port => ({
    ...port,
    nodePort: port.nodePort ?? allocated.get(`${port.port}/${port.protocol}`),
  }))
  const loadBalancerClass = spec.loadBalancerClass ?? stored.spec.loadBalancerClass
  return { ...object, spec: { ...spec, ports, loadBalancerClass } }
}

export const serviceKind: ReviewedKind<Service, 'service'> = {
  ...builtInKind('v1', 'Service', 'services'),
  hook: 'service',
  shortNames: ['svc'],
  watch: { need: 'expected' },
  // Too much of a cluster writes Services to make them wait for us.
  failsClosed: false,
  decode: decodeService,
  specShape: serviceSpec,
  subjectOf: itself,
  withServerDefaults,
  dependents: objectsUsing,
  usersOf: objectsUsing,
  probe: (key, annotations) => service(key, { annotations }),
}
