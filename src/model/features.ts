const PROTECTIONS = [
  'basic-auth',
  'external-auth',
  'token-auth',
  'client-certificate',
  'allow-list',
  'deny-list',
  'waf',
] as const

/** Things that most controllers can do, each under another name. */
export const FEATURES = [
  ...PROTECTIONS,
  'rate-limit',
  'https-redirect',
  'redirect',
  'rewrite',
  'regex',
  'body-size',
  'connect-timeout',
  'read-timeout',
  'send-timeout',
  'buffering',
  'buffer-size',
  'backend-protocol',
  'load-balancing',
  'affinity',
  'cors',
  'canary',
  'snippet',
  'extension',
  'headers',
  'conditions',
  'alias',
  'passthrough',
  'backend-tls',
  'error-pages',
  'retries',
  'mirror',
  'certificate',
  'health-check',
  'load-balancer',
] as const

export type Feature = (typeof FEATURES)[number]

/** Without it, the backend is open to more people than its owner thinks. */
export function isProtection(feature: Feature | undefined): boolean {
  return PROTECTIONS.some(protection => protection === feature)
}

export interface FeatureSupport {
  /** The full annotation keys that ask for it on an Ingress, the main one first. */
  readonly keys: readonly string[]
  /** Completes "Use …", where naming the first key does not say enough. */
  readonly how?: string
  /** It lacks the feature, and `how` names something else that may do. */
  readonly isSubstitute?: true
  /** Globs of further keys that belong to it, such as its options. Only a migration reads them, before any `keys`. */
  readonly also?: readonly string[]
}

export type Features = Readonly<Partial<Record<Feature, FeatureSupport>>>

/** For `also`: the names, which are separated by white space, under a prefix. */
export function alsoUnder(prefix: string, names: string): FeatureSupport & { also: string[] } {
  return {
    keys: [],
    also: names
      .trim()
      .split(/\s+/)
      .map(name => prefix + name),
  }
}
