import { settingsKind } from '../../kinds/settings.js'
import type { Controls, Protection, ProtectionType, Unmodelled } from '../../model/controls.js'
import type { ClusterView } from '../../model/view.js'
import { otherFields } from '../../toolkit/hops/controls.js'
import { protection, secretName, unseen } from '../../toolkit/hops/settings.js'
import { concat, groupBy, isMapping } from '../../util/collections.js'

export const policyKind = settingsKind('k8s.nginx.org/v1', 'Policy', 'policies', { otherVersions: ['v1alpha1'] })

/** What one level of nginx.conf says, a server or a location. */
export type Level = Omit<Controls, 'limits'>

const TYPES: Readonly<Record<string, ProtectionType>> = {
  basicAuth: 'basic-auth',
  externalAuth: 'external-auth',
  jwt: 'token-auth',
  oidc: 'token-auth',
  apiKey: 'token-auth',
  ingressMTLS: 'client-certificate',
  waf: 'waf',
  rateLimit: 'rate-limit',
}
const COVERAGE = {
  modelled: /^(?:ingressClassName|accessControl|basicAuth)$/,
  tuning: /^(?:cache|cors|hsts|egressMTLS|rateLimit)$/,
}

function protectionsOf(name: string, part: unknown, key: string, field: string): Protection[] {
  if (!isMapping(part)) return []
  const reason = { because: `Policy ${key} has ${name}`, field }
  const list = part.allow ?? part.deny
  if (name === 'accessControl' && Array.isArray(list))
    return [{ type: part.allow ? 'allow-list' : 'deny-list', ranges: list.map(String), ...reason }]
  const type = Object.hasOwn(TYPES, name) ? TYPES[name] : undefined
  const isIdle = part.dryRun === true || (name === 'waf' && !part.enable) || (part.verifyClient ?? 'on') !== 'on'
  const secret = part.secret ?? part.clientCertSecret
  const against = typeof secret === 'string' ? secretName(secret, key.split('/')[0] ?? '') : undefined
  return type && !isIdle ? protection(type, reason, against) : []
}

/** Lists add up, and one that allows voids those that deny. Of other types the first counts. */
function merged(all: readonly Protection[]): Protection[] {
  const byType = groupBy(all, ({ type }) => type)
  if (byType.has('allow-list')) byType.delete('deny-list')
  return concat(byType.values(), same =>
    same.slice(0, 1).map(first => ({ ...first, ranges: first.ranges && concat(same, ({ ranges }) => ranges ?? []) })),
  )
}

/** `references` are names, or `namespace/name`. */
export function policyLevel(
  references: readonly string[],
  namespace: string,
  field: string,
  cluster: ClusterView,
): Level {
  const protections: Protection[] = []
  const unmodelled: Unmodelled[] = []
  for (const reference of references) {
    const [name = '', space = namespace] = reference.split('/').reverse()
    const policy = cluster.find(policyKind, space, name)
    if (!policy) unmodelled.push(unseen(`Policy ${space}/${name}`, `${space}/${name}`))
    const spec = isMapping(policy?.content.spec) ? policy.content.spec : {}
    protections.push(
      ...concat(Object.entries(spec), ([type, part]) => protectionsOf(type, part, `${space}/${name}`, field)),
    )
    unmodelled.push(...otherFields(spec, 'a Policy', COVERAGE))
  }
  return { protections: merged(protections), unmodelled }
}

/** A location's own directives of a module replace the server's. */
export function inherited(server: Level, location: Level): Level {
  const moduleOf = ({ type }: Protection): string => (type === 'deny-list' ? 'allow-list' : type)
  const replaced = new Set(location.protections.map(moduleOf))
  return {
    protections: [...server.protections.filter(found => !replaced.has(moduleOf(found))), ...location.protections],
    unmodelled: [...server.unmodelled, ...location.unmodelled],
  }
}
