import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit } from '../../model/controls.js'
import type { Installation } from '../../model/installation.js'
import type { Ingress } from '../../model/records.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { isGoTrue, splitList } from '../../toolkit/annotations/values.js'
import { otherAnnotations, otherFields, stockLimit } from '../../toolkit/hops/controls.js'
import {
  agreedConfig,
  annotationsIn,
  configIn,
  limitFrom,
  protection,
  secretName,
  unseen,
  type Lookup,
} from '../../toolkit/hops/settings.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { bodySize } from '../../toolkit/shared/nginx-controls.js'
import { concat, sumOf } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { annotationsOf, PLUS_PREFIX, PREFIX, roleOf } from './annotations/table.js'
import { claimantsOf, isRejected } from './hosts.js'
import { configOf } from './installation/config.js'
import { inherited, policyLevel, type Level } from './policies.js'

const [WAF_PREFIX, DOS_PREFIX] = ['appprotect.f5.com/', 'appprotectdos.f5.com/']
const tuning =
  /^(?!.*(?:snippets|template)$|redirect-to-https|listen-ports|custom-http-errors|jwt-|app-protect|.*real-ip)/
const ANNOTATIONS = {
  modelled:
    /^(?:mergeable-ingress-type|path-regex|policies|ssl-redirect|http-redirect-code|app-root|basic-auth-.*|proxy-(?:connect|read|send)-timeout|client-max-body-size|rewrite-target|rewrites|(?:ssl|grpc)-services|.*zone-size|.*\blog\b.*)$/,
  tuning,
  hostWide: /^server-snippets$/,
}
const CONFIG = {
  modelled:
    /^(?:ssl-redirect|proxy-(?:connect|read|send)-timeout|client-max-body-size|external-status-address)$|\blog\b|worker|-hash-|zone-s|otel|opentracing|^stream-/,
  tuning,
  hostWide: /^server-snippets$/,
}
const SECONDS: Readonly<Record<string, number>> = { ms: 0.001, '': 1, s: 1, m: 60, h: 3600, d: 86400, w: 604800 }

function seconds(text: string): number | undefined {
  if (!/^(?:\d+(?:ms|[smhdw]) *)*\d*$/.test(text)) return undefined
  return sumOf([...text.matchAll(/(\d+)([a-z]*)/g)], ([, count, unit = '']) => Number(count) * (SECONDS[unit] ?? 1))
}

/** Adds what the ConfigMap says. `own` is asked by the names of its keys. */
export function withConfig(
  { protections, unmodelled }: Level,
  own: Lookup,
  installations: readonly Installation[],
  cluster: ClusterView,
): Controls {
  const data = agreedConfig(installations.map(found => configOf(found, cluster)))
  const limit = (name: string, read: typeof bodySize, stock: number): Limit | undefined =>
    limitFrom([own(name), configIn(data)(name)], read) ?? (data && stockLimit(stock, `${name} is not set`))
  const place = "the controller's ConfigMap"
  return {
    protections,
    limits: {
      'body-size': limit('client-max-body-size', bodySize, 1024 ** 2),
      'connect-timeout': limit('proxy-connect-timeout', seconds, 60),
      'read-timeout': limit('proxy-read-timeout', seconds, 60),
      'send-timeout': limit('proxy-send-timeout', seconds, 60),
      'request-timeout': stockLimit(Infinity, 'nginx does not limit the whole request'),
    },
    unmodelled: [...unmodelled, ...(data ? otherFields(Object.fromEntries(data), place, CONFIG) : [unseen(place)])],
  }
}

function levelOf(ingress: Ingress, routed: Ingress, cluster: ClusterView): Level {
  const under = (prefix: string): Lookup => annotationsIn(ingress, prefix, routed)
  const [own, plus] = [under(PREFIX), under(PLUS_PREFIX)]
  const references = concat([own, plus], lookup => splitList(lookup('policies')?.text ?? ''))
  const policies = policyLevel(references, ingress.namespace, annotationField(`${PREFIX}policies`), cluster)
  const [passwords, key, waf] = [own('basic-auth-secret'), plus('jwt-key'), under(WAF_PREFIX)('app-protect-enable')]
  const role = roleOf(ingress)
  const idle = annotationsOf(ingress)
    .filter(({ row }) => !row || (role && row.ignoredOn === role))
    .map(found => found.key)
  const annotations = new Map([...ingress.annotations].filter(([name]) => !idle.includes(name)))
  return {
    protections: [
      ...policies.protections,
      ...protection('basic-auth', passwords, passwords && secretName(passwords.text, ingress.namespace)),
      ...protection('token-auth', key, key && secretName(key.text, ingress.namespace)),
      ...protection('rate-limit', isGoTrue(own('limit-req-dry-run')?.text) ? undefined : own('limit-req-rate')),
      ...protection('waf', isGoTrue(waf?.text) ? waf : undefined),
    ],
    unmodelled: [
      ...policies.unmodelled,
      ...otherAnnotations({ ...ingress, annotations }, [PREFIX, PLUS_PREFIX, WAF_PREFIX, DOS_PREFIX], ANNOTATIONS),
    ],
  }
}

export function controls(bound: BoundIngress, { host }: Route, _: Arrival, cluster: ClusterView): Controls {
  const { ingress } = bound
  const claimants = roleOf(ingress) === 'minion' ? claimantsOf(bound, host, cluster) : []
  const master = claimants.find(other => !isRejected(other, cluster))?.ingress
  const own = levelOf(ingress, ingress, cluster)
  const level = master ? inherited(levelOf(master, ingress, cluster), own) : own
  const lookup: Lookup = name => annotationsIn(ingress, PREFIX)(name) ?? annotationsIn(master, PREFIX, ingress)(name)
  return withConfig(level, lookup, installationsServing(bound, cluster), cluster)
}
