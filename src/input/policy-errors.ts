import { z } from 'zod'
import { fieldPath } from '../util/field.js'
import { listOf, nearest, quote } from '../util/text.js'
import { problemOf } from '../util/zod-issue.js'

export interface PolicyProblem {
  readonly steps: readonly string[]
  readonly cause: string
}

function unwrapped(schema: unknown): unknown {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodNullable ? unwrapped(schema.unwrap()) : schema
}

function schemaAt(root: z.ZodType, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>((schema, step) => {
    if (schema instanceof z.ZodObject) return unwrapped(schema.shape[String(step)])
    if (schema instanceof z.ZodArray) return unwrapped(schema.element)
    return schema instanceof z.ZodRecord ? unwrapped(schema.valueType) : undefined
  }, root)
}

function unknownKey(root: z.ZodType, parent: readonly PropertyKey[], key: string): PolicyProblem {
  const schema = schemaAt(root, parent)
  const keyType: unknown = schema instanceof z.ZodRecord ? schema.keyType : undefined
  const isRule = keyType instanceof z.ZodEnum
  const known = isRule ? keyType.options.map(String) : Object.keys(schema instanceof z.ZodObject ? schema.shape : {})
  const meant =
    nearest(key, known) ?? known.find(name => key.length > 3 && name.toLowerCase().includes(key.toLowerCase()))
  const otherwise = isRule ? '"ingress-guard rules" lists them.' : `Known here: ${listOf(known, 'and', Infinity)}.`
  const where = parent.length > 0 ? ` in ${fieldPath(parent)}` : ''
  return {
    steps: [...parent.map(String), key],
    cause: `unknown ${isRule ? 'rule' : 'key'} ${quote(key)}${where}. ${meant ? `Did you mean ${quote(meant)}?` : otherwise}`,
  }
}

export function describeIssue(issue: z.core.$ZodIssue, root: z.ZodType, whole: string): PolicyProblem[] {
  const { path } = issue
  if (issue.code === 'unrecognized_keys') return issue.keys.map(key => unknownKey(root, path, key))
  if (issue.code === 'invalid_key') return [unknownKey(root, path.slice(0, -1), String(path.at(-1)))]
  const field = fieldPath(path) || whole
  const steps = path.map(String)
  if (issue.code !== 'invalid_value') return [{ steps, cause: `${field}: ${problemOf(issue)}` }]
  const choices = issue.values.filter(value => typeof value === 'string')
  const meant = typeof issue.input === 'string' ? nearest(issue.input, choices) : undefined
  return [
    {
      steps,
      cause: `${field}: expected ${listOf(choices, 'or', Infinity)}.${meant ? ` Did you mean ${quote(meant)}?` : ''}`,
    },
  ]
}
