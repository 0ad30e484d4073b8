import { customKind } from '../../../kinds/define.js'
import type { ServiceBackend } from '../../../model/records.js'
import type { Resource, Reviewed } from '../../../model/resource.js'
import { concat } from '../../../util/collections.js'

export const GROUP = 'k8s.nginx.org'
export const serverNames = customKind(`${GROUP}/v1`, 'VirtualServer', 'virtualservers')
export const delegateNames = customKind(`${GROUP}/v1`, 'VirtualServerRoute', 'virtualserverroutes')

export interface ServerUpstream {
  readonly name: string
  readonly field: string
  readonly backend: ServiceBackend | undefined
  readonly tls: boolean
  readonly isGrpc: boolean
}

export interface Action {
  /** Where it names its upstream, or would. */
  readonly field: string
  readonly upstream: string | undefined
  readonly rewritePath: string | undefined
  /** Of an item of `splits`. */
  readonly weight: number | undefined
  /** Set where nginx answers by itself. */
  readonly answer: { readonly status: number; readonly url: string | undefined } | undefined
}

export interface Condition {
  readonly on: 'header' | 'cookie' | 'argument' | 'variable'
  readonly name: string
  readonly value: string
}

/** An item of `matches`, or what a route does with all other requests. */
export interface Branch {
  readonly field: string
  readonly conditions: readonly Condition[]
  /** Several for `splits`, the largest share first. */
  readonly actions: readonly Action[]
}

/** An item of `routes` or `subroutes`. */
export interface Entry {
  readonly field: string
  readonly path: string
  readonly modifier: '' | '=' | '^~' | '~' | '~*'
  /** The path without its modifier. */
  readonly text: string
  /** Which of `action`, `splits`, `route` and `routeSelector` it has. */
  readonly handlers: readonly string[]
  /** None where it delegates. */
  readonly branches: readonly Branch[]
  /** The `namespace/name` in `route`. */
  readonly delegate: string | undefined
  /** F5 reads only the `matchLabels` of a `routeSelector`. */
  readonly selector: Readonly<Record<string, string>> | undefined
}

export interface ServerTls {
  readonly secret: string
  readonly isOrdered: boolean
  readonly redirect: { readonly status: number; readonly byScheme: boolean } | undefined
}

/** A VirtualServer, or a VirtualServerRoute, which has neither TLS nor listeners. */
export interface Server extends Reviewed {
  readonly kind: 'VirtualServer' | 'VirtualServerRoute'
  /** Its status says that the controller has rejected it. */
  readonly isMarkedInvalid: boolean
  readonly spec: {
    /** Empty: every installation takes it. */
    readonly className: string
    readonly host: string
    readonly tls: ServerTls | undefined
    readonly hasOwnListeners: boolean
    readonly hasSnippets: boolean
    readonly upstreams: readonly ServerUpstream[]
    readonly entries: readonly Entry[]
  }
}

declare module '../../../model/kind.js' {
  interface Subjects {
    virtualServer: Server
    virtualServerRoute: Server
  }
}

export function isServer(object: Resource): object is Server {
  return object.apiGroup === GROUP && (object.kind === serverNames.kind || object.kind === delegateNames.kind)
}

export function isPattern({ modifier }: Pick<Entry, 'modifier'>): boolean {
  return modifier.startsWith('~')
}

/** The path as F5 compares it. */
export function locationOf({ modifier, text }: Entry): string {
  return modifier + text
}

export function branchesOf({ spec }: Server): { entry: Entry; branch: Branch }[] {
  return concat(spec.entries, entry => entry.branches.map(branch => ({ entry, branch })))
}
