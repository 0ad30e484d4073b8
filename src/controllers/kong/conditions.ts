import type { Fault } from '../../model/finding.js'
import type { Ingress } from '../../model/records.js'
import type { Need } from '../../model/route.js'
import { integer, valueOf } from '../../toolkit/annotations/values.js'
import { annotationField } from '../../util/field.js'
import { perReview } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import {
  aliasList,
  annotation,
  hostAliases,
  kongAnnotations,
  methodList,
  PREFIX,
  protocolList,
  sniList,
} from './annotations.js'

/** What the annotations add to every route of an Ingress. An empty list sets no condition. */
export interface Conditions {
  readonly methods: readonly string[]
  readonly snis: readonly string[]
  /** By name in lower case. No router matches on `host` here. */
  readonly headers: ReadonlyMap<string, readonly string[]>
  readonly aliases: readonly string[]
  readonly protocols: readonly string[]
  readonly regexPriority: number
  /** The list of methods, SNIs or protocols has a bad item, which each router treats in its own way. */
  readonly malformed: boolean
  /** The traditional routers then drop every alias, and the expression router none. */
  readonly malformedAliases: boolean
}

function headersOf(ingress: Ingress): Map<string, string[]> {
  const separator = annotation(ingress, 'headers-separator') ?? ','
  const headers = new Map<string, string[]>()
  for (const { name, text } of kongAnnotations.read(ingress)) {
    const header = /^headers\.(.+)/.exec(name)?.[1]
    if (header && text && header.toLowerCase() !== 'host')
      headers.set(
        header.toLowerCase(),
        text.split(separator).map(value => value.trim()),
      )
  }
  return headers
}

/** Nothing for a list that the traditional routers may replace, and that the expression router refuses. */
function listedProtocols(ingress: Ingress): readonly string[] | undefined {
  const listed = valueOf(protocolList, annotation(ingress, 'protocols') ?? '')
  const mixed = ['http', 'grpc'].every(family => listed?.some(name => name.startsWith(family)))
  return mixed ? undefined : listed
}

export function forcesHttps({ annotations }: Ingress): boolean {
  return annotations.get('ingress.kubernetes.io/force-ssl-redirect') === 'true'
}

function defaultProtocols(ingress: Ingress): readonly string[] {
  return forcesHttps(ingress) ? ['https'] : ['http', 'https']
}

export const conditionsOf = perReview((ingress: Ingress): Conditions => {
  const methods = valueOf(methodList, annotation(ingress, 'methods') ?? '')
  const snis = valueOf(sniList, annotation(ingress, 'snis') ?? '')
  const aliases = valueOf(aliasList, annotation(ingress, 'host-aliases') ?? '')
  const protocols = listedProtocols(ingress)
  return {
    methods: methods?.map(method => method.toUpperCase()) ?? [],
    snis: snis ?? [],
    headers: headersOf(ingress),
    aliases: aliases ? hostAliases(ingress) : [],
    protocols: protocols?.length === 0 ? defaultProtocols(ingress) : (protocols ?? ['http', 'https']),
    regexPriority: valueOf(integer(), annotation(ingress, 'regex-priority')) ?? 0,
    malformed: !methods || !snis || !protocols,
    malformedAliases: !aliases,
  }
})

export function needsOf(ingress: Ingress): Need[] {
  const { methods, headers } = conditionsOf(ingress)
  return [
    ...methods.map((value): Need => ({ part: 'method', name: '', value })),
    ...[...headers].flatMap(([name, values]) =>
      values.map((value): Need => ({
        part: 'header',
        name,
        value: value.replace(/^~\*/, ''),
        isRegex: value.startsWith('~*'),
      })),
    ),
  ]
}

export const REFUSED = 'Kong refuses the route and, without a database, every later change with it.'
const MAY_BE_REFUSED =
  'Unless it runs the expression router, Kong refuses the route and, without a database, every later change.'

/** What the route schema of the traditional routers does not take. Expression routes are not checked against it. */
export function* refusedConditions(ingress: Ingress): Iterable<Fault> {
  if (ingress.paths.length === 0 && !ingress.spec.defaultBackend) return
  const { methods, snis, protocols } = conditionsOf(ingress)
  const against = (name: string, fix: string): Fault => ({
    subject: `${name} with ${protocols.toSorted().join()}`,
    field: annotationField(PREFIX + name),
    message: `${name} ${quote(annotation(ingress, name) ?? '')} is set with protocols ${quote(protocols.join())}. ${MAY_BE_REFUSED}`,
    fix,
  })
  if (methods.length > 0 && protocols.every(name => name.startsWith('grpc')))
    yield against('methods', 'Remove methods, or set protocols to http or https.')
  if (snis.length > 0 && protocols.every(name => ['http', 'grpc', 'ws'].includes(name)))
    yield against('snis', 'Remove snis, or add https (for gRPC, grpcs) to protocols.')
  for (const { name, text, field } of kongAnnotations.read(ingress)) {
    if (name.toLowerCase() !== 'headers.host' || !text) continue
    yield {
      subject: `${name}=${text}`,
      field,
      message: `${name} ${quote(text)} matches on the Host header. ${MAY_BE_REFUSED}`,
      fix: "Remove it, and name the host in the rule's host or in host-aliases.",
    }
  }
}

export function mayBeRefused(ingress: Ingress): boolean {
  return [...refusedConditions(ingress)].length > 0
}
