import type { Fault } from '../../../model/finding.js'
import type { Service } from '../../../model/records.js'
import { keyOf } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { valueOf } from '../../../toolkit/annotations/values.js'
import { service } from '../../../toolkit/examples.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { listOf, quote } from '../../../util/text.js'
import {
  APP_PROTOCOLS,
  APP_PROTOCOLS_KEYS,
  appProtocols,
  BACKEND_CONFIG,
  BACKEND_CONFIG_KEYS,
  backendConfigNames,
  neg,
  NEG,
  setting,
} from '../annotations.js'
import { backendConfigName, gkeIngressesUsing, STOPS_SYNC, strayProtocolKeys, usedPorts } from '../backends.js'
import { backendConfig, gkeIngress, inSource, negService } from '../examples.js'
import { backendConfigKind, type BackendConfig } from '../kinds.js'

const site = (): ReturnType<typeof gkeIngress> => gkeIngress('shop/site')

/** On most clusters GKE annotates a Service as it is created, which a file does not show. */
function mayGetAnnotation(service: Service, cluster: ClusterView): boolean {
  const isInFile = !cluster.isAudit && (service.mutation !== 'done' || cluster.appliedTogether(service))
  return isInFile && service.spec.type === 'ClusterIP' && !service.annotations.has(NEG)
}

export const unreachableService = defineRule({
  id: 'gke-backend-without-neg',
  severity: 'warn',
  harms: 'balancer',
  stopsBalancer: true,
  summary: 'A backend Service has neither node ports nor network endpoint groups.',
  why: 'The load balancer has no way to the pods. A Service in a file is not judged, as GKE may annotate it on creation.',
  source: inSource('controller/translator/translator.go'),
  examples: () => ({ bad: [service('shop/web'), site()], good: [negService(), site()] }),
  *ingress(bound, cluster) {
    for (const { backend, service } of usedPorts(bound, cluster)) {
      const { type } = service.spec
      if (type === 'NodePort' || type === 'LoadBalancer' || mayGetAnnotation(service, cluster)) continue
      if (valueOf(neg, service.annotations.get(NEG))?.ingress) continue
      yield {
        subject: service.key,
        field: backend.field,
        message: `Service ${service.key} is of type ${type} and has no endpoint groups for Ingresses, so ${STOPS_SYNC}.`,
        fix:
          type === 'ExternalName'
            ? 'Route to a Service that has pods.'
            : `Set ${NEG}: '{"ingress": true}' on the Service, or make it a NodePort.`,
      }
    }
  },
})

function* badAnnotations(service: Service): Iterable<Fault> {
  for (const [keys, parser] of [
    [BACKEND_CONFIG_KEYS, backendConfigNames],
    [APP_PROTOCOLS_KEYS, appProtocols],
  ] as const) {
    const given = setting(service, keys)
    const bad = given && badValue(given.key, given.text, parser)
    if (bad) yield { subject: `${given.key}=${given.text}`, field: given.field, message: bad.complaint, fix: bad.fix }
  }
}

export const invalidBackendAnnotation = defineRule({
  id: 'gke-invalid-backend-annotation',
  severity: 'deny',
  harms: 'balancer',
  summary: 'backend-config or app-protocols of a backend Service cannot be parsed.',
  why: 'Translation fails for every GKE Ingress that uses the Service. On such an Ingress it only warns.',
  source: inSource('annotations/service.go'),
  examples: () => ({
    given: [site()],
    bad: [negService({ [APP_PROTOCOLS]: '{"http": "grpc"}' })],
    good: [negService({ [APP_PROTOCOLS]: '{"http": "HTTP2"}' })],
  }),
  wakesOn: { service: [keysNamed(...BACKEND_CONFIG_KEYS, ...APP_PROTOCOLS_KEYS)] },
  *service(service, cluster) {
    for (const fault of badAnnotations(service)) {
      const users = gkeIngressesUsing(service, cluster)
      const user = users.find(({ certain }) => certain) ?? users[0]
      if (!user) return
      const message = `${fault.message}. GKE stops syncing Ingress ${user.ingress.key}.`
      yield { ...fault, message, severity: user.certain ? 'deny' : 'warn' }
    }
  },
  *ingress(bound, cluster) {
    for (const { backend, service } of usedPorts(bound, cluster)) {
      for (const { subject, message, fix } of badAnnotations(service))
        yield {
          subject: `${service.key} ${subject}`,
          field: backend.field,
          severity: 'warn',
          sharedCause: `Service ${service.key} ${subject}`,
          message: `On Service ${service.key}, ${message}. ${STOPS_SYNC}.`,
          fix,
        }
    }
  },
})

