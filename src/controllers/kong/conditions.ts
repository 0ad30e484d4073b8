import { annotationField } from '../../model/field.js'
import type { Fault } from '../../model/finding.js'
import { perRecord } from '../../model/memo.js'
import type { Ingress } from '../../model/resources.js'
import { quote } from '../../model/text.js'
import { integer, valueOf } from '../../model/values.js'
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
  /** By name in lower case. */
  readonly headers: ReadonlyMap<string, readonly string[]>
  readonly aliases: readonly string[]
  readonly protocols: readonly string[]
  readonly regexPriority: number
  /** A list has a bad item. One router then drops the list, the other only that item. */
  readonly malformed: boolean
}

function headersOf(ingress: Ingress): Map<string, string[]> {
  const separator = annotation(ingress, 'headers-separator') ?? ','
  const headers = new Map<string, string[]>()
  for (const { name, text } of kongAnnotations.read(ingress)) {
    const header = /^headers\.(.+)/.exec(name)?.[1]
    if (header && text)
      headers.set(
        header.toLowerCase(),
        text.split(separator).map(value => value.trim()),
      )
  }
  return headers
}

function protocolsOf(ingress: Ingress): readonly string[] {
  const listed = valueOf(protocolList, annotation(ingress, 'protocols')) ?? []
  if (listed.length === 0 && ingress.annotations.get('ingress.kubernetes.io/force-ssl-redirect') === 'true')
    return ['https']
  // The controller replaces a mix of the two families with the default.
  const mixed = ['http', 'grpc'].every(family => listed.some(name => name.startsWith(family)))
  return listed.length === 0 || mixed ? ['http', 'https'] : listed
}

export const conditionsOf = perRecord((ingress: Ingress): Conditions => {
  const methods = valueOf(methodList, annotation(ingress, 'methods') ?? '')
  const snis = valueOf(sniList, annotation(ingress, 'snis') ?? '')
  return {
    methods: methods?.map(method => method.toUpperCase()) ?? [],
    snis: snis ?? [],
    headers: headersOf(ingress),
    aliases: valueOf(aliasList, annotation(ingress, 'host-aliases')) ? hostAliases(ingress) : [],
    protocols: protocolsOf(ingress),
    regexPriority: valueOf(integer(), annotation(ingress, 'regex-priority')) ?? 0,
    malformed: !methods || !snis,
  }
})

export const REFUSED = 'Kong refuses the route and, without a database, every later change with it.'

/** The conditions that Kong's route schema does not take. */
export function* refusedConditions(ingress: Ingress): Iterable<Fault> {
  if (ingress.paths.length === 0 && !ingress.spec.defaultBackend) return
  const { methods, snis, protocols } = conditionsOf(ingress)
  const against = (name: string, fix: string): Fault => ({
    subject: `${name} with ${protocols.toSorted().join()}`,
    field: annotationField(PREFIX + name),
    message: `${name} ${quote(annotation(ingress, name) ?? '')} cannot be used with protocols ${quote(protocols.join())}. ${REFUSED}`,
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
      message: `${name} ${quote(text)} matches on the Host header, which is not allowed. ${REFUSED}`,
      fix: "Remove it, and name the host in the rule's host or in host-aliases.",
    }
  }
}
