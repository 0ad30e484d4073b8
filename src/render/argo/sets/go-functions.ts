/** The common functions of Go templates, Sprig and Argo CD. */
import { posix } from 'node:path'
import { stringify } from 'yaml'
import { isMapping } from '../../../util/collections.js'
import { cannotEvaluate } from './go-syntax.js'

/** Of a string that a template makes. An object in Kubernetes cannot be much larger. */
const MAX_TEXT = 2 ** 20

export function checkLength(length: number): void {
  if (length > MAX_TEXT) throw cannotEvaluate('it gives too much text')
}

export function isTrue(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value)
}

export function fieldOf(value: unknown, key: unknown): unknown {
  if (Array.isArray(value) && typeof key === 'number' && key in value) return value[key]
  if (isMapping(value) && typeof key === 'string') return Object.hasOwn(value, key) ? value[key] : undefined
  throw cannotEvaluate('it reads a field or an item that is not there')
}

export function printed(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(printed).join(' ')}]`
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value)
  if (!isMapping(value)) return '<no value>'
  const keys = Object.keys(value).sort()
  return `map[${keys.map(key => `${key}:${printed(value[key])}`).join(' ')}]`
}

/** A valid DNS name. */
export function normalize(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^-a-z\d.]/gu, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, '')
}

type Callable = (...args: unknown[]) => unknown

function wrongType(): Error {
  return cannotEvaluate('a function gets a missing value, or one of the wrong type')
}

function asText(value: unknown): string {
  if (typeof value !== 'string') throw wrongType()
  return value
}

function asCount(value: unknown): number {
  if (typeof value !== 'number' || !Number.isInteger(value)) throw wrongType()
  return value
}

function asList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw wrongType()
  return value
}

function ofText(call: (...args: string[]) => unknown): Callable {
  return (...args) => {
    if (args.length !== call.length) throw wrongType()
    return call(...args.map(asText))
  }
}

function joined(parts: readonly string[], separator: string): string {
  checkLength(parts.length * separator.length)
  return parts.join(separator)
}

function indent(width: unknown, text: unknown): string {
  checkLength(asCount(width))
  const margin = ' '.repeat(Math.max(0, asCount(width)))
  return margin + joined(asText(text).split('\n'), `\n${margin}`)
}

function printf(format: unknown, ...args: unknown[]): string {
  return asText(format).replace(/%.?/gs, verb => {
    if (verb === '%%') return '%'
    if (!['%s', '%v', '%d'].includes(verb)) throw cannotEvaluate('printf is known only with %s, %v and %d')
    return printed(args.shift())
  })
}

function dig(...args: unknown[]): unknown {
  const [fallback, map] = args.slice(-2)
  return args.slice(0, -2).reduce((value, key) => (value === undefined ? value : fieldOf(value, key)), map) ?? fallback
}

export const FUNCTIONS = new Map(
  Object.entries<Callable>({
    index: (value, ...keys) => keys.reduce(fieldOf, value),
    hasKey: (map, key) => fieldOf(map, key) !== undefined,
    get: (map, key) => fieldOf(map, key) ?? '',
    dig,
    default: (fallback, value) => (isTrue(value) ? value : fallback),
    coalesce: (...args) => args.find(isTrue),
    ternary: (yes, no, condition) => (condition === true ? yes : no),
    empty: value => !isTrue(value),
    not: value => !isTrue(value),
    eq: (value, ...others) => others.includes(value),
    ne: (a, b) => a !== b,
    list: (...items) => items,
    has: (item, items) => asList(items ?? []).includes(item),
    first: items => asList(items)[0],
    last: items => asList(items).at(-1),
    join: (separator, items) => joined([items ?? []].flat().map(printed), asText(separator)),
    splitList: ofText((separator, text) => text.split(separator)),
    lower: ofText(text => text.toLowerCase()),
    upper: ofText(text => text.toUpperCase()),
    trim: ofText(text => text.trim()),
    trimPrefix: ofText((start, text) => (text.startsWith(start) ? text.slice(start.length) : text)),
    trimSuffix: ofText((end, text) => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text)),
    hasPrefix: ofText((start, text) => text.startsWith(start)),
    hasSuffix: ofText((end, text) => text.endsWith(end)),
    contains: ofText((part, text) => text.includes(part)),
    replace: ofText((from, to, text) => joined(text.split(from), to)),
    trunc: (length, text) =>
      asCount(length) < 0 ? asText(text).slice(asCount(length)) : asText(text).slice(0, asCount(length)),
    base: ofText(path => posix.basename(path)),
    dir: ofText(path => posix.dirname(path)),
    normalize: ofText(normalize),
    printf,
    toString: printed,
    quote: value => (value === undefined || value === null ? '' : JSON.stringify(printed(value))),
    toJson: value => JSON.stringify(value ?? null),
    toYaml: value => stringify(value ?? null, { version: '1.1', aliasDuplicateObjects: false }).trimEnd(),
    indent,
    nindent: (width, text) => `\n${indent(width, text)}`,
  }),
)
