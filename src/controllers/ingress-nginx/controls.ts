import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit, Protection, Unmodelled } from '../../model/controls.js'
import type { StringMap } from '../../model/resource.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { goBool, splitList, valueOf } from '../../toolkit/annotations/values.js'
import { contentOf, stockLimit } from '../../toolkit/hops/controls.js'
import {
  annotationsIn,
  configIn,
  limitFrom,
  protection,
  rangeList,
  unseen,
  type Lookup,
} from '../../toolkit/hops/settings.js'
import {
  allowList,
  basicAuth,
  bodySize,
  clientCertificate,
  rateLimit,
  wholeSeconds,
} from '../../toolkit/shared/nginx-controls.js'
import { concat } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { nginxAnnotations } from './annotations/table.js'
import { badAnnotations } from './annotations/values.js'
import { passesTlsThrough } from './exposure.js'
import { configServing } from './installation/workload.js'
import { entriesOf } from './locations.js'
import { keyIn, peersAmong } from './peers.js'
import { primaryOf } from './rules/canary/attachment.js'
import { hostMembers, hostsOf } from './rules/hosts/names.js'
import { byAge, isCanary, ownAnnotations, prefixOf, setting } from './settings.js'

// Of the keys of the ConfigMap too, which share their names with the annotations.
const MODELLED =
  /^(?:canary.*|use-regex|rewrite-target|app-root|(?:force-)?ssl-redirect|preserve-trailing-slash|(?:permanent|temporal)-redirect(?:-code)?|from-to-www-redirect|http-redirect-code|no-(?:auth|tls-redirect)-locations|server-alias|ssl-passthrough|backend-protocol|upstream-vhost|(?:allow|white|deny)list-source-range|block-cidrs|(?:global-)?auth-url|auth-(?:type|secret|secret-type|realm)|enable-(?:global-auth|modsecurity)|satisfy|proxy-(?:body-size|(?:connect|read|send)-timeout))$/
const WITHOUT_EFFECT =
  /\blog\b|syslog|opentelemetry|^ot(?:el|lp)-|worker|-hash-(?:max|bucket)-size$|^allow-(?:snippet|cross)|^annotation|^strict-validate|^nginx-status|^lua-shared|^(?:modsecurity-transaction-id|stream-snippet|reuse-port|enable-serial-reloads)$/
const MAY_DECIDE =
  /snippet$|^(?:global-)?auth-(?:signin|method|proxy-set|tls-(?:match|verify-client))|^block-|owasp|^(?:custom-http-errors|default-backend|use-port-in-redirects)$/
const NAMES_CONFIG_MAP = /^(?:(?:custom|add|(?:auth-)?proxy-set)-headers|fastcgi-params-configmap)$/
/** Each group comes from the oldest Ingress of the host that has its first annotation. */
const HOST_WIDE = [
  ['auth-tls-secret', /^auth-tls-/],
  ['server-snippet', /^server-snippet$/],
  ['ssl-ciphers', /^ssl-ciphers$/],
  ['ssl-prefer-server-ciphers', /^ssl-prefer-server-ciphers$/],
] as const

function unmodelled(name: string, what: string, text: string, namespace: string, cluster: ClusterView): Unmodelled[] {
  if (!text || MODELLED.test(name) || WITHOUT_EFFECT.test(name)) return []
  const [configName = '', space = namespace] = text.split('/').reverse()
  const data = NAMES_CONFIG_MAP.test(name) && cluster.configMap(space, configName)?.data
  const content = data ? contentOf(Object.fromEntries(data)) : text
  return [{ what, content, mayDecide: MAY_DECIDE.test(name), isHostWide: name === 'server-snippet' }]
}

function otherAnnotations(bound: BoundIngress, counts: (name: string) => boolean, cluster: ClusterView): Unmodelled[] {
  return concat(ownAnnotations(bound), ([name, text]) => {
    const row = nginxAnnotations.row(name)
    const needs = name === 'x-forwarded-prefix' ? 'rewrite-target' : row?.needs
    if (!row || !counts(name) || (needs && !setting(bound, needs))) return []
    const what = `the annotation ${prefixOf(bound)}${name}`
    if (badAnnotations(bound).some(bad => bad.name === name && bad.effect !== 'ignored' && bad.unvalidated !== 'works'))
      return [{ what, content: text, mayDecide: true }]
    return unmodelled(name, what, text.trim(), bound.ingress.namespace, cluster)
  })
}

/** What nginx asks in its access phase, where `satisfy` applies. */
function accessChecks(bound: BoundIngress, path: string, own: Lookup, config: Lookup): Protection[] {
  const lists = [
    ...allowList(own, config('whitelist-source-range')),
    ...rangeList('deny-list', own('denylist-source-range') ?? config('denylist-source-range')),
  ]
  // A location's own lists replace those of the http block.
  if (lists.length === 0) lists.push(...rangeList('deny-list', config('block-cidrs')))
  const exempt = splitList(config('no-auth-locations')?.text ?? '/.well-known/acme-challenge')
  if (exempt.some(prefix => path.startsWith(prefix))) return lists
  const isDropped = badAnnotations(bound).some(({ effect }) => effect === 'unauthenticated')
  const takesGlobal = valueOf(goBool, own('enable-global-auth')?.text) ?? true
  const url = (isDropped ? undefined : own('auth-url')) ?? (takesGlobal ? config('global-auth-url') : undefined)
  return [...lists, ...basicAuth(own, bound.ingress.namespace), ...protection('external-auth', url, url?.text)]
}

