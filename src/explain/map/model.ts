/** All that the page of `map` knows. It is plain JSON, and a number stands for a position in one of the lists. */

export type Severity = 'deny' | 'warn' | 'info'

/** The columns of the drawing. */
export const HOPS = ['balancer', 'host', 'route', 'service', 'workload'] as const
export type Hop = (typeof HOPS)[number]

/** Who can reach a route, the widest first. `unserved`: no load balancer takes it. */
export const REACHES = ['public', 'probably-public', 'unknown', 'probably-internal', 'internal', 'unserved'] as const
export type Reach = (typeof REACHES)[number]

export interface MapObject {
  readonly kind: string
  readonly namespace: string
  readonly name: string
}

export interface MapBalancer {
  readonly name: string
  readonly controller: string
  /** Its classes, Services, listeners and addresses, in words. */
  readonly facts: readonly string[]
  /** Set where a fault keeps every change to it from taking effect. */
  readonly frozen: 'surely' | 'probably' | undefined
  /** Those of its Gateways and of the Services in front of it. */
  readonly findings: readonly number[]
}

/** A port of a Service, and what is behind it. */
export interface MapTarget {
  readonly service: string
  readonly port: number | string
  /** The Service exists, and has that port. */
  readonly isReached: boolean
  readonly externalName: string | undefined
  readonly workloads: readonly {
    readonly kind: string
    readonly key: string
    readonly port: number | undefined
    readonly availablePods: number | undefined
  }[]
  /** Why it leads to no workload, as a clause. */
  readonly problem: string | undefined
}

export interface MapFinding {
  /** It stays the same from one map to the next. */
  readonly id: string
  readonly rule: string
  readonly severity: Severity
  /** What it does to the cluster, in a few words. May be empty. */
  readonly impact: string
  /** Requests are lost or fail, or a protection is off. */
  readonly breaks: boolean
  readonly isConflict: boolean
  readonly object: number
  readonly other: number | undefined
  readonly field: string
  readonly message: string
  readonly fix: string
}

/** A finding, where it lies on a route. */
export interface Mark {
  readonly finding: number
  readonly hop: Hop
  /** The one of the route's targets that it is about. Absent: all. */
  readonly target?: number | undefined
  /** In a conflict whose outcome is certain. */
  readonly side?: 'holder' | 'loser' | undefined
}

/** A path as its controller reads it. A `regex` is for the whole path. */
export interface Matcher {
  readonly type: 'exact' | 'segments' | 'characters' | 'glob' | 'regex' | 'regex-start' | 'regex-search'
  readonly value: string
  readonly ignoresCase?: boolean | undefined
}

export interface MapRoute {
  /** It stays the same from one map to the next. */
  readonly id: string
  readonly balancer: number
  readonly object: number
  readonly field: string
  /** `ports`: whole ports, whatever is spoken there. `nothing`: the row only shows a Gateway that has no route. */
  readonly takes: 'requests' | 'ports' | 'nothing'
  /** Empty for every host. Absent where its hosts cannot be told, or it goes by none. */
  readonly host: string | undefined
  readonly aliases?: readonly string[] | undefined
  /** Its wildcard stands for one label, not for several. */
  readonly isOneLabel?: true | undefined
  /** The namespace of another object that answers for the host. */
  readonly delegatedBy?: string | undefined
  /** The path as written, or the ports. */
  readonly label: string
  /** Empty: it takes every path, after all other routes. */
  readonly matchers: readonly Matcher[]
  readonly condition?: string | undefined
  readonly reach: Reach

  readonly protections: readonly string[]
  /** Whether the proxy lets only some clients through. Absent where that cannot be told. */
  readonly isGuarded: boolean | undefined
  readonly targets: readonly number[]
  /** In per cent, for each target. */
  readonly shares?: readonly number[] | undefined
  /** What happens in place of a Service. */
  readonly answer?: string | undefined
  readonly steps: readonly number[]
  readonly marks: readonly Mark[]
}

/** A sentence of `explain` about a route. */
export interface MapStep {
  readonly hop: string
  readonly says: string
  readonly verified: boolean
}

export interface RouteMap {
  readonly balancers: readonly MapBalancer[]
  readonly objects: readonly MapObject[]
  /** By load balancer, host and path. */
  readonly routes: readonly MapRoute[]
  readonly targets: readonly MapTarget[]
  readonly steps: readonly MapStep[]
  /** The worst first. */
  readonly findings: readonly MapFinding[]
}

export interface MapDocument extends RouteMap {
  readonly source: string
  readonly madeAt: string
  readonly version: string
  /** What the map leaves out or assumes, in sentences. */
  readonly notes: readonly string[]
}
