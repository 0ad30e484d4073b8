import { isIP } from 'node:net'
import { z } from 'zod'
import {
  integer,
  list,
  mapPresent,
  metadataFields,
  shapeParser,
  stringMap,
  text,
  texts,
  toMetadata,
  toStringMap,
  withoutAnnotations,
} from '../../../kinds/schema.js'
import { keyOf } from '../../../model/resource.js'
import { concat, NONE } from '../../../util/collections.js'
import { compareText } from '../../../util/text.js'
import {
  GROUP,
  MESH,
  type Condition,
  type DestinationRule,
  type Entry,
  type IstioGateway,
  type Match,
  type Server,
  type TextMatch,
  type VirtualService,
} from './records.js'

const flag = z.boolean().nullish()
const some = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodOptional<z.ZodNullable<z.ZodObject<Shape>>> =>
  z.object(shape).nullish()
const metadata = z.object({ ...metadataFields, ownerReferences: list(z.object({ controller: flag })) })

const textMatch = some({ exact: text, prefix: text, regex: text })
const byName = z.record(z.string(), textMatch).nullish()
const match = z.object({
  uri: textMatch,
  authority: textMatch,
  scheme: textMatch,
  method: textMatch,
  headers: byName,
  withoutHeaders: byName,
  queryParams: byName,
  ignoreUriCase: flag,
  port: integer,
  gateways: texts,
  sourceLabels: stringMap,
  sourceNamespace: text,
})
const destination = some({ host: text, subset: text, port: some({ number: integer }) })
const entry = z.object({
  match: z.array(match.nullable()).nullish(),
  route: z.array(z.object({ destination, weight: integer }).nullable()).nullish(),
  delegate: some({ name: text, namespace: text }),
  rewrite: some({ uri: text, uriRegexRewrite: some({}) }),
  redirect: some({ uri: text, authority: text, scheme: text, redirectCode: integer }),
  directResponse: some({ status: integer }),
})
const entries = z.array(entry.nullable()).nullish()
const server = z.object({
  port: some({ number: integer, protocol: text }),
  bind: text,
  hosts: texts,
  tls: some({ mode: text, httpsRedirect: flag, credentialName: text }),
})

const parseVirtualService = shapeParser(
  z.object({
    metadata,
    spec: some({ hosts: texts, gateways: texts, exportTo: texts, http: entries, tls: entries, tcp: entries }),
  }),
)
const parseGateway = shapeParser(
  z.object({ metadata, spec: some({ selector: stringMap, servers: z.array(server.nullable()).nullish() }) }),
)
const parseDestinationRule = shapeParser(
  z.object({ metadata, spec: some({ host: text, subsets: list(z.object({ name: text })) }) }),
)

function completed(host: string, namespace: string): string {
  return host === '*' || host.includes('.') || isIP(host) ? host : `${host}.${namespace}.svc.cluster.local`
}

