import { z } from 'zod'
import type { Backend, Ingress, IngressRule } from '../../model/records.js'
import { NONE } from '../../util/collections.js'
import { byPosition } from '../../util/field.js'
import {
  DecodeError,
  integer,
  list,
  loadBalancerStatus,
  mapPresent,
  metadataFields,
  shapeParser,
  text,
  texts,
  toAddresses,
  toMetadata,
} from '../schema.js'

const backend = z.object({
  service: z.object({ name: z.string(), port: z.object({ name: text, number: integer }) }).nullish(),
  resource: z.object({ kind: z.string(), name: z.string() }).nullish(),
})

const path = z.object({ path: text, pathType: z.enum(['Exact', 'Prefix', 'ImplementationSpecific']), backend })
const rule = z.object({ host: text, http: z.object({ paths: z.array(path.nullable()).nullish() }).nullish() })

const managedFields = z.array(
  z.object({
    fieldsV1: z.object({ 'f:spec': z.object({ 'f:ingressClassName': z.unknown().optional() }).nullish() }).nullish(),
  }),
)

const parse = shapeParser(
  z.object({
    metadata: z.object({
      ...metadataFields,
      managedFields: managedFields.nullish(),
      ownerReferences: list(z.object({ kind: text, name: text })),
    }),
    spec: z
      .object({
        ingressClassName: text,
        defaultBackend: backend.nullish(),
        rules: z.array(rule.nullable()).nullish(),
        tls: z.array(z.object({ hosts: texts, secretName: text }).nullable()).nullish(),
      })
      .nullish(),
    status: loadBalancerStatus,
  }),
)

function toBackend({ service, resource }: z.infer<typeof backend>, field: string): Backend {
  if (resource) return { type: 'resource', kind: resource.kind, name: resource.name, field }
  if (!service) throw new DecodeError(field, 'needs a service or a resource')
  const port = service.port.name || service.port.number
  if (!port) throw new DecodeError(`${field}.service.port`, 'needs a name or a number')
  return { type: 'service', name: service.name, port, field }
}

const ruleFields = byPosition(ruleIndex => {
  const field = `spec.rules[${ruleIndex}]`
  const ofPath = byPosition(pathIndex => {
    const path = `${field}.http.paths[${pathIndex}]`
    return { path, backend: `${path}.backend` }
  })
  return { field, ofPath }
})
const tlsField = byPosition(index => `spec.tls[${index}]`)

function toRule(raw: z.infer<typeof rule>, ruleIndex: number): IngressRule {
  const host = raw.host ?? ''
  const { field, ofPath } = ruleFields(ruleIndex)
  const paths = mapPresent(raw.http?.paths, ({ path, pathType, backend }, pathIndex) => {
    const fields = ofPath(pathIndex)
    return { host, path: path ?? '', pathType, backend: toBackend(backend, fields.backend), field: fields.path }
  })
  return { host, hasHttp: Boolean(raw.http), paths, field }
}

/** No field manager owns a class that the API server wrote in. */
function nobodyOwnsClass(managers: z.infer<typeof managedFields> | null | undefined): boolean {
  if (!managers?.some(({ fieldsV1 }) => fieldsV1?.['f:spec'])) return false
  return managers.every(({ fieldsV1 }) => fieldsV1?.['f:spec']?.['f:ingressClassName'] === undefined)
}

export function decodeIngress(raw: unknown, namespace: string): Ingress {
  const { metadata, spec, status } = parse(raw)
  const rules = mapPresent(spec?.rules, toRule)
  const className = spec?.ingressClassName || undefined
  const tls = spec?.tls?.map((entry, index) => ({
    hosts: entry?.hosts ?? NONE,
    secretName: entry?.secretName || undefined,
    field: tlsField(index),
  }))
  const owner = metadata.ownerReferences?.[0]
  return {
    kind: 'Ingress',
    ...toMetadata(metadata, namespace),
    spec: {
      className,
      defaultBackend: spec?.defaultBackend ? toBackend(spec.defaultBackend, 'spec.defaultBackend') : undefined,
      rules,
      tls: tls ?? NONE,
    },
    paths: rules[0] && rules.length === 1 ? rules[0].paths : rules.flatMap(({ paths }) => paths),
    classDefaulted: className !== undefined && nobodyOwnsClass(metadata.managedFields),
    owner: owner && `${owner.kind ?? ''} ${owner.name ?? ''}`,
    addresses: toAddresses(status),
  }
}
