import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit, Unmodelled } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { ingressesByHost } from '../../rules/protocols/neighbours.js'
import { contentOf, otherAnnotations, stockLimit } from '../../toolkit/hops/controls.js'
import { annotationsIn, limitFrom, protection, unseen, type Lookup } from '../../toolkit/hops/settings.js'
import { servedApart } from '../../toolkit/installation/installations.js'
import {
  allowList,
  basicAuth,
  bodySize,
  clientCertificate,
  rateLimit,
  wholeSeconds,
} from '../../toolkit/shared/nginx-controls.js'
import { entryPointFor, entryPointsOf } from '../../toolkit/shared/traefik-entry-points.js'
import { distinct } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import { isOn, READ_FROM_THE_START, READ_SINCE_3_7, textOf } from './annotations.js'
import { pairingKey, pathsOf, primaries } from './canaries.js'
import { dialectsServing, type Dialect } from './dialects.js'
import { PREFIX, PROVIDER } from './names.js'
import { makesRouters } from './routers.js'

const COVERAGE = {
  modelled:
    /^(?:canary.*|use-regex|rewrite-target|app-root|.*-redirect(?:-code)?|server-(?:alias|snippet)|ssl-passthrough|backend-protocol|upstream-vhost|.*list-source-range|auth-(?:url|type|secret|secret-type|realm|tls-secret|tls-verify-client)|enable-(?:global-auth|access-log)|proxy-(?:body-size|(?:connect|read|send)-timeout))$/,
  tuning: /^(?!.*snippet$|auth-(?:signin|method)|custom-http-errors|default-backend|enable-(?:modsec|owasp))/,
}
const OPEN_OF_PROVIDER = /^(?:customhttperrors|ipallowliststrategy|proxynextupstream|proxybuffer)/
const OPEN_OF_ENTRY_POINT = /^(?:http\.(?:middlewares|tls\.options)|transport\.respondingtimeouts)/

function limitsOf(own: Lookup, option: Lookup, { isEarly, options }: Dialect): Controls['limits'] {
  const noLimit = stockLimit(Infinity, 'Traefik limits a body only where it buffers requests')
  if (isEarly) return { 'body-size': noLimit }
  const limit = (name: string, read: typeof bodySize, stock: number): Limit | undefined =>
    limitFrom([own(name), option(name)], read) ?? (options.names() && stockLimit(stock, `${name} is not set`))
  const asked = own('proxy-request-buffering')
  const buffers = asked ? asked.text === 'on' : options.isOn(`${PROVIDER}.proxyrequestbuffering`)
  return {
    'body-size': buffers ? limit('proxy-body-size', bodySize, 1024 ** 2) : buffers === false ? noLimit : undefined,
    'connect-timeout': limit('proxy-connect-timeout', wholeSeconds, 60),
    'read-timeout': limit('proxy-read-timeout', wholeSeconds, 60),
    'send-timeout': limit('proxy-send-timeout', wholeSeconds, 60),
    'request-timeout': stockLimit(Infinity, 'the provider does not limit the whole request'),
  }
}

function otherOptions({ options }: Dialect, { request }: Arrival): Unmodelled[] {
  const point = `entrypoints.${entryPointFor(request, entryPointsOf(options))?.name}.`
  const under = (prefix: string, open: RegExp): Unmodelled[] =>
    (options.names() ?? [])
      .filter(name => name.startsWith(prefix) && open.test(name.slice(prefix.length)))
      .map(name => ({
        what: `${name.slice(prefix.length)} in Traefik's options`,
        content: contentOf(options.list(name)),
        mayDecide: !/timeout|\.proxy/.test(name),
      }))
  return [...under(`${PROVIDER}.`, OPEN_OF_PROVIDER), ...under(point, OPEN_OF_ENTRY_POINT)]
}

