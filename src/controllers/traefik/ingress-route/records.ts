import type { PortRef } from '../../../model/records.js'
import type { Resource, Reviewed } from '../../../model/resource.js'
import { GROUP, OLD_GROUP } from '../../../toolkit/shared/traefik-middlewares.js'

export { GROUP, OLD_GROUP }

export interface Reference {
  /** With an `@`, it names something of another provider. */
  readonly name: string
  readonly namespace: string | undefined
  readonly field: string
}

/** A Service, or else a TraefikService. */
export interface Target extends Reference {
  readonly isService: boolean
  readonly port: PortRef | undefined
  readonly scheme: string | undefined
  readonly weight: number
}

/** One item of `spec.routes`, of which Traefik makes one router. */
export interface Entry {
  readonly field: string
  readonly match: string
  /** Absent: the length of `match`. */
  readonly priority: number | undefined
  readonly syntax: string | undefined
  readonly middlewares: readonly Reference[]
  readonly services: readonly Target[]
}

export interface IngressRoute extends Reviewed {
  readonly kind: 'IngressRoute'
  readonly spec: {
    readonly className: string | undefined
    readonly entryPoints: readonly string[]
    /** It then gets only the requests that its parents pass on. */
    readonly hasParents: boolean
    readonly tls:
      | { readonly secretName: string | undefined; readonly hasResolver: boolean; readonly domains: readonly string[] }
      | undefined
    readonly routes: readonly Entry[]
  }
}

export interface TraefikService extends Resource {
  /** Those that answer requests. Mirrors and fallbacks are left out. */
  readonly targets: readonly Target[]
}

declare module '../../../model/kind.js' {
  interface Subjects {
    traefikIngressRoute: IngressRoute
  }
  interface Indexables {
    traefikService: TraefikService
  }
}

export function isIngressRoute(object: Resource): object is IngressRoute {
  return object.kind === 'IngressRoute' && (object.apiGroup === GROUP || object.apiGroup === OLD_GROUP)
}
