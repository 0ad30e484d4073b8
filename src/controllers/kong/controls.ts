import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit, Protection, ProtectionType, Unmodelled } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { contentOf, otherAnnotations, stockLimit } from '../../toolkit/hops/controls.js'
import { given, knownLimits, limitOf, NO_LIMIT } from '../../toolkit/hops/limits.js'
import { servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { textAt, textsAt, valueAt, without } from '../../toolkit/hops/spec-values.js'
import { concat } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { kongAnnotations, PREFIX } from './annotations.js'
import { keepsUrl, pluginsOn, typeOf, type Plugin } from './running-plugins.js'
import { rewrite } from './rewrite.js'

const field = annotationField(`${PREFIX}plugins`)

const PROTECTING: readonly (readonly [RegExp, ProtectionType])[] = [
  [/^(basic-auth|ldap-auth(-advanced)?)$/, 'basic-auth'],
  [/^(key-auth(-enc)?|jwt|hmac-auth|oauth2(-introspection)?|openid-connect|saml)$/, 'token-auth'],
  [/^opa$/, 'external-auth'],
  [/^mtls-auth$/, 'client-certificate'],
  [/^rate-limiting(-advanced)?$/, 'rate-limit'],
]

const BYTES: Readonly<Record<string, number>> = { bytes: 1, kilobytes: 2 ** 10, megabytes: 2 ** 20 }

function protectionsOf(plugin: Plugin): Protection[] {
  const [type, { config, configFrom }] = [typeOf(plugin), plugin.content]
  const reason = { because: `${plugin.kind} ${plugin.key} is ${type}`, field }
  if (type === 'ip-restriction' && !configFrom) {
    const lists = [
      { type: 'allow-list', ranges: textsAt(config, 'allow'), ...reason },
      { type: 'deny-list', ranges: textsAt(config, 'deny'), ...reason },
    ] as const
    return lists.filter(({ ranges }) => ranges.length > 0)
  }
  // An anonymous consumer stands in for whoever fails to log in.
  const found = valueAt(config, 'anonymous') ? undefined : PROTECTING.find(([names]) => names.test(type))
  return found ? [{ type: found[1], ...reason }] : []
}

function restOf(plugin: Plugin): Unmodelled[] {
  const type = typeOf(plugin)
  const config = without(
    plugin.content.config,
    'allowed_payload_size',
    'size_unit',
    ...(type === 'ip-restriction' ? ['allow', 'deny'] : []),
  )
  const rest = without(plugin.content, 'plugin', 'config', 'disabled', 'protocols', 'instance_name')
  const isRead = type === 'request-size-limiting' || protectionsOf(plugin).length > 0
  if (isRead && Object.keys({ ...config, ...rest }).length === 0) return []
  const mayDecide =
    !isRead &&
    !/^(cors|correlation-id|prometheus|zipkin|opentelemetry|statsd|datadog|proxy-cache|response-transformer|\w+-log)$/.test(
      type,
    )
  return [
    {
      what: `the settings of the plugin ${type}`,
      content: contentOf([type, config, rest]),
      mayDecide: mayDecide || !keepsUrl(plugin),
    },
  ]
}

const MATCHED =
  'plugins|tags|protocols?|headers.*|regex-.*|methods|snis|host-aliases|https-redirect-status-code|\\w+-timeout'
const MOVES_PATH = 'strip-path|rewrite|path|path-handling'

export function controls(bound: BoundIngress, route: Route, { request }: Arrival, cluster: ClusterView): Controls {
  const [service] = servicesOfRoute(bound, route, cluster)
  const { found, unseen } = pluginsOn(bound, service, cluster, request.scheme)
  const sizing = found.find(plugin => typeOf(plugin) === 'request-size-limiting')
  const size = Number(textAt(sizing?.content, 'config.allowed_payload_size') || 128)
  const bytes = size * (BYTES[textAt(sizing?.content, 'config.size_unit') || 'megabytes'] ?? 1)
  const timeout = (name: string): Limit | undefined =>
    service &&
    limitOf(given(name, service.annotations.get(PREFIX + name), route.field), text => Number(text) / 1000, 60)
  const modelled = new RegExp(`^(${MATCHED}${rewrite(bound, route, cluster) ? `|${MOVES_PATH}` : ''})$`)
  const annotated = concat(service ? [bound.ingress, service] : [bound.ingress], object => {
    const read = kongAnnotations.read(object).filter(({ row }) => row?.on === 'both' || row?.on === object.kind)
    const annotations = new Map(read.map(({ key, text }) => [key, text]))
    return otherAnnotations({ ...object, annotations }, [PREFIX], { modelled, tuning: /^(?!override$)/ })
  })
  return {
    protections: concat(found, protectionsOf),
    limits: knownLimits({
      'body-size': sizing
        ? sizing.content.configFrom
          ? undefined
          : { value: bytes, because: `${sizing.kind} ${sizing.key} limits it`, field }
        : stockLimit(Infinity, 'no plugin limits the body'),
      'connect-timeout': timeout('connect-timeout'),
      'read-timeout': timeout('read-timeout'),
      'send-timeout': timeout('write-timeout'),
      'request-timeout': NO_LIMIT,
    }),
    unmodelled: [
      ...concat(found, restOf),
      ...unseen.map(name => ({ what: `the plugin ${name}, which is not visible`, content: name, mayDecide: true })),
      ...annotated,
    ],
  }
}