function controlsIn(
  dialect: Dialect,
  of: BoundIngress,
  route: Route,
  arrival: Arrival,
  cluster: ClusterView,
): Controls | undefined {
  const entry = pathsOf(of.ingress).find(({ field }) => field === route.field)
  const bound = isOn(of.ingress, 'canary', dialect)
    ? entry && cluster.lookup(primaries, pairingKey(of.ingress, entry))[0]
    : of
  if (!bound) return undefined
  const { ingress } = bound
  const isTls = arrival.request.scheme === 'https'
  if (isTls && isOn(ingress, 'ssl-passthrough', dialect))
    return { protections: [], limits: { 'body-size': stockLimit(Infinity, 'TLS is passed through') }, unmodelled: [] }

  const isRead = (name: string): boolean =>
    READ_FROM_THE_START.has(name) || (!dialect.isEarly && READ_SINCE_3_7.has(name))
  const written = annotationsIn(ingress, PREFIX, of.ingress)
  const own: Lookup = name => (isRead(name) ? written(name) : undefined)
  const option: Lookup = name => {
    const key = `${PROVIDER}.${name.replaceAll('-', '')}`
    const text = dialect.options.text(key)
    return text ? { text, because: `--${key} is set`, field: 'metadata' } : undefined
  }
  const url =
    own('auth-url') ??
    (own('enable-global-auth')?.text.toLowerCase() === 'false' ? undefined : option('global-auth-url'))
  const others = cluster
    .lookup(ingressesByHost, route.fallback ? arrival.request.host : route.host)
    .filter(other => other.controller === bound.controller && !servedApart(bound, other, cluster))
  const members = distinct([ingress, ...others.map(other => other.ingress)])
    .filter(member => makesRouters(member, dialect))
    .sort((a, b) => a.createdAt - b.createdAt || compareText(b.key, a.key))
  const onHost = (name: string): (string | undefined)[] => members.map(member => textOf(member, name, dialect))
  const snippet = onHost('server-snippet').find(Boolean)
  // Each Ingress makes TLS options of its own, and those of one host conflict.
  const certificate = isTls && members.length === 1 ? clientCertificate(own, ingress.namespace) : []
  const isCertificateOpen = isTls && certificate.length === 0 && onHost('auth-tls-secret').some(Boolean)
  const read = new Map([...ingress.annotations].filter(([key]) => isRead(key.slice(PREFIX.length))))
  return {
    protections: [
      ...allowList(own),
      ...basicAuth(own, ingress.namespace),
      ...protection('external-auth', url, url?.text),
      ...certificate,
      ...rateLimit(own),
    ],
    limits: limitsOf(own, option, dialect),
    unmodelled: [
      ...otherAnnotations({ ...ingress, annotations: read }, [PREFIX], COVERAGE),
      ...(snippet
        ? [{ what: `the annotation ${PREFIX}server-snippet`, content: snippet, mayDecide: true, isHostWide: true }]
        : []),
      ...(isCertificateOpen
        ? [
            {
              what: `the annotation ${PREFIX}auth-tls-secret`,
              content: contentOf(['secret', 'verify-client'].map(name => onHost(`auth-tls-${name}`).sort())),
              mayDecide: true,
            },
          ]
        : []),
      ...otherOptions(dialect, arrival),
    ],
  }
}

export function controls(
  bound: BoundIngress,
  route: Route,
  arrival: Arrival,
  cluster: ClusterView,
): Controls | undefined {
  const [first, ...others] = dialectsServing([bound], cluster).map(dialect =>
    controlsIn(dialect, bound, route, arrival, cluster),
  )
  if (!first || others.every(other => contentOf(other) === contentOf(first))) return first
  const protections = first.protections.filter(own =>
    others.every(other => other?.protections.some(found => contentOf(found) === contentOf(own))),
  )
  const unmodelled = [
    ...first.unmodelled,
    unseen(
      'the release or the options of Traefik',
      contentOf([
        first.protections.map(({ type, ranges, against }) => [type, ranges, against]),
        Object.values(first.limits).map(limit => limit.value),
      ]),
    ),
  ]
  return { protections, limits: {}, unmodelled }
}
