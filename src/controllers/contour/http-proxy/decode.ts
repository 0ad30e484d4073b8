import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import {
  integer,
  list,
  loadBalancerStatus,
  mapPresent,
  metadataFields,
  shapeParser,
  text,
  toAddresses,
  toMetadata,
} from '../../../kinds/schema.js'
import type { ResourceKind } from '../../../model/kind.js'
import { keyOf } from '../../../model/resource.js'
import { concat, mapDefined } from '../../../util/collections.js'
import {
  PATH_TYPES,
  VALUE_TESTS,
  type Block,
  type HttpProxy,
  type Include,
  type ProxyRoute,
  type ValueCondition,
} from './records.js'

const flag = z.boolean().nullish()
const valueCondition = z
  .object({
    name: text,
    present: flag,
    notpresent: flag,
    contains: text,
    notcontains: text,
    exact: text,
    notexact: text,
    prefix: text,
    suffix: text,
    regex: text,
    ignoreCase: flag,
    treatMissingAsEmpty: flag,
  })
  .nullish()
const conditions = list(
  z.object({ prefix: text, exact: text, regex: text, header: valueCondition, queryParameter: valueCondition }),
)
const services = list(z.object({ name: z.string(), port: z.int(), weight: integer, mirror: flag, protocol: text }))
const answer = z.object({ statusCode: integer }).nullish()
const include = z.object({ name: z.string(), namespace: text, conditions })
const route = z.object({
  conditions,
  services,
  requestRedirectPolicy: answer,
  directResponsePolicy: answer,
  permitInsecure: flag,
  pathRewritePolicy: z.object({ replacePrefix: list(z.object({ prefix: text, replacement: text })) }).nullish(),
})

const parse = shapeParser(
  z.object({
    metadata: z.object({ ...metadataFields, ownerReferences: list(z.object({ apiVersion: text })) }),
    spec: z
      .object({
        ingressClassName: text,
        virtualhost: z
          .object({ fqdn: text, tls: z.object({ secretName: text, passthrough: flag }).nullish() })
          .nullish(),
        includes: list(include),
        routes: list(route),
        // `includes` is the older spelling, and no list either.
        tcpproxy: z.object({ services, include: include.nullish(), includes: include.nullish() }).nullish(),
      })
      .nullish(),
    status: loadBalancerStatus,
  }),
)

function toValueCondition(on: ValueCondition['on'], raw: z.infer<typeof valueCondition>): ValueCondition[] {
  const test = VALUE_TESTS.find(name => raw?.[name])
  if (!raw || !test) return []
  const value = raw[test]
  return [
    {
      on,
      name: raw.name ?? '',
      test,
      value: typeof value === 'string' ? value : '',
      ignoresCase: raw.ignoreCase ?? false,
      missingIsEmpty: raw.treatMissingAsEmpty ?? false,
    },
  ]
}

function toBlock(raw: z.infer<typeof conditions>, field: string): Block {
  const items = raw ?? []
  return {
    field,
    isTcp: field.startsWith('spec.tcpproxy'),
    paths: concat(items.entries(), ([index, item]) =>
      mapDefined(PATH_TYPES, type =>
        item[type] ? { type, value: item[type], field: `${field}.conditions[${index}].${type}` } : undefined,
      ),
    ),
    values: concat(items, ({ header, queryParameter }) => [
      ...toValueCondition('header', header),
      ...toValueCondition('query parameter', queryParameter),
    ]),
    endsInExact: Boolean(items.at(-1)?.exact),
  }
}

function toRoute(raw: z.infer<typeof route>, field: string): ProxyRoute {
  const { requestRedirectPolicy, directResponsePolicy } = raw
  const ranked = [...(raw.services ?? []).entries()].sort(
    ([, a], [, b]) => Number(a.mirror ?? false) - Number(b.mirror ?? false) || (b.weight ?? 0) - (a.weight ?? 0),
  )
  const actions = { services: ranked[0], requestRedirectPolicy, directResponsePolicy }
  return {
    ...toBlock(raw.conditions, field),
    backends: ranked.map(([index, { name, port, protocol }]) => ({
      type: 'service',
      name,
      port,
      protocol: protocol ?? undefined,
      field: `${field}.services[${index}]`,
    })),
    status: requestRedirectPolicy
      ? (requestRedirectPolicy.statusCode ?? 302)
      : (directResponsePolicy?.statusCode ?? undefined),
    actions: mapDefined(Object.entries(actions), ([name, value]) => (value ? name : undefined)),
    permitsInsecure: raw.permitInsecure ?? false,
    replacements: mapPresent(raw.pathRewritePolicy?.replacePrefix, ({ prefix, replacement }) => ({
      prefix: prefix ?? '',
      replacement: replacement ?? '',
    })),
  }
}

function toInclude(raw: z.infer<typeof include>, field: string, ownNamespace: string): Include {
  const namespace = raw.namespace || ownNamespace
  return { ...toBlock(raw.conditions, field), namespace, name: raw.name, key: keyOf(namespace, raw.name) }
}

const DERIVING_GROUPS = /^(?:flagger\.app|networking\.internal\.knative\.dev)\//
const names = customKind('projectcontour.io/v1', 'HTTPProxy', 'httpproxies')

/** Enough of the kind to look one up. */
export const storedProxies: ResourceKind<HttpProxy, 'httpProxy'> = {
  ...names,
  hook: 'httpProxy',
  knownInStateBy: 'kind',
  subjectOf: itself,
  decode(raw, namespace) {
    const { metadata, spec, status } = parse(raw)
    const { ingressClassName, virtualhost, includes, routes, tcpproxy } = spec ?? {}
    const own = toMetadata(metadata, namespace)
    const tls = virtualhost?.tls
    const tcpInclude = tcpproxy?.include ?? tcpproxy?.includes
    return {
      kind: 'HTTPProxy',
      apiGroup: names.group,
      ...own,
      isDerived: metadata.ownerReferences?.some(({ apiVersion }) => DERIVING_GROUPS.test(apiVersion ?? '')) ?? false,
      spec: {
        ingressClassName: ingressClassName ?? '',
        virtualHost: virtualhost
          ? {
              fqdn: virtualhost.fqdn?.toLowerCase() ?? '',
              tls: tls
                ? { secretName: tls.secretName?.trim() ?? '', passthrough: tls.passthrough ?? false }
                : undefined,
            }
          : undefined,
        includes: [
          ...mapPresent(includes, (item, index) => toInclude(item, `spec.includes[${index}]`, own.namespace)),
          ...(tcpInclude
            ? [toInclude(tcpInclude, `spec.tcpproxy.include${tcpproxy?.include ? '' : 's'}`, own.namespace)]
            : []),
        ],
        routes: [
          ...mapPresent(routes, (item, index) => toRoute(item, `spec.routes[${index}]`)),
          ...(tcpproxy?.services?.length
            ? [toRoute({ conditions: [], services: tcpproxy.services }, 'spec.tcpproxy')]
            : []),
        ],
      },
      addresses: toAddresses(status),
    }
  },
}
