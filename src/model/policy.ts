import type { StringMap } from './resource.js'
import type { Rule } from './rule.js'

/** `warn`: denials become warnings. `audit`: admission is silent. */
export type Mode = 'enforce' | 'warn' | 'audit'
export type Level = 'deny' | 'warn' | 'off'

/** Some namespaces. Every part that is given must hold; with none, it is all of them. */
export interface NamespaceScope {
  readonly namespaces?: readonly string[] | undefined
  readonly exceptNamespaces?: readonly string[] | undefined
  readonly namespaceLabels?: StringMap | undefined
}

export interface Override extends NamespaceScope {
  /** Of objects, as globs. */
  readonly names?: readonly string[] | undefined
  readonly users?: readonly string[] | undefined
  readonly groups?: readonly string[] | undefined
  readonly mode?: Mode | undefined
  readonly rules: ReadonlyMap<string, Level>
  /** Its place in the file, and its reason. */
  readonly label: string
  /** Milliseconds since the epoch. */
  readonly expires?: number | undefined
}

/** The namespaces that may use the hosts, or the groups of Ingresses, that a pattern stands for. */
export interface Grant extends NamespaceScope {
  /** It may hold `OWN_NAMESPACE`, once. */
  readonly match: string
  /** The subtrees that it reserves, without a final slash. Absent or empty text: the whole host. */
  readonly paths?: readonly string[] | undefined
}

/** In a grant's `match`: each namespace gets the names that have its own name in this place. */
export const OWN_NAMESPACE = '{namespace}'

/** Each is off while absent. */
export interface Limits {
  readonly allowedClasses?: readonly string[] | undefined
  /** `namespace/name`, as globs. */
  readonly allowedGateways?: readonly string[] | undefined
  readonly allowedGatewayClasses?: readonly string[] | undefined
  readonly allowInternetFacing?: boolean | undefined
  readonly allowLoadBalancer?: boolean | undefined
  readonly allowNodePort?: boolean | undefined
  readonly allowExternalIPs?: boolean | undefined
  readonly allowHostless?: boolean | undefined
  readonly allowWildcardHosts?: boolean | undefined
  readonly requireTls?: boolean | undefined
  readonly requiredAnnotations?: readonly RequiredAnnotation[] | undefined
  readonly forbiddenAnnotations?: readonly string[] | undefined
}

export interface RequiredAnnotation {
  readonly key: string
  /** A glob. Absent: any value that is not empty. */
  readonly value?: string | undefined
  /** A kind id. */
  readonly kind: string
  /** Only for Ingresses of these classes. */
  readonly classes?: readonly string[] | undefined
}

export interface ClassDeclaration {
  readonly controller?: string | undefined
  readonly internetFacing?: boolean | undefined
}

export interface Policy {
  readonly mode: Mode
  readonly rules: ReadonlyMap<string, Level>
  readonly overrides: readonly Override[]
  readonly hosts: readonly Grant[]
  readonly groups: readonly Grant[]
  readonly guardrails: readonly (NamespaceScope & Limits)[]
  readonly classes: ReadonlyMap<string, ClassDeclaration>
  readonly gatewayClasses: ReadonlyMap<string, Pick<ClassDeclaration, 'internetFacing'>>
  /** By the key of a plugin's `settings`. */
  readonly controllerDefaults: ReadonlyMap<string, object>
  /** Rules that the ignore annotation may, or may not, waive, against their nature. */
  readonly waivable: ReadonlyMap<string, boolean>
  readonly customRules: readonly Rule[]
  /** What loads, but cannot do what its author meant. Each is `file:line: cause`. */
  readonly warnings: readonly string[]
}

export const DEFAULT_POLICY: Policy = {
  mode: 'enforce',
  rules: new Map(),
  overrides: [],
  hosts: [],
  groups: [],
  guardrails: [],
  classes: new Map(),
  gatewayClasses: new Map(),
  controllerDefaults: new Map(),
  waivable: new Map(),
  customRules: [],
  warnings: [],
}
