import type { HttpRequest } from '../../../../model/request.js'
import { re2Pattern } from '../../../../toolkit/regex/re2.js'
import { hostMatches } from '../../../../toolkit/routing/requests.js'
import { allHold } from '../../../../util/collections.js'
import { hostOf, valueOf } from './alternatives.js'
import type { Term } from './parse.js'

export interface Reading {
  readonly isV2: boolean
  /** Host takes `*` from 3.7 on. */
  readonly hasWildcards: boolean
}

function finds(pattern: string, text: string | undefined): boolean | undefined {
  return text !== undefined && re2Pattern(pattern)?.finds(text)
}

/** The templates of v2 are not run: only the text around their placeholders is compared. */
function fitsTemplate(template: string, text: string, isPrefix: boolean): boolean | undefined {
  if (!template.includes('{')) return isPrefix ? text.startsWith(template) : text === template
  const [start, end] = [template.slice(0, template.indexOf('{')), template.slice(template.lastIndexOf('}') + 1)]
  return text.startsWith(start) && (isPrefix || text.endsWith(end)) ? undefined : false
}

function matches(term: Term, request: HttpRequest, { isV2, hasWildcards }: Reading): boolean | undefined {
  const { host, path, method = 'GET', headers, query } = request
  const [first, second] = [valueOf(term), term.values[1]]
  const parameters = new URLSearchParams(query).getAll(first)
  switch (term.name) {
    case 'Host':
    case 'HostHeader':
      return hasWildcards && !isV2
        ? first === '*' || hostMatches(hostOf(term), host, 'one-label')
        : hostOf(term) === host
    case 'HostRegexp':
      return isV2 ? fitsTemplate(first.toLowerCase(), host, false) : finds(first, host)
    case 'Path':
      return isV2 ? fitsTemplate(first, path, false) : path === first
    case 'PathPrefix':
      return isV2 ? fitsTemplate(first, path, true) : path.startsWith(first)
    case 'PathRegexp':
      return finds(first, path)
    case 'Method':
      return first.toUpperCase() === method
    case 'Header':
    case 'Headers':
      return allHold(
        term.values.map((name, at) => at % 2 === 1 || headers?.get(name.toLowerCase()) === term.values[at + 1]),
      )
    case 'HeaderRegexp':
      return finds(second ?? '', headers?.get(first.toLowerCase()))
    case 'Query':
      return isV2 ? undefined : parameters.includes(second ?? '')
    case 'QueryRegexp':
      return parameters.some(value => (second === undefined ? value === '' : finds(second, value)))
    default:
      return undefined
  }
}

/** Undefined where the request does not tell. */
export function holds(term: Term, request: HttpRequest, reading: Reading): boolean | undefined {
  const result = matches(term, request, reading)
  return result === undefined ? undefined : result !== term.negated
}
