import { z } from 'zod'
import type { Release } from '../model/installation.js'
import type { KindContext, ResourceKind } from '../model/kind.js'
import type { WorkloadReader } from '../model/plugin.js'
import type { CommandLine, Container, PortRef, Probe, Workload, WorkloadKind } from '../model/records.js'
import type { StringMap } from '../model/resource.js'
import { releaseInLabel, releaseInTag } from '../toolkit/installation/releases.js'
import { mapDefined, withoutSpareRoom } from '../util/collections.js'
import { builtInKind, itself } from './define.js'
import { listeningOf } from './listening.js'
import {
  integer,
  list,
  metadata,
  NO_STRINGS,
  portRef,
  protocol,
  shapeParser,
  stringMap,
  text,
  texts,
  toMetadata,
  toStringMap,
} from './schema.js'

const onPort = z.object({ port: portRef }).nullish()
const probe = z
  .object({
    httpGet: z
      .object({ port: portRef, scheme: text, host: text, path: text, httpHeaders: list(z.object({ name: text })) })
      .nullish(),
    grpc: onPort,
    tcpSocket: onPort,
  })
  .nullish()

const variable = z.object({
  name: z.string(),
  value: text,
  valueFrom: z
    .object({
      fieldRef: z.object({ fieldPath: text }).nullish(),
      configMapKeyRef: z.object({ name: text, key: text }).nullish(),
    })
    .nullish(),
})

const container = z.object({
  name: text,
  image: text,
  restartPolicy: text,
  command: texts,
  args: texts,
  env: list(variable),
  envFrom: list(z.object({ configMapRef: z.object({ name: text }).nullish() })),
  volumeMounts: list(z.object({ name: text, mountPath: text })),
  ports: list(z.object({ name: text, containerPort: z.int(), hostPort: integer, protocol })),
  readinessProbe: probe,
  livenessProbe: probe,
  startupProbe: probe,
})
type RawContainer = z.infer<typeof container>

const podSpec = z.object({
  schedulerName: text,
  hostNetwork: z.boolean().nullish(),
  serviceAccountName: text,
  containers: list(container),
  initContainers: list(container),
  volumes: list(z.object({ name: text, configMap: z.object({ name: text }).nullish() })),
})
type Volumes = z.infer<typeof podSpec>['volumes']

const template = z.object({ metadata: z.object({ labels: stringMap }).nullish(), spec: podSpec.nullish() })

const parse = shapeParser(
  z.object({
    metadata,
    spec: z.object({ replicas: z.unknown().optional(), template: template.nullish() }).nullish(),
    status: z.object({ observedGeneration: integer, availableReplicas: integer, numberAvailable: integer }).nullish(),
  }),
)

function visibleValue({ value, valueFrom }: z.infer<typeof variable>, namespace: string): string | undefined {
  if (!valueFrom) return value ?? ''
  return valueFrom.fieldRef?.fieldPath === 'metadata.namespace' ? namespace : undefined
}

function toCommandLine(raw: RawContainer, namespace: string, volumes: Volumes): CommandLine {
  const envFrom = raw.envFrom ?? []
  return {
    args: [...(raw.command ?? []), ...(raw.args ?? [])],
    env: new Map(raw.env?.map(entry => [entry.name, visibleValue(entry, namespace)])),
    envFromKeys: new Map(
      mapDefined(raw.env ?? [], ({ name, valueFrom }) => {
        const { name: configMap, key } = valueFrom?.configMapKeyRef ?? {}
        return configMap && key ? ([name, { configMap, key }] as const) : undefined
      }),
    ),
    hasEnvFrom: envFrom.length > 0,
    envFromConfigMaps: envFrom.flatMap(({ configMapRef }) => configMapRef?.name ?? []),
    mounts: new Map(
      raw.volumeMounts?.map(({ name, mountPath }) => [
        mountPath ?? '',
        volumes?.find(volume => volume.name === name)?.configMap?.name ?? undefined,
      ]),
    ),
  }
}

function toProbe(raw: z.infer<typeof probe>, container: RawContainer): Probe | undefined {
  const { httpGet, grpc, tcpSocket } = raw ?? {}
  // The kubelet looks a name up in the probe's own container, and another may have a port of that name too.
  const own = (port: PortRef): PortRef => container.ports?.find(({ name }) => name === port)?.containerPort ?? port
  const plain = grpc ?? tcpSocket
  if (!httpGet)
    return plain
      ? { port: own(plain.port), scheme: grpc ? 'GRPC' : 'TCP', path: undefined, hasHeaders: false }
      : undefined
  const { port, scheme, host, path, httpHeaders } = httpGet
  const rooted = path?.startsWith('/') ? path : `/${path ?? ''}`
  return {
    port: own(port),
    scheme: scheme === 'HTTPS' ? 'HTTPS' : 'HTTP',
    path: rooted,
    hasHeaders: Boolean(httpHeaders?.length),
    isPlainReadiness:
      raw === container.readinessProbe && !host && (httpHeaders ?? []).every(({ name }) => name === 'Host'),
  }
}

