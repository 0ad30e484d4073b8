/** What the parts of the policy's schema share. */
import { z } from 'zod'
import type { NamespaceScope } from '../model/policy.js'

// Helm renders an empty value as null.
export function optional<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): z.ZodOptional<z.ZodNullable<Schema>> {
  return schema.nullish().describe(description)
}

export const name = z.string('expected a text; put it in quotes').min(1)
export const globs = z.array(name)
export const mode = z.enum(['enforce', 'warn', 'audit'])
// YAML 1.1, which Helm reads, turns a bare `off` into false.
export const level = z.literal(['deny', 'warn', 'off', false])

// Left empty, a selector would choose everybody, so these take no null.
export const scope = {
  namespaces: globs.optional().describe('Names or globs of namespaces.'),
  exceptNamespaces: globs.optional().describe('Names or globs of namespaces to leave out.'),
  namespaceLabels: z
    .record(name, z.string('expected a text; put it in quotes'))
    .optional()
    .describe('Labels that the Namespace must all have.'),
}

export function toScope({
  namespaces,
  exceptNamespaces,
  namespaceLabels,
}: z.infer<z.ZodObject<typeof scope>>): NamespaceScope {
  return { namespaces, exceptNamespaces, namespaceLabels: new Map(Object.entries(namespaceLabels ?? {})) }
}