function* strayKeys(service: Service): Iterable<Fault> {
  for (const [key, protocol] of strayProtocolKeys(service)) {
    if (protocol === 'HTTP') continue
    const names = service.spec.ports.filter(({ port, targetPort }) => [port, targetPort].map(String).includes(key))
    const meant = (names.length > 0 ? names : service.spec.ports).map(({ name = '' }) => quote(name))
    yield {
      subject: `${service.key} ${key}`,
      field: setting(service, APP_PROTOCOLS_KEYS)?.field ?? 'metadata.annotations',
      message: `The app-protocols key ${quote(key)} is no port name of Service ${service.key}, so GKE speaks plain HTTP and not ${protocol}.`,
      fix: `Use the name of the port as the key: ${listOf(meant, 'or', 4)}.`,
    }
  }
}

export const strayProtocolKey = defineRule({
  id: 'gke-app-protocols-unknown-port',
  severity: 'warn',
  harms: 'self',
  summary: 'A key of app-protocols is not the name of a port.',
  why: 'GKE ignores the entry and sends plain HTTP to a TLS port, so clients get 502. A port number is no key.',
  source: inSource('controller/translator/translator.go'),
  examples: () => ({
    given: [site()],
    bad: [negService({ [APP_PROTOCOLS]: '{"80": "HTTPS"}' })],
    good: [negService({ [APP_PROTOCOLS]: '{"http": "HTTPS"}' })],
  }),
  wakesOn: { service: [keysNamed(...APP_PROTOCOLS_KEYS)] },
  *service(service, cluster) {
    if (setting(service, APP_PROTOCOLS_KEYS) && gkeIngressesUsing(service, cluster).length > 0)
      yield* strayKeys(service)
  },
  *ingress(bound, cluster) {
    for (const { backend, service } of usedPorts(bound, cluster))
      for (const fault of strayKeys(service))
        yield { ...fault, field: backend.field, sharedCause: `Service ${fault.subject}` }
  },
})

function problemOf({ settings = {} }: BackendConfig): string | undefined {
  const { iap, cdn, sessionAffinity, logging } = settings
  if (iap?.enabled && cdn?.enabled) return 'enables both iap and cdn'
  const affinity = sessionAffinity?.affinityType
  if (affinity && !['NONE', 'CLIENT_IP', 'GENERATED_COOKIE'].includes(affinity))
    return `has affinityType ${quote(affinity)}, not NONE, CLIENT_IP or GENERATED_COOKIE`
  const [seconds, rate] = [sessionAffinity?.affinityCookieTtlSec ?? 0, logging?.sampleRate ?? 0]
  if (seconds < 0 || seconds > 86_400) return `has affinityCookieTtlSec ${seconds}, outside 0 to 86400`
  return rate < 0 || rate > 1 ? `has sampleRate ${rate}, outside 0 to 1` : undefined
}

export const unusableBackendConfig = defineRule({
  id: 'gke-backend-config-unusable',
  severity: 'warn',
  harms: 'balancer',
  stopsBalancer: true,
  rechecksOn: ['Service'],
  summary: 'The BackendConfig of a backend is missing or invalid.',
  why: "It is looked up in the Service's namespace. Until it is sound, the Ingress is not translated.",
  source: inSource('backendconfig/backendconfig.go', 'backendconfig/validation.go'),
  examples: () => ({
    given: [negService({ [BACKEND_CONFIG]: '{"default": "slow"}' })],
    bad: [backendConfig('other/slow', { timeoutSec: 600 }), site()],
    good: [backendConfig('shop/slow', { timeoutSec: 600 }), site()],
  }),
  *ingress(bound, cluster) {
    for (const { backend, service, port } of usedPorts(bound, cluster)) {
      const name = backendConfigName(service, port)
      if (!name) continue
      const config = cluster.find(backendConfigKind, service.namespace, name)
      const problem = config ? problemOf(config) : cluster.knows(backendConfigKind.id) && 'does not exist'
      if (!problem) continue
      const key = keyOf(service.namespace, name)
      yield {
        subject: key,
        field: backend.field,
        onDependency: { field: setting(service, BACKEND_CONFIG_KEYS)?.field ?? 'metadata.annotations' },
        message: `Service ${service.key} names BackendConfig ${quote(key)}, which ${problem}. ${STOPS_SYNC}.`,
        fix: config
          ? 'Correct the BackendConfig.'
          : `Create it in namespace ${service.namespace}, or correct the name.`,
      }
    }
  },
})
