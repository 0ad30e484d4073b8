import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit, Protection } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { ingressesByHost } from '../../rules/protocols/neighbours.js'
import { isGoTrue, splitList } from '../../toolkit/annotations/values.js'
import { haproxyLimits, haproxySeconds, limitOf } from '../../toolkit/hops/limits.js'
import { servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { compareAge } from '../../toolkit/routing/path-table.js'
import {
  isAddressOrRange,
  otherSettings,
  secretAs,
  settingsUnder,
  type Effective,
} from '../../toolkit/shared/haproxy.js'
import { distinct } from '../../util/collections.js'
import { haproxyAnnotations, PREFIX, settingsOf, STOCK_PREFIXES } from './annotations.js'
import { proxy, reader } from './proxy.js'

const MODELLED =
  /^(auth-(secret|realm|type|url|tls-(secret|verify-client))|(allow|deny|white)list-source-range|waf(-mode)?|proxy-body-size|timeout-(connect|server)|ssl-(redirect|passthrough)|app-root|redirect-to(-code)?|path-type|http-header-match.*|backend-protocol|secure-backends|server-alias|cert-signer|.*slots.*|backend-server-naming|dynamic-scaling|var-namespace)$/
const LISTS = ['allowlist-source-range', 'whitelist-source-range', 'denylist-source-range'] as const
const SNIPPETS = [
  'config-global',
  'config-defaults',
  'config-frontend',
  'config-frontend-early',
  'config-frontend-late',
]

function bytes(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+)([kmg]?)$/i.exec(text) ?? []
  return amount ? Number(amount) * 1024 ** ' kmg'.indexOf(unit.toLowerCase() || ' ') : Infinity
}

function protectionsOf(bound: BoundIngress, read: (name: string) => Effective, isTls: boolean): Protection[] {
  const found: Protection[] = []
  const [allowed, older, denied] = LISTS
  for (const [type, name] of [
    ['allow-list', read(allowed).text ? allowed : older],
    ['deny-list', denied],
  ] as const) {
    const ranges = splitList(read(name).text ?? '').filter(isAddressOrRange)
    if (ranges.length > 0) found.push({ ...read(name), type, ranges })
  }
  if (isGoTrue(read('ssl-passthrough').text)) return found
  const add = (type: Protection['type'], name: string, against?: string): void => {
    if (read(name).text) found.push({ ...read(name), type, against })
  }
  add('basic-auth', 'auth-secret', secretAs(read('auth-secret').text, bound))
  add('external-auth', read('auth-url').text ? 'auth-url' : 'oauth', read('auth-url').text)
  if (read('waf').text === 'modsecurity' && read('waf-mode').text !== 'detect') add('waf', 'waf')
  if (Number(read('limit-rps').text) > 0) add('rate-limit', 'limit-rps')
  if (isTls && !/^(off|optional)/.test(read('auth-tls-verify-client').text ?? ''))
    add('client-certificate', 'auth-tls-secret', secretAs(read('auth-tls-secret').text, bound))
  return found
}

export function controls(bound: BoundIngress, route: Route, { request }: Arrival, cluster: ClusterView): Controls {
  const [service] = servicesOfRoute(bound, route, cluster)
  const others = cluster.lookup(ingressesByHost, route.host).filter(({ className }) => className === bound.className)
  const onHost = [bound, ...others].sort((a, b) => compareAge(a.ingress, b.ingress))
  const withService = reader(bound, cluster, service)
  // The oldest Ingress that names a setting of the host decides it for all.
  const read = (name: string): Effective => {
    const row = haproxyAnnotations.row(name)
    if (row?.on === 'both') return withService(name)
    const deciding = row?.scope === 'host' ? onHost.find(other => settingsOf(other).has(name)) : undefined
    return reader(deciding ?? bound, cluster)(name)
  }
  const isRewritten = proxy.rewrite?.(bound, route, cluster)?.apply(request.path) !== undefined
  const isOpen = (name: string): boolean => {
    if (name === 'rewrite-target') return !isRewritten
    // An item that starts with `!` is an exception from its list.
    return name.endsWith('-source-range') ? Boolean(read(name).text?.includes('!')) : !MODELLED.test(name)
  }
  const written = [
    ...settingsOf(bound).keys(),
    ...(service ? settingsUnder(service, STOCK_PREFIXES, bound.flags).keys() : []),
  ]
  const names = distinct([
    ...haproxyAnnotations.names,
    ...written.filter(name => haproxyAnnotations.row(name)),
    ...SNIPPETS,
  ])
  const timeout = (name: string, stock: number): Limit | undefined => limitOf(read(name), haproxySeconds, stock)
  return {
    protections: protectionsOf(bound, read, request.scheme === 'https'),
    limits: haproxyLimits(
      timeout('timeout-connect', 5),
      timeout('timeout-server', 50),
      limitOf(read('proxy-body-size'), bytes, Infinity),
    ),
    unmodelled: otherSettings(
      PREFIX,
      names.filter(isOpen),
      name => read(name).text,
      /^(config-|redirect-|rewrite-|server-alias|tcp-service-port)/,
    ),
  }
}
