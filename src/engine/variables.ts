import type { VariableUse } from '../model/resource.js'
import { isMapping } from '../util/collections.js'
import { fieldPath } from '../util/field.js'

/** Variables of envsubst, Flux, make and Terraform in the values of a manifest or record. */

// Other names with a dot, as in ngrok's `${conn.client_ip}`, and groups such as `$1` do not match.
const BRACED = /\$\{((?:var\.|local\.|env\.)?[A-Za-z_]\w{0,120})(?::?[-=]([^{}]{0,200})|[:?+/#%^,][^{}]{0,200})?\}/
const BARE = /\$(_?[A-Z][A-Z\d_]{0,120})\b|\$\(([A-Z_][A-Z\d_]{0,120})\)/
// Within other text, a name in lower case is more likely one of the proxy's.
const WHOLE_ITEM = /(?<=^|, ?)\$([A-Za-z_]\w{0,120})(?=,|$)/
// `$$` escapes a variable.
const VARIABLE = new RegExp(`(?<!\\$)(?:${BRACED.source}|${BARE.source}|${WHOLE_ITEM.source})`, 'g')

// Those of nginx, and those that ingress-nginx and F5's controller set.
const OF_NGINX = new RegExp(
  '^(?:(?:arg|http2?|cookie|sent|upstream|request|remote|realip|server|ssl|proxy|geoip2?|jwt|time|content|document|' +
    'connection|limit|pass|auth|resource|opentelemetry|otel)_\\w+|args|binary_remote_addr|best_http_host|' +
    'body_bytes_sent|bytes_sent|connection|escaped_request_uri|host|hostname|https|ingress_name|is_args|location_path|' +
    'msec|namespace|nginx_version|pid|query_string|req_id|request|scheme|service|service_name|service_port|status|uri)$',
)
// ngrok fills these in itself.
const OF_NGROK = /^NGROK_/

export interface Variable {
  readonly name: string
  /** As written. */
  readonly text: string
  readonly fallback: string | undefined
}

function toVariable([text, braced, fallback, ...bare]: readonly (string | undefined)[]): Variable | undefined {
  const name = braced ?? bare.find(Boolean) ?? ''
  const isTheirs = text === `\${${name}}` ? OF_NGINX.test(name) || OF_NGROK.test(name) : !braced && OF_NGINX.test(name)
  return text === undefined || isTheirs ? undefined : { name, text, fallback }
}

export function variablesIn(text: string): Variable[] {
  return text.includes('$') ? [...text.matchAll(VARIABLE)].flatMap(match => toVariable(match) ?? []) : []
}

export function filledIn(text: string, valueOf: (variable: Variable) => string): string {
  let [filled, end] = ['', 0]
  for (const match of text.matchAll(VARIABLE)) {
    const variable = toVariable(match)
    filled += text.slice(end, match.index) + (variable ? valueOf(variable) : match[0])
    end = match.index + match[0].length
  }
  return filled + text.slice(end)
}

/** Every variable in a parsed manifest, with its field. */
export function variableUsesIn(manifest: unknown): VariableUse[] {
  const uses: VariableUse[] = []
  const steps: (string | number)[] = []
  const visit = (part: unknown): void => {
    if (typeof part === 'string') {
      for (const { name, text } of variablesIn(part)) uses.push({ name, text, field: fieldPath(steps) })
    } else if (typeof part === 'object' && part !== null) {
      for (const [key, item] of Object.entries(part)) {
        steps.push(Array.isArray(part) ? Number(key) : key)
        visit(item)
        steps.pop()
      }
    }
  }
  visit(manifest)
  return uses
}

export interface Holder {
  /** The annotation, or the property of the record. */
  readonly key: string
  readonly value: string
  readonly variables: readonly Variable[]
}

/** The texts in a part of a record that hold variables. */
export function* holdersIn(part: unknown, key = ''): Iterable<Holder> {
  if (typeof part === 'string') {
    // A snippet can set variables of its own, which are in lower case by custom.
    const variables = variablesIn(part).filter(({ name }) => !key.includes('snippet') || name !== name.toLowerCase())
    if (variables.length > 0) yield { key, value: part, variables }
  } else if (Array.isArray(part)) for (const item of part) yield* holdersIn(item, key)
  else if (part instanceof Map) for (const [name, item] of part) yield* holdersIn(item, String(name))
  else if (isMapping(part)) for (const [name, item] of Object.entries(part)) yield* holdersIn(item, name)
}

function replaceIn(part: unknown, from: string, to: string): void {
  if (part instanceof Map) {
    for (const [key, item] of part)
      if (item === from) part.set(key, to)
      else replaceIn(item, from, to)
  } else if (typeof part === 'object' && part !== null) {
    for (const [key, item] of Object.entries(part))
      if (item === from) Reflect.set(part, key, to)
      else replaceIn(item, from, to)
  }
}

/** A copy of a record with one text in the place of another. */
export function withText<Record>(record: Record, from: string, to: string): Record {
  const copy = structuredClone(record)
  replaceIn(copy, from, to)
  return copy
}