function toContainer(raw: RawContainer, namespace: string, volumes: Volumes): Container {
  const commandLine = toCommandLine(raw, namespace, volumes)
  return {
    name: raw.name ?? '',
    image: raw.image ?? '',
    ports: (raw.ports ?? []).map(port => ({
      name: port.name || undefined,
      port: port.containerPort,
      protocol: port.protocol || 'TCP',
      hostPort: port.hostPort || undefined,
    })),
    probes: withoutSpareRoom(
      mapDefined([raw.readinessProbe, raw.livenessProbe, raw.startupProbe], given => toProbe(given, raw)),
    ),
    listening: listeningOf(commandLine),
    commandLine,
  }
}

function decodeWorkload(kind: WorkloadKind, raw: unknown, namespace: string): Workload {
  const { metadata, spec, status } = parse(raw)
  const meta = toMetadata(metadata, namespace)
  const pod = spec?.template?.spec
  const sidecars = pod?.initContainers?.filter(({ restartPolicy }) => restartPolicy === 'Always') ?? []
  // The API leaves out a count of zero, so only an observed generation tells "none" from "not reported".
  const available = status?.availableReplicas ?? status?.numberAvailable ?? (status?.observedGeneration ? 0 : undefined)
  return {
    kind,
    ...meta,
    annotations: NO_STRINGS,
    podLabels: toStringMap(spec?.template?.metadata?.labels),
    schedulerName: pod?.schedulerName || undefined,
    hostNetwork: pod?.hostNetwork ?? false,
    isIdle: spec?.replicas === 0,
    serviceAccount: pod?.serviceAccountName || 'default',
    containers: [...(pod?.containers ?? []), ...sidecars].map(entry =>
      toContainer(entry, meta.namespace, pod?.volumes),
    ),
    availablePods: available,
  }
}

function releaseOf(reader: WorkloadReader, container: Container, workload: Workload): Release | undefined {
  const inTag = reader.releaseIn ? reader.releaseIn(container) : releaseInTag(container)
  if (inTag || reader.versionLabelMisleads) return inTag
  return releaseInLabel(workload) ?? releaseInLabel(workload, workload.podLabels)
}

// Deploy tools put these on every object, and nobody selects by them.
const TOOL_LABEL = /helm\.sh|fluxcd\.io|argoproj\.io|(managed-by|version|chart|heritage)$/

/** A Service that selects by one of these has mistaken the workload's labels for its pods'. */
function labelsThatPodsLack({ labels, podLabels }: Workload): StringMap {
  const own = [...labels].filter(([key, value]) => podLabels.get(key) !== value && !TOOL_LABEL.test(key))
  return own.length > 0 ? new Map(own) : NO_STRINGS
}

/** The arguments and variables of ordinary workloads are large, often secret, and read by no rule. */
function withoutForeignCommandLines(workload: Workload, { catalogue }: KindContext): Workload {
  const containers = workload.containers.map(container => {
    const readers = mapDefined(catalogue.plugins, ({ id, installation: reader }) =>
      reader?.runsIn(container) ? { id, reader } : undefined,
    )
    const { commandLine } = container
    if (readers.length === 0 || !commandLine) return { ...container, commandLine: undefined }
    const runs = readers.map(({ id, reader }) => ({ id, release: releaseOf(reader, container, workload) }))
    const [only, second] = readers
    return { ...container, runs, commandLine: (!second && only?.reader.keep?.(commandLine, container)) || commandLine }
  })
  return {
    ...workload,
    containers,
    labels: containers.some(({ runs }) => runs) ? workload.labels : labelsThatPodsLack(workload),
  }
}

function workloadKind(kind: WorkloadKind): ResourceKind<Workload, 'workload'> {
  return {
    ...builtInKind('apps/v1', kind, `${kind.toLowerCase()}s`),
    hook: 'workload',
    watch: { need: 'optional' },
    decode: (raw, namespace) => decodeWorkload(kind, raw, namespace),
    trim: withoutForeignCommandLines,
    subjectOf: itself,
  }
}

export const workloadKinds = [workloadKind('Deployment'), workloadKind('StatefulSet'), workloadKind('DaemonSet')]
