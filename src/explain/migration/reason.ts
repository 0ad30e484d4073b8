import { isProtection, type Feature } from '../../model/features.js'
import { concat, distinct, groupBy, mapDefined } from '../../util/collections.js'
import { capitalised } from '../../util/text.js'
import type { Target } from './target.js'

export const STATUSES = ['blocked', 'needs-change', 'ready'] as const
export type Status = (typeof STATUSES)[number]

/** Why an Ingress cannot move as it is. Only `details` differs between Ingresses that have the same `problem`. */
export interface Reason {
  /** A feature, the id of a rule, or another topic. */
  readonly id: string
  readonly status: Exclude<Status, 'ready'>
  /** Without a change, more people may reach the backend, and nothing fails to show it. */
  readonly protection: boolean
  readonly problem: string
  /** The annotations, paths or hosts, or the message of a finding. */
  readonly details: readonly string[]
  /** The target's means for the same. */
  readonly equivalent?: string | undefined
  readonly fix: string
  /** Set where it stands for a finding. */
  readonly rule?: string
}

/** What is lost, and whether a route can do without it. */
const LOSSES: Readonly<Record<Feature, readonly [what: string, isTuning?: true]>> = {
  'basic-auth': ['basic authentication'],
  'external-auth': ['external authentication'],
  'token-auth': ['the check of tokens'],
  'client-certificate': ['the check of client certificates'],
  'allow-list': ['the list of allowed addresses'],
  'deny-list': ['the list of denied addresses'],
  waf: ['the web application firewall'],
  'rate-limit': ['the rate limit'],
  'https-redirect': ['the redirect from HTTP to HTTPS'],
  redirect: ['a redirect'],
  rewrite: ['the rewrite of the path'],
  regex: ['the matching of paths by a pattern'],
  'body-size': ['the setting for the size of a request body', true],
  'connect-timeout': ['the connect timeout', true],
  'read-timeout': ['the read timeout', true],
  'send-timeout': ['the send timeout', true],
  buffering: ['the setting for buffering', true],
  'buffer-size': ['the size of a buffer', true],
  'backend-protocol': ['the protocol towards the backend'],
  'load-balancing': ['the setting for load balancing', true],
  affinity: ['session affinity'],
  cors: ['CORS'],
  canary: ['the canary'],
  snippet: ['a snippet, which may restrict access,'],
  extension: ['a middleware, plugin or policy'],
  headers: ['the setting of headers'],
  conditions: ['a further condition or action of a route'],
  alias: ['a further host name', true],
  passthrough: ['TLS passthrough'],
  'backend-tls': ['the TLS setup towards the backend'],
  'error-pages': ['the custom error page', true],
  retries: ['the setting for retries', true],
  mirror: ['the mirroring of requests'],
  certificate: ['the certificate or TLS setting', true],
  'health-check': ['the health check', true],
  'load-balancer': ['the setup of the load balancer', true],
}

const OTHERWISE: Readonly<Partial<Record<Feature, string>>> = {
  extension: 'Rebuild what it does with the means of the new controller.',
  alias: 'Add a rule for each name.',
  certificate: 'Name a TLS Secret in spec.tls.',
  'health-check': 'Give the pods a readiness probe.',
  'load-balancer': "Set what is still needed on the new controller's own load balancer.",
}

export function change(id: string, problem: string, details: readonly string[], fix: string): Reason {
  return { id, status: 'needs-change', protection: false, problem, details, fix }
}

/** The target would not do this for the Ingress as it is. */
export function lost(feature: Feature, details: readonly string[], target: Target): Reason {
  const [what, isTuning] = LOSSES[feature]
  const problem = `${capitalised(what)} is lost.`
  const reason = (fix: string): Reason => ({
    ...change(feature, problem, details, fix),
    protection: isProtection(feature) || feature === 'rate-limit' || feature === 'extension',
  })
  const equivalent = feature === 'extension' ? undefined : target.equivalent(feature)
  const isSubstitute = target.kind === 'IngressClass' && target.controller.features?.[feature]?.isSubstitute
  if (equivalent && isSubstitute) return { ...reason(`Use ${equivalent}.`), status: 'blocked' }
  if (equivalent) return { ...reason(`Use ${equivalent}.`), equivalent }
  const otherwise = OTHERWISE[feature]
  if (otherwise) return reason(otherwise)
  if (!target.isKnown) return reason('Look for an equivalent in the manual of the new controller.')
  const none = `No equivalent is known in ${target.title}.`
  if (isTuning) return reason(`${none} Check that the application works without it.`)
  return {
    ...reason(`${none} Do it in the application or in front of the proxy, or choose another class.`),
    status: 'blocked',
  }
}

/** Lost protection first, then what blocks. */
export function compareReasons(a: Reason, b: Reason): number {
  return Number(b.protection) - Number(a.protection) || STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status)
}

export function keyOf({ id, problem, protection }: Reason): string {
  return `${id} ${problem} ${String(protection)}`
}

/** One reason for each problem, with all its details. */
export function merged(reasons: readonly Reason[]): Reason[] {
  const join = (same: readonly Reason[]): Reason | undefined =>
    same[0] && { ...same[0], details: distinct(concat(same, ({ details }) => details)) }
  return mapDefined(groupBy(reasons, keyOf).values(), join).sort(compareReasons)
}