function limitsOf(own: Lookup, config: Lookup, isConfigSeen: boolean): Controls['limits'] {
  const limit = (name: string, read: typeof bodySize, stock: number): Limit | undefined =>
    limitFrom([own(name), config(name)], read) ?? (isConfigSeen ? stockLimit(stock, `${name} is not set`) : undefined)
  return {
    'body-size': limit('proxy-body-size', bodySize, 1024 ** 2),
    'connect-timeout': limit('proxy-connect-timeout', wholeSeconds, 5),
    'read-timeout': limit('proxy-read-timeout', wholeSeconds, 60),
    'send-timeout': limit('proxy-send-timeout', wholeSeconds, 60),
    'request-timeout': stockLimit(Infinity, 'nginx does not limit the whole request'),
  }
}

function otherConfig(data: StringMap | undefined, own: Lookup, cluster: ClusterView): Unmodelled[] {
  if (!data) return [unseen("the controller's ConfigMap")]
  return concat(data, ([name, text]) =>
    own(name) && !name.endsWith('snippet')
      ? []
      : unmodelled(name, `${name} in the controller's ConfigMap`, text, '', cluster),
  )
}

const HOST_WIDE_KEY = new RegExp(`/(?:ssl-passthrough|${HOST_WIDE.map(([name]) => name).join('|')})$`)

/** Few Ingresses of a crowded host have any, and telling whether one is a peer costs far more. */
const hostWideKeysOf = perRecord(({ annotations }: BoundIngress['ingress']) =>
  [...annotations.keys()].filter(key => HOST_WIDE_KEY.test(key)),
)

export function controls(
  of: BoundIngress,
  route: Route,
  { request }: Arrival,
  cluster: ClusterView,
): Controls | undefined {
  const entry = isCanary(of)
    ? entriesOf(of).find(({ host, path }) => host === route.host && path === (route.path?.value || '/'))
    : undefined
  const bound = isCanary(of) ? entry && primaryOf(entry, cluster)?.bound : of
  if (!bound || bound.flags?.isPrefixUnseen) return undefined
  const host = route.fallback && hostsOf(bound).includes(request.host) ? request.host : route.host
  const others = concat(cluster.distinct(hostMembers, keyIn(bound, host)), variant =>
    variant.all().filter(member => hostWideKeysOf(member.bound.ingress).length > 0),
  )
  const members = [bound, ...peersAmong(others, bound, cluster).map(member => member.bound)]
  const isTls = request.scheme === 'https'
  if (isTls && host && members.some(member => passesTlsThrough(member, cluster)))
    return { protections: [], limits: { 'body-size': stockLimit(Infinity, 'TLS is passed through') }, unmodelled: [] }

  const lookupIn = (member: BoundIngress): Lookup => annotationsIn(member.ingress, prefixOf(member), of.ingress)
  const holderOf = (name: string): BoundIngress | undefined =>
    members.filter(member => setting(member, name)).sort((a, b) => byAge(a.ingress, b.ingress))[0]
  const data = configServing(bound, cluster)
  const [own, config, verifier] = [lookupIn(bound), configIn(data), holderOf('auth-tls-secret')]
  const checks = accessChecks(bound, route.path?.value ?? '/', own, config)
  const ways = new Set(checks.map(({ type, ranges }) => (ranges ? 'address' : type)))
  const isAnyEnough = own('satisfy')?.text === 'any' && ways.size > 1
  const waf = [own('enable-modsecurity'), config('enable-modsecurity')].find(
    found => valueOf(goBool, found?.text) !== undefined,
  )
  const certificate = verifier ? clientCertificate(lookupIn(verifier), verifier.ingress.namespace) : []
  const isWorkedOut = (name: string): boolean =>
    certificate.length > 0 && /^auth-tls-(?:secret|verify-client)$/.test(name)
  return {
    protections: [
      ...(isAnyEnough ? [] : checks),
      ...(isTls ? certificate : []),
      ...rateLimit(own),
      ...protection('waf', valueOf(goBool, waf?.text) ? waf : undefined),
    ],
    limits: limitsOf(own, config, data !== undefined),
    unmodelled: [
      ...otherAnnotations(bound, name => !HOST_WIDE.some(([, group]) => group.test(name)), cluster),
      ...(bound === of
        ? []
        : otherAnnotations(of, name => /^(?:load-balance|upstream-hash-by|affinity-canary)/.test(name), cluster)),
      ...concat(HOST_WIDE, ([first, group]) => {
        const holder = holderOf(first)
        const counts = (name: string): boolean =>
          group.test(name) && !isWorkedOut(name) && (isTls || /snippet|match-cn/.test(name))
        return holder ? otherAnnotations(holder, counts, cluster) : []
      }),
      ...otherConfig(data, own, cluster),
      ...(isAnyEnough
        ? [
            {
              what: 'satisfy: any, under which one check of several is enough',
              content: contentOf(checks.map(({ type, ranges, against }) => [type, ranges?.toSorted(), against])),
              mayDecide: true,
            },
          ]
        : []),
    ],
  }
}
