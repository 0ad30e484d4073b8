import type { Controls, Limit, Protection, ProtectionType, Unmodelled } from '../../model/controls.js'
import { Index } from '../../model/indexes.js'
import { CLASS_ANNOTATION, type Service, type Settings } from '../../model/records.js'
import type { Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinctBy, mapDefined } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { compareText } from '../../util/text.js'
import { splitList } from '../annotations/values.js'
import { contentOf, stockLimit } from '../hops/controls.js'
import { given, limitOf, NO_LIMIT } from '../hops/limits.js'
import { textAt, textsAt, valueAt, without } from '../hops/spec-values.js'

/** Kong's plugins do the same for an Ingress and for a route of Gateway API. Only the commands see any. */

export type Plugin = Settings

export interface NamedPlugin {
  readonly name: string
  /** Undefined where it is not visible. */
  readonly plugin: Plugin | undefined
}

export interface Plugins {
  readonly found: readonly Plugin[]
  readonly unseen: readonly string[]
}

const PLUGINS = 'konghq.com/plugins'
const field = annotationField(PLUGINS)

export const globalPlugins = new Index<Plugin>('global Kong plugins by class', {
  settings: object =>
    object.labels.get('global') === 'true' && object.kind === 'KongClusterPlugin'
      ? [[object.annotations.get(CLASS_ANNOTATION) ?? '', object]]
      : [],
})

function typeOf({ content }: Plugin): string {
  return textAt(content, 'plugin')
}

const BUNDLED =
  /^(\w+-auth|jwt|oauth2|acl|ip-restriction|bot-detection|rate-limiting(-advanced)?|request-size-limiting|openid-connect|saml|opa|oauth2-introspection|\w+-auth-\w+|cors|correlation-id|prometheus|zipkin|opentelemetry|statsd|datadog|proxy-cache|response-transformer|\w+-log)$/

/** Whether it is known to leave the path alone. */
export function keepsUrl(plugin: Plugin): boolean {
  const { config, configFrom } = plugin.content
  return (
    BUNDLED.test(typeOf(plugin)) ||
    (typeOf(plugin) === 'request-transformer' && !configFrom && !valueAt(config, 'replace.uri'))
  )
}

export function pluginNames(object: Resource | undefined): string[] {
  return splitList(object?.annotations.get(PLUGINS) ?? '')
}

/** Of each type one runs: the first that is named, else the global one of these classes. */
export function runningPlugins(
  named: readonly NamedPlugin[],
  classNames: readonly string[],
  cluster: ClusterView,
  scheme?: string,
): Plugins {
  const global = concat(classNames, key => cluster.lookup(globalPlugins, key))
  const running = [...mapDefined(named, ({ plugin }) => plugin), ...global].filter(({ content }) => {
    const protocols = textsAt(content, 'protocols')
    return content.disabled !== true && (!scheme || protocols.length === 0 || protocols.includes(scheme))
  })
  const found = distinctBy(running, typeOf).sort((a, b) => compareText(typeOf(a), typeOf(b)))
  return { found, unseen: mapDefined(named, ({ name, plugin }) => (plugin ? undefined : name)) }
}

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

/** The timeouts are annotations of the Service. A limit that cannot be told is there, as undefined. */
export function pluginControls({ found, unseen }: Plugins, service: Service | undefined, routeField: string): Controls {
  const sizing = found.find(plugin => typeOf(plugin) === 'request-size-limiting')
  const size = Number(textAt(sizing?.content, 'config.allowed_payload_size') || 128)
  const bytes = size * (BYTES[textAt(sizing?.content, 'config.size_unit') || 'megabytes'] ?? 1)
  const timeout = (name: string): Limit | undefined =>
    service &&
    limitOf(given(name, service.annotations.get(`konghq.com/${name}`), routeField), text => Number(text) / 1000, 60)
  return {
    protections: concat(found, protectionsOf),
    limits: {
      'body-size': sizing
        ? sizing.content.configFrom
          ? undefined
          : { value: bytes, because: `${sizing.kind} ${sizing.key} limits it`, field }
        : stockLimit(Infinity, 'no plugin limits the body'),
      'connect-timeout': timeout('connect-timeout'),
      'read-timeout': timeout('read-timeout'),
      'send-timeout': timeout('write-timeout'),
      'request-timeout': NO_LIMIT,
    },
    unmodelled: [
      ...concat(found, restOf),
      ...unseen.map(name => ({ what: `the plugin ${name}, which is not visible`, content: name, mayDecide: true })),
    ],
  }
}
