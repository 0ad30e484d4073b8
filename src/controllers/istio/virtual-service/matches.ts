import { describeRoute } from '../../../toolkit/routing/hosts.js'
import { concat, distinct, mapDefined } from '../../../util/collections.js'
import { clip, listOf, quote } from '../../../util/text.js'
import type { Condition, Match } from './records.js'

const VERBS = { exact: 'is', characters: 'starts with', regex: 'matches' }

export function describeCondition({ on, name, test }: Condition): string {
  if (on === 'source') return `the source is ${quote(name)}`
  const clause = `the ${on.replace('absent ', '')} ${name && `${quote(name)} `}${test ? `${VERBS[test.type]} ${quote(test.value)}` : 'is set'}`
  return on === 'absent header' ? `it is not so that ${clause}` : clause
}

export function conditionText(conditions: readonly Condition[]): string | undefined {
  return conditions.length > 0 ? listOf(conditions.map(describeCondition)) : undefined
}

export function describeMatch(host: string, { path, conditions }: Match): string {
  const route = describeRoute({ host: host === '*' ? '' : host, path: path.value })
  return conditions.length > 0 ? `${route} (where ${clip(conditionText(conditions) ?? '', 80)})` : route
}

function takesEveryPath({ path: { type, value } }: Match): boolean {
  return (type === 'characters' && value === '/') || (type === 'regex' && value === '.*')
}

export function isCatchAll(match: Match): boolean {
  return takesEveryPath(match) && match.conditions.length === 0
}

export function pathKey(type: Match['path']['type'], value: string, ignoresCase = false): string {
  return ignoresCase && value !== '/' ? `${type} anycase ${value.toLowerCase()}` : `${type} ${value}`
}

function conditionKey({ conditions }: Match): string {
  return conditions.length > 0 ? `\n${JSON.stringify(conditions)}` : ''
}

/** Equal for matches that take the same requests on a server. */
export function keyOfMatch(match: Match): string {
  const { path, ignoresCase } = match
  return (
    (takesEveryPath(match) ? pathKey('characters', '/') : pathKey(path.type, path.value, ignoresCase)) +
    conditionKey(match)
  )
}

/** Finds the matches that take all of another's requests, without comparing each with each. */
export class Covers {
  readonly #byKey = new Map<string, Match>()
  readonly #lengths = new Set<number>([1])

  constructor(matches: readonly Match[] = []) {
    for (const match of matches) this.add(match)
  }

  /** One that delegates takes only what its delegate matches, and so covers nothing for certain. */
  add(match: Match): void {
    const key = keyOfMatch(match)
    if (match.entry.delegate || this.#byKey.has(key)) return
    this.#byKey.set(key, match)
    if (match.path.type === 'characters') this.#lengths.add(match.path.value.length)
  }

  of(match: Match): Match[] {
    const { path, ignoresCase } = match
    const lengths = [...this.#lengths].filter(length => length <= path.value.length)
    const prefixes = path.type === 'regex' ? ['/'] : lengths.map(length => path.value.slice(0, length))
    const keys = concat(distinct(['', conditionKey(match)]), condition =>
      prefixes.map(prefix => pathKey('characters', prefix, ignoresCase) + condition),
    )
    return mapDefined(distinct([keyOfMatch(match), ...keys]), key => this.#byKey.get(key))
  }
}
