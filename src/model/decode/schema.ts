import { z } from 'zod'
import { NONE } from '../collections.js'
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

function toDecodeError({ issues: [issue] }: z.ZodError, within: readonly string[] = []): DecodeError {
  const problem = issue?.message.replace(/^Invalid \w+: /, '') ?? 'invalid'
  return new DecodeError(fieldPath([...within, ...(issue?.path ?? [])]), problem)
}

/** A parser that throws a DecodeError. It is compiled at its first use, which makes it several times faster. */
export function shapeParser<Shape>(schema: z.ZodType<Shape>): (raw: unknown) => Shape {
  let compiled: z.ZodType<Shape> | undefined
  return raw => {
    const result = (compiled ??= z.compile(schema)).safeParse(raw)
    if (result.success) return result.data
    throw toDecodeError(result.error)
  }
}

/** Templates leave null items behind, which say nothing. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[] | null | undefined> {
  return z
    .array(item.nullable())
    .transform(items => items.filter(entry => entry !== null))
    .nullish()
}

export const NO_STRINGS: StringMap = new Map()

// As in the API server, null is the same as absent.
export const text = z.string().nullish()
export const integer = z.int().nullish()
export const texts = list(z.string())
export const portRef = z.union([z.int(), z.string()], 'expected a port number or name')
export const protocol = z.enum(['TCP', 'UDP', 'SCTP', '']).nullish()
/** Left for `toStringMap` to check, which spares a copy. */
export const stringMap = z.unknown().optional()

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

const strings = z.record(z.string(), z.string('expected a string; put the value in quotes').nullable())

function isFields(raw: unknown): raw is Record<string, unknown> {
  return typeof raw === 'object' && raw !== null && !Array.isArray(raw)
}

export function toStringMap(raw: unknown, field: string): StringMap {
  if (raw === undefined || raw === null) return NO_STRINGS
  const map = new Map<string, string>()
  let isSound = isFields(raw)
  if (isFields(raw)) {
    for (const key in raw) {
      const value = raw[key] ?? ''
      if (typeof value !== 'string') isSound = false
      else if (key !== LAST_APPLIED) map.set(key, value)
    }
  }
  const error = isSound ? undefined : strings.safeParse(raw).error
  if (error) throw toDecodeError(error, field.split('.'))
  return map.size > 0 ? map : NO_STRINGS
}

/** Like `flatMap` that skips null items, but the array has no spare room: it is kept for as long as the record. */
export function mapPresent<Item, Result>(
  items: readonly (Item | null)[] | null | undefined,
  convert: (item: Item, index: number) => Result,
): readonly Result[] {
  if (!items?.length) return NONE
  if (items.every(item => item !== null)) return items.map(convert)
  return items.flatMap((item, index) => (item === null ? [] : [convert(item, index)]))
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
    labels: toStringMap(raw.labels, 'metadata.labels'),
    annotations: toStringMap(raw.annotations, 'metadata.annotations'),
  }
}

export function toAddresses(status: z.infer<typeof loadBalancerStatus>): readonly Address[] {
  const items = status?.loadBalancer?.ingress
  return items?.map(({ ip, hostname }) => ({ ip: ip || undefined, hostname: hostname || undefined })) ?? NONE
}