function gatewayKey(reference: string, namespace: string): string {
  if (reference === MESH || reference.includes('/')) return reference.replace(/^\.\//, `${namespace}/`)
  const [name = '', elsewhere] = reference.split('.')
  return keyOf(elsewhere ?? namespace, name)
}

function toTest(raw: z.infer<typeof textMatch>): TextMatch | undefined {
  if (typeof raw?.exact === 'string') return { type: 'exact', value: raw.exact }
  if (typeof raw?.regex === 'string') return { type: 'regex', value: raw.regex }
  return raw?.prefix ? { type: 'characters', value: raw.prefix } : undefined
}

function conditionsOf(raw: z.infer<typeof match>): Condition[] {
  const named = (on: Condition['on'], tests: z.infer<typeof byName>): Condition[] =>
    Object.entries(tests ?? {})
      .map(([name, test]) => ({ on, name, test: toTest(test) }))
      .sort((a, b) => compareText(a.name, b.name))
  const source = [...toStringMap(raw.sourceLabels)].map(pair => pair.join('=')).sort()
  if (raw.sourceNamespace) source.push(raw.sourceNamespace)
  return [
    ...concat(['authority', 'scheme', 'method'] as const, on =>
      raw[on] ? [{ on, name: '', test: toTest(raw[on]) }] : NONE,
    ),
    ...named('header', raw.headers),
    ...named('absent header', raw.withoutHeaders),
    ...named('query parameter', raw.queryParams),
    // Istio looks at the source only in a match that names no gateways.
    ...(raw.gateways?.length ? NONE : source.map((name): Condition => ({ on: 'source', name, test: undefined }))),
  ]
}

function matchesOf(
  raw: z.infer<typeof entry>,
  protocol: Entry['protocol'],
  index: number,
  namespace: string,
): readonly Match[] {
  const field = `spec.${protocol}[${index}]`
  const { delegate, rewrite, redirect } = raw
  const destinations = mapPresent(raw.route, ({ destination, weight }, at) => ({
    field: `${field}.route[${at}].destination`,
    host: completed(destination?.host ?? '', namespace),
    port: destination?.port?.number || undefined,
    subset: destination?.subset || undefined,
    weight: weight ?? 0,
  }))
  const entry: Entry = {
    field,
    protocol,
    destinations: [...destinations].sort((a, b) => b.weight - a.weight),
    delegate: delegate ? { namespace: delegate.namespace || namespace, name: delegate.name ?? '' } : undefined,
    rewrite: rewrite ? { uri: rewrite.uri || undefined, isRegex: Boolean(rewrite.uriRegexRewrite) } : undefined,
    status: redirect ? redirect.redirectCode || 301 : (raw.directResponse?.status ?? undefined),
    redirect: redirect ?? undefined,
  }
  const toMatch = (found: z.infer<typeof match>, at?: number): Match => ({
    field: at === undefined ? field : `${field}.match[${at}]`,
    entry,
    path: toTest(found.uri) ?? { type: 'characters', value: '/' },
    ignoresCase: Boolean(found.ignoreUriCase) && !found.uri?.regex,
    conditions: conditionsOf(found),
    port: found.port || undefined,
    gateways: mapPresent(found.gateways, reference => gatewayKey(reference, namespace)),
  })
  return raw.match?.some(Boolean) ? mapPresent(raw.match, toMatch) : [toMatch({ gateways: undefined })]
}

function common(raw: z.infer<typeof metadata>, namespace: string): Omit<VirtualService, 'kind' | 'spec'> {
  const isDerived = raw.ownerReferences?.some(({ controller }) => controller) ?? false
  return { apiGroup: GROUP, ...toMetadata(raw, namespace), addresses: NONE, isDerived }
}

export function decodeVirtualService(raw: unknown, assumed: string): VirtualService {
  const { metadata, spec } = parseVirtualService(raw)
  const object = common(metadata, assumed)
  const { namespace } = object
  const exportTo = spec?.exportTo?.length && !spec.exportTo.includes('*') ? spec.exportTo : undefined
  return {
    kind: 'VirtualService',
    ...object,
    spec: {
      hosts: mapPresent(spec?.hosts, host => completed(host.toLowerCase(), namespace)),
      gateways: spec?.gateways?.length ? spec.gateways.map(reference => gatewayKey(reference, namespace)) : [MESH],
      exportTo: exportTo?.map(name => (name === '.' ? namespace : name)),
      matches: concat(['http', 'tls', 'tcp'] as const, protocol =>
        mapPresent(spec?.[protocol], (found, index) => matchesOf(found, protocol, index, namespace)).flat(),
      ),
    },
  }
}

function protocolOf({ port, tls }: z.infer<typeof server>): Server['protocol'] {
  const name = port?.protocol?.toUpperCase() ?? ''
  if (/^(HTTP|GRPC)(2|-WEB)?$/.test(name)) return 'http'
  // PASSTHROUGH is the mode that applies where none is set.
  if (name === 'HTTPS' && tls?.mode && !tls.mode.endsWith('PASSTHROUGH')) return 'https'
  return name === 'HTTPS' || name === 'TLS' ? 'tls' : 'tcp'
}

export function decodeGateway(raw: unknown, assumed: string): IstioGateway {
  const { metadata, spec } = parseGateway(raw)
  const object = common(metadata, assumed)
  const servers = mapPresent(spec?.servers, (found, index): Server => {
    const [field, protocol] = [`spec.servers[${index}]`, protocolOf(found)]
    return {
      field,
      protocol,
      port: found.port?.number ?? 0,
      bind: found.bind ?? '',
      redirects: protocol === 'http' && Boolean(found.tls?.httpsRedirect),
      secret: found.tls?.credentialName || undefined,
      hosts: mapPresent(found.hosts, (written, at) => {
        const [host = '', namespace = '*'] = written.toLowerCase().split('/').reverse()
        return { field: `${field}.hosts[${at}]`, host, namespace: namespace === '.' ? object.namespace : namespace }
      }),
    }
  })
  return { kind: 'Gateway', ...object, spec: { selector: toStringMap(spec?.selector), servers } }
}

export function decodeDestinationRule(raw: unknown, assumed: string): DestinationRule {
  const { metadata, spec } = parseDestinationRule(raw)
  const object = withoutAnnotations(metadata, assumed)
  const subsets = mapPresent(spec?.subsets, ({ name }) => name ?? '')
  return {
    kind: 'DestinationRule',
    apiGroup: GROUP,
    ...object,
    host: completed(spec?.host ?? '', object.namespace),
    subsets,
  }
}
