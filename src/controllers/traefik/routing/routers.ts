import type { BoundIngress } from '../../../model/controller.js'
import type { Ingress, IngressPath, ServiceBackend } from '../../../model/records.js'
import { valueOf } from '../../../toolkit/annotations/values.js'
import { re2Problem } from '../../../toolkit/regex/re2.js'
import { describeBackend } from '../../../toolkit/routing/bound.js'
import { concat } from '../../../util/collections.js'
import { perReview } from '../../../util/memo.js'
import { decodeAnnotations, itemsOf } from '../annotations/decode.js'
import { unresolvableMiddlewares } from '../annotations/middlewares.js'
import { priority } from '../annotations/table.js'

export const MATCHERS = ['Path', 'PathPrefix', 'PathRegexp'] as const

/** What the annotations of an Ingress give to each of its routers. */
export interface RouterConfig {
  /** Empty for the default ones. */
  readonly entryPoints: readonly string[]
  readonly tls: boolean
  /** Absent: the length of the rule. */
  readonly priority: bigint | undefined
  /** Absent: as the installation has it. */
  readonly v2Syntax: boolean | undefined
  readonly pathMatcher: string
}

/** Where a router of any provider takes requests. */
export type Listening = Pick<RouterConfig, 'entryPoints' | 'tls'>

/** What Traefik makes of one path, or of a default backend. */
export interface Router {
  readonly config: RouterConfig
  readonly host: string
  readonly path: string
  readonly matcher: (typeof MATCHERS)[number]
  readonly backend: ServiceBackend
  readonly field: string
  readonly isDefault: boolean
}

export const configOf = perReview((ingress: Ingress): RouterConfig => {
  const { settings } = decodeAnnotations(ingress)
  const syntax = settings.get('router.rulesyntax')?.text
  const rank = valueOf(priority, settings.get('router.priority')?.text)
  return {
    entryPoints: itemsOf(settings.get('router.entrypoints')),
    tls: [...settings.keys()].some(name => name.startsWith('router.tls')),
    priority: rank === 0n ? undefined : rank,
    v2Syntax: syntax ? syntax === 'v2' : undefined,
    pathMatcher: settings.get('router.pathmatcher')?.text || 'PathPrefix',
  }
})

/** Nothing, where `router.pathmatcher` applies and names no matcher. */
export function matcherOf({ path, pathType }: IngressPath, config: RouterConfig): Router['matcher'] | undefined {
  if (!path || pathType === 'Prefix') return 'PathPrefix'
  return pathType === 'Exact' ? 'Path' : MATCHERS.find(known => known === config.pathMatcher)
}

function pathRouter(entry: IngressPath, config: RouterConfig): Router[] {
  const { host, path, backend, field } = entry
  const matcher = matcherOf(entry, config)
  if (!matcher || backend.type !== 'service' || !(host || path)) return []
  if (matcher === 'PathRegexp' && (config.v2Syntax || re2Problem(path))) return []
  return [{ config, host, path, matcher, backend, field, isDefault: false }]
}

/** Leaves out what Traefik discards whatever its settings and the Services are. */
export const routersOf = perReview((ingress: Ingress): readonly Router[] => {
  if (decodeAnnotations(ingress).fatal.length > 0) return []
  if (unresolvableMiddlewares(ingress).length > 0) return []
  const config = configOf(ingress)
  const { rules, defaultBackend: backend } = ingress.spec
  if (rules.length > 0 || backend?.type !== 'service') return concat(ingress.paths, entry => pathRouter(entry, config))
  return [
    { config, host: '', path: '/', matcher: 'PathPrefix', backend, field: 'spec.defaultBackend', isDefault: true },
  ]
})

/** A router with its Ingress. */
export interface Placed {
  readonly bound: BoundIngress
  readonly router: Router
}

/** `namespace/service:port`. */
export function destinationOf({ bound, router }: Placed): string {
  return `${bound.ingress.namespace}/${describeBackend(router.backend)}`
}

/** Traefik keeps the backends of all namespaces in one table, under this name. */
export function serviceNameOf(placed: Placed): string {
  return destinationOf(placed).replace(/[/:-]+/g, '-')
}
