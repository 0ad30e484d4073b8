import { z } from 'zod'
import { keyOf, type Address, type Metadata, type StringMap } from '../model/resource.js'
import { NONE } from '../util/collections.js'
import { firstIssue } from '../util/zod-issue.js'

/** An object that does not have the shape of its kind. */
export class DecodeError extends Error {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(field ? `${field}: ${problem}` : problem)
  }
}

/** A parser that throws a DecodeError. It is compiled at its first use, which makes it several times faster. */
export function shapeParser<Shape>(schema: z.ZodType<Shape>): (raw: unknown) => Shape {
  let compiled: z.ZodType<Shape> | undefined
  return raw => {
    const result = (compiled ??= z.compile(schema)).safeParse(raw)
    if (result.success) return result.data
    const { field, problem } = firstIssue(result.error)
    throw new DecodeError(field, problem)
  }
}

/** Templates leave null items behind, which say nothing. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[] | null | undefined> {
  return z
    .array(item.nullable())
    .transform(items => (items.every(entry => entry !== null) ? items : items.filter(entry => entry !== null)))
    .nullish()
}

export const NO_STRINGS: StringMap = new Map()

// As in the API server, null is the same as absent.
export const text = z.string().nullish()
export const integer = z.int().nullish()
export const texts = list(z.string())
export const portRef = z.union([z.int(), z.string()], 'expected a port number or name')
export const protocol = z.enum(['TCP', 'UDP', 'SCTP', '']).nullish()

const strings = z.record(z.string(), z.string('expected a string; put the value in quotes').nullable())

function isPlainObject(raw: unknown): raw is Record<string, unknown> {
  return typeof raw === 'object' && raw !== null && Object.getPrototypeOf(raw) === Object.prototype
}

function holdsOnlyStrings(raw: unknown): boolean {
  if (!isPlainObject(raw)) return false
  for (const key in raw) if (typeof raw[key] !== 'string') return false
  return true
}

/** As `strings`, without the copy that it makes. */
export const stringMap = z
  .custom<z.infer<typeof strings>>()
  .check(({ value, issues }) => {
    if (holdsOnlyStrings(value)) return
    for (const { path, message } of strings.safeParse(value).error?.issues ?? [])
      issues.push({ code: 'custom', input: value, path, message })
  })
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
  .object({
    loadBalancer: z
      .object({ ingress: z.array(z.object({ ip: text, hostname: text, ipMode: text })).nullish() })
      .nullish(),
  })
  .nullish()

// A copy of the whole object that no rule reads.
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

export function toStringMap(raw: z.infer<typeof stringMap>): StringMap {
  if (!raw) return NO_STRINGS
  const map = new Map<string, string>()
  // zod does not check the value of `__proto__`.
  for (const key in raw) if (key !== LAST_APPLIED && key !== '__proto__') map.set(key, raw[key] ?? '')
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
    labels: toStringMap(raw.labels),
    annotations: toStringMap(raw.annotations),
  }
}

export function toAddresses(status: z.infer<typeof loadBalancerStatus>): readonly Address[] {
  const items = status?.loadBalancer?.ingress
  return (
    items?.map(({ ip, hostname, ipMode }) => ({
      ip: ip || undefined,
      hostname: hostname || undefined,
      ...(ipMode === 'Proxy' && { isProxied: true }),
    })) ?? NONE
  )
}

export const CLUSTER_SCOPED = ''

export function withoutAnnotations(raw: z.infer<typeof metadata>, namespace: string): Metadata {
  return { ...toMetadata(raw, namespace), annotations: NO_STRINGS }
}
