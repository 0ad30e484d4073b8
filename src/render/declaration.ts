/** What all deployers need: reading a declaration, and saying why it cannot be built. */
import { z } from 'zod'
import type { Omission } from '../input/omissions.js'
import { fieldPath } from '../util/field.js'
import { problemOf } from '../util/zod-issue.js'
import type { Declared, Deployed } from './deployer.js'
import type { App } from './sources.js'

/** Its message is the reason of an omission. */
export class Unbuildable extends Error {
  constructor(
    reason: string,
    readonly more: Pick<Omission, 'pluginInput'> = {},
  ) {
    super(reason)
  }
}

export const RENDER_BY_HAND = 'Build the manifests yourself, and pass them to check.'

export function malformed(field: string, problem: string): Unbuildable {
  return new Unbuildable(`A declaration cannot be read: ${field}: ${problem}. Correct that field to have it reviewed.`)
}

/** The tools are written in Go, where null, empty and absent are the same. */
export const text = z
  .string()
  .nullish()
  .transform(value => (value === '' || value === null ? undefined : value))
export const flag = z.boolean().nullish()
export const mapping = z.record(z.string(), z.unknown())
export const strings = z.record(z.string(), z.string())

export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .nullish()
    .transform(items => items ?? [])
}

export function parse<Shape>(schema: z.ZodType<Shape>, value: unknown, ...steps: PropertyKey[]): Shape {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  throw malformed(fieldPath([...steps, ...(issue?.path ?? [])]), issue ? problemOf(issue) : 'invalid')
}

/** Runs one part of a declaration. If that part cannot be built, the others still are. */
export type Attempt = <Result>(part: () => readonly Result[]) => readonly Result[]

/** Turns each Unbuildable into an omission at the file of the object. */
export function declare(object: Deployed, read: (attempt: Attempt) => readonly App[]): Declared {
  const omissions: Omission[] = []
  const attempt: Attempt = part => {
    try {
      return part()
    } catch (error) {
      if (!(error instanceof Unbuildable)) throw error
      omissions.push({ ...error.more, reason: error.message, path: object.locate([]).file })
      return []
    }
  }
  return { apps: attempt(() => read(attempt)), omissions }
}

export function appName({ kind, namespace, name }: Pick<Deployed, 'kind' | 'namespace' | 'name'>): string {
  return `${kind} ${namespace}/${name}`
}
