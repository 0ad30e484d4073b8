/** The `${name}` expressions of Flux, which are a part of bash's. */
import { globMatches } from '../../util/glob.js'

/** Undefined for a variable whose value cannot be seen. */
export type Lookup = (name: string) => string | undefined

type Operation = (value: string, argument: string) => string

/** How many characters a pattern covers, from the start or the end. */
function trim(side: 'start' | 'end', longest: boolean): Operation {
  return (value, pattern) => {
    const lengths = Array.from(value, (_, at) => (longest ? value.length - at : at + 1))
    const cut = lengths.find(n => globMatches(pattern, side === 'start' ? value.slice(0, n) : value.slice(-n))) ?? 0
    return side === 'start' ? value.slice(cut) : value.slice(0, value.length - cut)
  }
}

function replace(change: (value: string, from: string, to: string) => string): Operation {
  return (value, argument) => {
    const [from = '', ...rest] = argument.split(/(?<!\\)\//)
    const plain = (part: string): string => part.replace(/\\([\\/])/g, '$1')
    return change(value, plain(from), plain(rest.join('/')))
  }
}

function substring(value: string, argument: string): string {
  if (!/^-?\d+(:\d+)?$/.test(argument)) return value
  const [start, length] = argument.split(':').map(Number)
  return value.slice(start).slice(0, length)
}

const orDefault: Operation = (value, fallback) => value || fallback

/** Longer operators come first. Unlike bash, Flux takes `:?` and `:+` as defaults too. */
const OPERATIONS = new Map<string, Operation>([
  ...[':=', ':-', ':?', ':+', '='].map(operator => [operator, orDefault] as const),
  [':', substring],
  ['^^', value => value.toUpperCase()],
  ['^', value => value.charAt(0).toUpperCase() + value.slice(1)],
  [',,', value => value.toLowerCase()],
  [',', value => value.charAt(0).toLowerCase() + value.slice(1)],
  ['##', trim('start', true)],
  ['#', trim('start', false)],
  ['%%', trim('end', true)],
  ['%', trim('end', false)],
  ['//', replace((value, from, to) => value.replaceAll(from, () => to))],
  ['/#', replace((value, from, to) => (value.startsWith(from) ? to + value.slice(from.length) : value))],
  [
    '/%',
    replace((value, from, to) => (value.endsWith(from) ? value.slice(0, value.length - from.length) + to : value)),
  ],
  ['/', replace((value, from, to) => value.replace(from, () => to))],
])

/** `body` is what stands between the braces, with the expressions inside it already replaced. */
function evaluate(body: string, lookup: Lookup): string {
  const [, count, name, rest = ''] = /^(#?)(\w+)(.*)$/s.exec(body) ?? []
  const [operator = '', operation] = [...OPERATIONS].find(([start]) => rest.startsWith(start)) ?? []
  if (name === undefined || (rest && !operation)) return `\${${body}}`
  const value = lookup(name)
  const argument = rest.slice(operator.length)
  if (value === undefined) return `\${${name}}`
  if (!count && (!operation || operation === orDefault)) return orDefault(value, argument)
  // Text that still holds an unknown variable cannot be cut or changed.
  if (`${value} ${argument}`.includes('${')) return `\${${name}}`
  return operation ? operation(value, argument) : String(Buffer.byteLength(value))
}

/** An unknown variable stays as `${name}`. What is no expression stays as it is. */
export function envsubst(text: string, lookup: Lookup): string {
  const outer: string[] = []
  let current = ''
  for (const token of text.split(/(\$\$|\$\{|\})/)) {
    if (token === '${') {
      outer.push(current)
      current = ''
    } else if (token === '}' && outer.length > 0) current = (outer.pop() ?? '') + evaluate(current, lookup)
    else current += token === '$$' && outer.length === 0 ? '$' : token
  }
  return [...outer, current].join('${')
}
