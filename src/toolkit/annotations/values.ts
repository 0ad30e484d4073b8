import { isIP } from 'node:net'
import type { Correction, Parsed, ValueParser } from '../../model/value-parser.js'
import { isSlip } from '../../util/slips.js'
import { listOf, nearest, quote } from '../../util/text.js'

/** Grammars of annotation values, shared by the controllers. Most follow Go's standard library. */

export function valid<Value>(value: Value): Parsed<Value> {
  return { ok: true, value }
}

/** `problem` narrows the fault down, where `expects` does not say it all. */
export function invalid(problem?: string, correction?: Correction): Parsed<never> {
  return { ok: false, problem, correction }
}

export const anyText: ValueParser<string> = { expects: 'any text', parse: valid }

export function satisfying(test: (text: string) => boolean, expects: string): ValueParser<string> {
  return { expects, parse: text => (test(text) ? valid(text) : invalid()) }
}

export function matching(pattern: RegExp, expects: string): ValueParser<string> {
  return { expects, parse: text => (pattern.test(text) ? valid(text) : invalid()) }
}

const GO_TRUE = new Set(['1', 't', 'T', 'true', 'TRUE', 'True'])
const GO_FALSE = new Set(['0', 'f', 'F', 'false', 'FALSE', 'False'])

export const goBool: ValueParser<boolean> = {
  expects: '"true" or "false"',
  parse: text => (GO_TRUE.has(text) || GO_FALSE.has(text) ? valid(GO_TRUE.has(text)) : invalid()),
}

export function isGoTrue(text: string | undefined): boolean {
  return text !== undefined && GO_TRUE.has(text)
}

const INT32_MIN = -(2 ** 31)
const INT32_MAX = 2 ** 31 - 1

export function integer(min = INT32_MIN, max = INT32_MAX): ValueParser<number> {
  const range = min === INT32_MIN ? '' : max >= INT32_MAX ? ` of at least ${min}` : ` from ${min} to ${max}`
  return {
    expects: `a whole number${range}, with no unit`,
    parse: text => {
      const value = /^[+-]?\d+$/.test(text) ? Number(text) : NaN
      return value >= min && value <= max ? valid(value) : invalid()
    },
  }
}

const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 }

/** For a number of seconds, to which people add a unit. `60m` may be a slip for `60s` or `60ms`. */
export function inSeconds<Value>(number: ValueParser<Value>): ValueParser<Value> {
  return {
    expects: number.expects,
    parse: text => {
      const parsed = number.parse(text)
      if (parsed.ok) return parsed
      const [, amount, unit = ''] = /^(\d{1,9})([smh])$/.exec(text) ?? []
      const meant = String(Number(amount) * (SECONDS_IN[unit] ?? 1))
      return amount && number.parse(meant).ok
        ? invalid(parsed.problem, { written: text, meant, safe: unit === 's' })
        : parsed
    },
  }
}

export function oneOf<const Choice extends string>(
  choices: readonly Choice[],
  { anyCase = false } = {},
): ValueParser<Choice> {
  return {
    expects: listOf(choices, 'or', Infinity),
    parse: text => {
      const found = choices.find(choice => (anyCase ? choice.toLowerCase() === text.toLowerCase() : choice === text))
      if (found !== undefined) return valid(found)
      const meant = nearest(text, choices)
      return invalid(undefined, meant ? { written: text, meant, safe: isSlip(text, meant, choices) } : undefined)
    },
  }
}

export function splitList(text: string, separator = ','): string[] {
  return text
    .split(separator)
    .map(item => item.trim())
    .filter(Boolean)
}

/** Items are trimmed and blank ones dropped. */
export function listOfValues<Item>(item: ValueParser<Item>, separator = ','): ValueParser<Item[]> {
  return {
    expects: `a list separated by ${quote(separator)}, each item ${item.expects}`,
    parse: text => {
      const values: Item[] = []
      for (const piece of splitList(text, separator)) {
        const parsed = item.parse(piece)
        if (!parsed.ok) return invalid(`${quote(piece)} is not ${item.expects}`, parsed.correction)
        values.push(parsed.value)
      }
      return valid(values)
    },
  }
}

// A piece runs to the next comma that is neither escaped nor the last character.
const MAP_PIECE = /(?:^|,(?!\s*$))((?:\\.|[^,]|,(?=\s*$))*)/gs

/** `k=v,k=v`. A backslash escapes, a trailing comma stays in the last value, and the last of a repeated key wins. */
export const keyValueMap: ValueParser<Map<string, string>> = {
  expects: 'key=value pairs separated by commas',
  parse: text => {
    const pairs = new Map<string, string>()
    for (const [, piece = ''] of text ? text.matchAll(MAP_PIECE) : []) {
      const pair = piece.replace(/\\(.)/gs, '$1').trim()
      const split = pair.indexOf('=')
      if (split < 1) return invalid(`${quote(pair)} is not key=value`)
      pairs.set(pair.slice(0, split).trim(), pair.slice(split + 1).trim())
    }
    return valid(pairs)
  },
}

export interface Cidr {
  readonly text: string
  readonly family: 4 | 6
}

export const cidr: ValueParser<Cidr> = {
  expects: 'a CIDR such as 192.0.2.0/24',
  parse: text => {
    const [, address = '', bits = ''] = /^([^/%]+)\/(\d{1,3})$/.exec(text) ?? []
    const family = isIP(address)
    if (family === 4 && Number(bits) <= 32) return valid({ text, family })
    return family === 6 && Number(bits) <= 128 ? valid({ text, family }) : invalid()
  },
}

/** The value of a good text; nothing for an absent or a malformed one. */
export function valueOf<Value>(parser: ValueParser<Value>, text: string | undefined): Value | undefined {
  const parsed = text === undefined ? undefined : parser.parse(text)
  return parsed?.ok ? parsed.value : undefined
}
