import type { z } from 'zod'
import { InputError } from './input-error.js'
import { describeIssue, type PolicyProblem } from './policy-errors.js'
import { parsePolicyYaml } from './policy-yaml.js'

export interface Settings<Value> {
  readonly value: Value
  /** A problem that is found later, at its line. */
  readonly errorAt: (problem: PolicyProblem) => InputError
}

export function inFileOrder(errors: readonly InputError[]): AggregateError {
  const sorted = errors.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
  return new AggregateError(sorted, sorted.map(({ message }) => message).join('; '))
}

/** One of our own YAML files. Throws an InputError, or an AggregateError of them. An empty text is an empty map. */
export function parseSettings<Value>(
  what: 'policy' | 'config',
  file: string,
  text: string,
  schemaFor: z.ZodType<Value> | ((unchecked: unknown) => z.ZodType<Value>),
): Settings<Value> {
  const documents = [...parsePolicyYaml(file, text)].map(document => {
    if (document instanceof InputError) throw document
    return document
  })
  const [document, second] = documents.filter(({ value }) => value !== null)
  if (second) throw new InputError(file, second.lineOf([]), `a ${what} is one YAML document`)
  const errorAt = ({ steps, cause }: PolicyProblem): InputError =>
    new InputError(file, document?.lineOf(steps) ?? 1, cause)
  const schema = typeof schemaFor === 'function' ? schemaFor(document?.value) : schemaFor
  const result = schema.safeParse(document?.value ?? {}, { reportInput: true })
  if (result.success) return { value: result.data, errorAt }
  throw inFileOrder(result.error.issues.flatMap(issue => describeIssue(issue, schema, `the ${what}`)).map(errorAt))
}
