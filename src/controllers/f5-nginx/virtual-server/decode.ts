import { z } from 'zod'
import {
  integer,
  list,
  mapPresent,
  metadata,
  portRef,
  shapeParser,
  stringMap,
  text,
  toMetadata,
  toStringMap,
} from '../../../kinds/schema.js'
import { keyOf } from '../../../model/resource.js'
import { NONE } from '../../../util/collections.js'
import {
  GROUP,
  type Action,
  type Branch,
  type Condition,
  type Entry,
  type Server,
  type ServerTls,
  type ServerUpstream,
} from './records.js'

const enable = z.boolean().nullish()
const action = z
  .object({
    pass: text,
    proxy: z.object({ upstream: text, rewritePath: text }).nullish(),
    redirect: z.object({ url: text, code: integer }).nullish(),
    return: z.object({ code: integer }).nullish(),
  })
  .nullish()
const handling = z.object({ action, splits: list(z.object({ weight: integer, action })) })
const condition = z.object({ header: text, cookie: text, argument: text, variable: text, value: text })
const route = handling.extend({
  path: text,
  route: text,
  routeSelector: z.object({ matchLabels: stringMap }).nullish(),
  matches: list(handling.extend({ conditions: list(condition) })),
  'location-snippets': text,
})
const upstream = z.object({
  name: text,
  service: text,
  port: portRef.nullish(),
  type: text,
  tls: z.object({ enable }).nullish(),
})
const tls = z.object({
  secret: text,
  redirect: z.object({ enable, code: integer, basedOn: text }).nullish(),
  'cert-manager': z.object({}).nullish(),
})

const parse = shapeParser(
  z.object({
    metadata,
    spec: z
      .object({
        ingressClassName: text,
        host: text,
        tls: tls.nullish(),
        listener: z.object({}).nullish(),
        'server-snippets': text,
        upstreams: list(upstream),
        routes: list(route),
        subroutes: list(route),
      })
      .nullish(),
    status: z.object({ state: text, externalEndpoints: list(z.object({ ip: text, hostname: text })) }).nullish(),
  }),
)

const MODIFIERS = ['~*', '~', '^~', '='] as const
const SOURCES = ['header', 'cookie', 'argument', 'variable'] as const

function toAction(raw: z.infer<typeof action>, field: string, weight?: number): Action {
  const { pass, proxy, redirect, return: canned } = raw ?? {}
  const status = redirect ? redirect.code || 301 : canned && (canned.code || 200)
  return {
    field: `${field}.action.${proxy ? 'proxy.upstream' : 'pass'}`,
    upstream: proxy ? (proxy.upstream ?? '') : pass || undefined,
    rewritePath: proxy?.rewritePath || undefined,
    weight,
    answer: status ? { status, url: redirect?.url ?? undefined } : undefined,
  }
}

function toCondition(raw: z.infer<typeof condition>): Condition {
  const on = SOURCES.find(source => raw[source]) ?? 'variable'
  return { on, name: raw[on] ?? '', value: raw.value ?? '' }
}

function toBranch(raw: z.infer<typeof handling>, field: string, conditions: readonly Condition[]): Branch {
  const shares = (raw.splits ?? NONE)
    .map((split, index) => toAction(split.action, `${field}.splits[${index}]`, split.weight ?? 0))
    .sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0))
  return { field, conditions, actions: raw.action ? [toAction(raw.action, field)] : shares }
}

function toEntry(raw: z.infer<typeof route>, field: string, namespace: string): Entry {
  const path = raw.path ?? ''
  const modifier = MODIFIERS.find(start => path.startsWith(start)) ?? ''
  const present = { action: raw.action, splits: raw.splits?.length, route: raw.route, routeSelector: raw.routeSelector }
  const matches = mapPresent(raw.matches, (match, index) =>
    toBranch(match, `${field}.matches[${index}]`, mapPresent(match.conditions, toCondition)),
  )
  return {
    field,
    path,
    modifier,
    text: modifier ? path.slice(modifier.length).trimStart() : path,
    handlers: Object.entries(present).flatMap(([name, value]) => (value ? name : [])),
    branches: raw.route || raw.routeSelector ? NONE : [...matches, toBranch(raw, field, NONE)],
    delegate: raw.route ? keyOf(raw.route.includes('/') ? '' : namespace, raw.route) : undefined,
    selector: raw.routeSelector ? Object.fromEntries(toStringMap(raw.routeSelector.matchLabels)) : undefined,
  }
}

function toUpstream(raw: z.infer<typeof upstream>, index: number): ServerUpstream {
  const field = `spec.upstreams[${index}]`
  const [name, namespace] = (raw.service ?? '').split('/').reverse()
  return {
    name: raw.name ?? '',
    field,
    backend:
      name && raw.port ? { type: 'service', name, port: raw.port, field, ...(namespace && { namespace }) } : undefined,
    tls: raw.tls?.enable === true,
    isGrpc: raw.type === 'grpc',
  }
}

function toTls({ secret, redirect, 'cert-manager': issuer }: z.infer<typeof tls>): ServerTls {
  return {
    secret: secret ?? '',
    isOrdered: Boolean(issuer),
    redirect: redirect?.enable
      ? { status: redirect.code ?? 301, byScheme: redirect.basedOn !== 'x-forwarded-proto' }
      : undefined,
  }
}

export function decodeServer(kind: Server['kind'], raw: unknown, namespace: string): Server {
  const { metadata: rawMetadata, spec, status } = parse(raw)
  const meta = toMetadata(rawMetadata, namespace)
  const listName = kind === 'VirtualServer' ? 'routes' : 'subroutes'
  const routes = spec?.[listName] ?? []
  return {
    kind,
    apiGroup: GROUP,
    ...meta,
    isMarkedInvalid: status?.state === 'Invalid',
    addresses: mapPresent(status?.externalEndpoints, ({ ip, hostname }) => ({
      ip: ip || undefined,
      hostname: hostname || undefined,
    })),
    spec: {
      className: spec?.ingressClassName ?? '',
      host: spec?.host ?? '',
      tls: spec?.tls ? toTls(spec.tls) : undefined,
      hasOwnListeners: Boolean(spec?.listener),
      hasSnippets: Boolean(spec?.['server-snippets']) || routes.some(entry => entry['location-snippets']),
      upstreams: mapPresent(spec?.upstreams, toUpstream),
      entries: mapPresent(routes, (entry, index) => toEntry(entry, `spec.${listName}[${index}]`, meta.namespace)),
    },
  }
}
