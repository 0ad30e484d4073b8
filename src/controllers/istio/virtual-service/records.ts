import type { Resource, Reviewed, StringMap } from '../../../model/resource.js'

export const GROUP = 'networking.istio.io'
/** In place of a Gateway: the sidecars. */
export const MESH = 'mesh'

export interface TextMatch {
  readonly type: 'exact' | 'characters' | 'regex'
  readonly value: string
}

export interface Condition {
  readonly on: 'authority' | 'scheme' | 'method' | 'header' | 'absent header' | 'query parameter' | 'source'
  readonly name: string
  /** Absent: any value. */
  readonly test: TextMatch | undefined
}

export interface Destination {
  /** Of `destination` itself. */
  readonly field: string
  /** A short name is completed. */
  readonly host: string
  readonly port: number | undefined
  readonly subset: string | undefined
  readonly weight: number
}

/** An item of `http`, `tls` or `tcp`. */
export interface Entry {
  readonly field: string
  readonly protocol: 'http' | 'tls' | 'tcp'
  /** The one with the largest share first. */
  readonly destinations: readonly Destination[]
  readonly delegate: { readonly namespace: string; readonly name: string } | undefined
  readonly rewrite: { readonly uri: string | undefined; readonly isRegex: boolean } | undefined
  /** The proxy answers by itself. */
  readonly status: number | undefined
  readonly redirect: Partial<Record<'uri' | 'authority' | 'scheme', string | null>> | undefined
}

/** An entry without `match` has one that takes everything. */
export interface Match {
  readonly field: string
  readonly entry: Entry
  readonly path: TextMatch
  readonly ignoresCase: boolean
  /** Sorted. */
  readonly conditions: readonly Condition[]
  readonly port: number | undefined
  /** Empty: all of the object's. */
  readonly gateways: readonly string[]
}

interface IstioObject extends Reviewed {
  /** An operator writes it, as Knative and Flagger do. */
  readonly isDerived: boolean
}

export interface VirtualService extends IstioObject {
  readonly kind: 'VirtualService'
  readonly spec: {
    /** In lower case, and a short name is completed. A delegate has none. */
    readonly hosts: readonly string[]
    /** `namespace/name`, or `mesh`. */
    readonly gateways: readonly string[]
    /** Absent: every namespace. */
    readonly exportTo: readonly string[] | undefined
    readonly matches: readonly Match[]
  }
}

export interface ServerHost {
  readonly field: string
  readonly host: string
  /** Whose VirtualServices may use it. `*` for all. */
  readonly namespace: string
}

export interface Server {
  readonly field: string
  readonly port: number
  readonly bind: string
  /** `tls` is routed by the server name or not at all, and never as HTTP. */
  readonly protocol: 'http' | 'https' | 'tls' | 'tcp'
  readonly redirects: boolean
  readonly secret: string | undefined
  readonly hosts: readonly ServerHost[]
}

export interface IstioGateway extends IstioObject {
  readonly kind: 'Gateway'
  readonly spec: { readonly selector: StringMap; readonly servers: readonly Server[] }
}

export interface DestinationRule extends Resource {
  readonly kind: 'DestinationRule'
  readonly host: string
  readonly subsets: readonly string[]
}

declare module '../../../model/kind.js' {
  interface Subjects {
    istioVirtualService: VirtualService
    istioGateway: IstioGateway
  }
  interface Indexables {
    destinationRule: DestinationRule
  }
}
