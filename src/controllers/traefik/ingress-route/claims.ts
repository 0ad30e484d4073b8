import type { BoundIngress } from '../../../model/controller.js'
import { Index } from '../../../model/indexes.js'
import type { Reviewed } from '../../../model/resource.js'
import type { Lock } from '../../../model/rule.js'
import { concat, distinctBy, mapDefined } from '../../../util/collections.js'
import { perRecord } from '../../../util/memo.js'
import { CONTROLLER_ID } from '../names.js'
import { priorityOf, type Dialect } from '../routing/rank.js'
import { routersOf, type Listening } from '../routing/routers.js'
import { conditionsOf, valueOf } from './match/alternatives.js'
import { spell } from './match/parse.js'
import type { IngressRoute } from './records.js'
import { entryRoutersOf, listeningOf, type EntryRouter } from './routers.js'
import { classOf } from './serving.js'

/** Some requests that an IngressRoute or an Ingress asks Traefik for. */
export interface Claim {
  readonly object: Reviewed
  readonly source: { readonly bound: BoundIngress } | { readonly route: IngressRoute; readonly router: EntryRouter }
  readonly field: string
  /** A name, a HostRegexp as written, or empty. */
  readonly host: string
  readonly matcher: string
  readonly path: string
  readonly conditions: readonly string[]
  /** Equal for the same requests. */
  readonly key: string
  readonly listening: Listening
  readonly hasOwnPriority: boolean
  priority(dialect: Dialect): bigint
}

function keyed(claim: Omit<Claim, 'key'>): Claim {
  return Object.assign(claim, { key: [claim.host, claim.matcher, claim.path, ...claim.conditions].join(' ') })
}

export const claimsOfRoute = perRecord((route: IngressRoute): readonly Claim[] =>
  concat(route.spec.hasParents ? [] : entryRoutersOf(route), router => {
    const source = { route, router }
    const claims = router.alternatives.map(alternative =>
      keyed({
        object: route,
        source,
        field: `${router.entry.field}.match`,
        host: alternative.hostPattern ? spell(alternative.hostPattern) : alternative.host,
        matcher: alternative.path?.name ?? 'PathPrefix',
        path: valueOf(alternative.path) || '/',
        conditions: conditionsOf(alternative),
        listening: listeningOf(route),
        hasOwnPriority: router.entry.priority !== undefined,
        priority: () => router.priority,
      }),
    )
    return distinctBy(claims, ({ key }) => key)
  }),
)

/** With `isWanted`, only those on some hosts. */
export function claimsOfIngress(bound: BoundIngress, isWanted: (host: string) => boolean = () => true): Claim[] {
  const source = { bound }
  return mapDefined(bound.controller.id === CONTROLLER_ID ? routersOf(bound.ingress) : [], router => {
    const { host, matcher, path, field, config, isDefault } = router
    if (isDefault || !isWanted(host)) return undefined
    return keyed({
      object: bound.ingress,
      source,
      field,
      host,
      matcher,
      path: path || '/',
      conditions: [],
      listening: config,
      hasOwnPriority: config.priority !== undefined,
      priority: dialect => priorityOf(router, dialect),
    })
  })
}

export const routeClaimsByHost = new Index<Claim>('IngressRoute claims by host', {
  traefikIngressRoute: route => claimsOfRoute(route).map(claim => [claim.host, claim]),
})

function lockOf(claim: Claim, className: string): Lock {
  const { host, key, listening } = claim
  const detail = [className, claim.priority({}), listening.tls, ...listening.entryPoints].join(' ')
  return { name: `traefik routers ${host}`, key, detail }
}

export function routeLocks(route: IngressRoute): Lock[] {
  return claimsOfRoute(route).map(claim => lockOf(claim, classOf(route)))
}

export function ingressLocks(bound: BoundIngress): Lock[] {
  return claimsOfIngress(bound).map(claim => ({ ...lockOf(claim, bound.className), variant: 'Ingress' }))
}
