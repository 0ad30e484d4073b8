const PROTECTIONS = ['basic-auth', 'external-auth', 'client-certificate', 'allow-list', 'waf'] as const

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
  'backend-protocol',
  'load-balancing',
  'affinity',
  'cors',
  'canary',
  'snippet',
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
}

export type Features = Readonly<Partial<Record<Feature, FeatureSupport>>>
