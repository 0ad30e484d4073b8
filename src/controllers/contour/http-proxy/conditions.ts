import type { HttpRequest } from '../../../model/request.js'
import type { Need } from '../../../model/route.js'
import { re2Pattern, re2Problem } from '../../../toolkit/regex/re2.js'
import { concat } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import type { ContourPath } from '../paths.js'
import type { Block, ValueCondition } from './records.js'

/** The requests that a chain of includes and a route take together. */
export interface Joined extends Pick<ContourPath, 'kind' | 'value'> {
  readonly values: readonly ValueCondition[]
}

/** Empty where no block has a path. */
export function pathText(blocks: readonly Block[]): string {
  return concat(blocks, ({ paths }) => paths.map(({ value }) => value))
    .join('')
    .replace(/\/{2,}/g, '/')
}

export function join(blocks: readonly Block[]): Joined {
  const isRegex = blocks.some(({ paths }) => paths.some(({ type }) => type === 'regex'))
  return {
    kind: isRegex ? 'regex' : blocks.at(-1)?.endsInExact ? 'exact' : 'characters',
    value: pathText(blocks) || '/',
    values: concat(blocks, ({ values }) => values),
  }
}

export function matchKey({ kind, value, values }: Joined): string {
  return [kind, value, ...values.map(condition => JSON.stringify(condition)).sort()].join(' ')
}

export interface Problem {
  readonly field: string
  /** A clause. */
  readonly text: string
  readonly fix: string
}

export function pathProblem({ paths: [path, second] }: Block): Problem | undefined {
  if (!path) return undefined
  const { type, value, field } = path
  if (second)
    return {
      field: second.field,
      text: `${quote(second.value)} is a second path beside ${quote(value)}`,
      fix: 'Give each path an entry of its own.',
    }
  if (!value.startsWith('/'))
    return { field, text: `The ${type} ${quote(value)} does not start with "/"`, fix: 'Start it with "/".' }
  const problem = type === 'regex' ? re2Problem(value) : undefined
  return problem
    ? { field, text: `The regex ${quote(value)} does not compile (${problem})`, fix: 'Use the syntax of RE2.' }
    : undefined
}

const TESTS: Record<
  ValueCondition['test'],
  [words: string, holds: (given: string, value: string) => boolean | undefined]
> = {
  present: ['is present', () => true],
  notpresent: ['is absent', () => false],
  contains: ['contains', (given, value) => given.includes(value)],
  notcontains: ['does not contain', (given, value) => !given.includes(value)],
  exact: ['is', (given, value) => given === value],
  notexact: ['is not', (given, value) => given !== value],
  prefix: ['starts with', (given, value) => given.startsWith(value)],
  suffix: ['ends with', (given, value) => given.endsWith(value)],
  regex: ['matches', (given, value) => re2Pattern(value)?.matchesWhole(given)],
}

export function describeConditions({ values }: Joined): string | undefined {
  const clauses = values.map(
    ({ on, name, test, value }) => `${on} ${name} ${TESTS[test][0]}${value && ` ${quote(value)}`}`,
  )
  return clauses.join(' and ') || undefined
}

export function holdsFor(
  request: HttpRequest,
  { on, name, test, value, ignoresCase, missingIsEmpty }: ValueCondition,
): boolean | undefined {
  const header = name === ':method' ? (request.method ?? 'GET') : request.headers?.get(name.toLowerCase())
  const sent = on === 'header' ? header : new URLSearchParams(request.query).get(name)
  const given = sent ?? (missingIsEmpty && test.startsWith('not') && value ? '' : undefined)
  if (given === undefined) return test === 'notpresent'
  const fold = (text: string): string => (ignoresCase && test !== 'regex' ? text.toLowerCase() : text)
  return TESTS[test][1](fold(given), fold(value))
}

export function needOf({ on, name, test, value }: ValueCondition): Need {
  const wanted = { value: value || undefined, isRegex: test === 'regex' }
  if (name === ':method') return { part: 'method', name: '', ...wanted }
  return on === 'header' ? { part: 'header', name: name.toLowerCase(), ...wanted } : { part: 'query', name, ...wanted }
}
