import { z } from 'zod'
import { fieldPath } from '../field.js'
import { keyOf, type Address, type Metadata, type StringMap } from '../resources.js'

/** An object that does not have the shape of its kind. */
export class DecodeError extends Error {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(field ? `${field}: ${problem}` : problem)
  }
}

export function parseShape<Shape>(schema: z.ZodType<Shape>, raw: unknown): Shape {
  const result = schema.safeParse(raw)
  if (result.success) return result.data
  const [issue] = result.error.issues
  throw new DecodeError(fieldPath(issue?.path ?? []), issue?.message.replace(/^Invalid \w+: /, '') ?? 'invalid')
}

/** Templates leave null items behind, which say nothing. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[] | null | undefined> {
  return z
    .array(item.nullable())
    .transform(items => items.filter(entry => entry !== null))
    .nullish()
}

export const NONE: readonly never[] = []
export const NO_STRINGS: StringMap = new Map()

// As in the API server, null is the same as absent.
export const text = z.string().nullish()
export const integer = z.int().nullish()
export const texts = list(z.string())
export const portRef = z.union([z.int(), z.string()], 'expected a port number or name')
export const protocol = z.enum(['TCP', 'UDP', 'SCTP', '']).nullish()
export const stringMap = z
  .record(z.string(), z.string('expected a string; put the value in quotes').nullable())
  .nullish()

export const metadataFields = {
  name: text,
  generateName: text,
  namespace: text,
  uid: text,
  creationTimestamp: text,
  deletionTimestamp: text,
  finalizers: texts,
  labels: stringMap,
  annotations: stringMap,
}
export const metadata = z.object(metadataFields)

export const loadBalancerStatus = z
  .object({ loadBalancer: z.object({ ingress: z.array(z.object({ ip: text, hostname: text })).nullish() }).nullish() })
  .nullish()

// A copy of the whole object that no rule reads.
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

export function toStringMap(raw: z.infer<typeof stringMap>): StringMap {
  if (!raw) return NO_STRINGS
  const map = new Map<string, string>()
  for (const key in raw) if (key !== LAST_APPLIED) map.set(key, raw[key] ?? '')
  return map.size > 0 ? map : NO_STRINGS
}

/** `namespace` is the one to assume where the object names none, and empty for a cluster-scoped kind. */
export function toMetadata(raw: z.infer<typeof metadata>, namespace: string): Metadata {
  const name = raw.name || raw.generateName
  if (!name) throw new DecodeError('metadata.name', 'is required')
  const ownNamespace = namespace && (raw.namespace || namespace)
  return {
    namespace: ownNamespace,
    name,
    key: keyOf(ownNamespace, name),
    uid: raw.uid || undefined,
    createdAt: (raw.creationTimestamp && Date.parse(raw.creationTimestamp)) || 0,
    terminating: Boolean(raw.deletionTimestamp),
    finalizers: raw.finalizers ?? NONE,
    labels: toStringMap(raw.labels),
    annotations: toStringMap(raw.annotations),
  }
}

export function toAddresses(status: z.infer<typeof loadBalancerStatus>): readonly Address[] {
  const items = status?.loadBalancer?.ingress
  return items?.map(({ ip, hostname }) => ({ ip: ip || undefined, hostname: hostname || undefined })) ?? NONE
}
