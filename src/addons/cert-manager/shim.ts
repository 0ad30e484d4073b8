import { isIngress, type Ingress } from '../../model/records.js'
import type { Resource } from '../../model/resource.js'
import { isGoTrue, splitList } from '../../toolkit/annotations/values.js'
import { perReview } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import { CLUSTER_ISSUER, ISSUER, PREFIX, TLS_ACME } from './annotations.js'
import { GROUP, type IssuerReference } from './kinds.js'

/** The part of cert-manager that makes a Certificate for each tls entry of an annotated Ingress. */

const ISSUER_KIND = `${PREFIX}issuer-kind`
const ISSUER_GROUP = `${PREFIX}issuer-group`
const ALT_NAMES = `${PREFIX}alt-names`

/** The annotation that sets it to work on this Ingress. */
export function triggerOf({ annotations }: Ingress): string | undefined {
  if (annotations.has(CLUSTER_ISSUER)) return CLUSTER_ISSUER
  if (annotations.has(ISSUER)) return ISSUER
  return isGoTrue(annotations.get(TLS_ACME)) ? TLS_ACME : undefined
}

/** Undefined where the controller's default issuer is meant. */
export function issuerOf({ annotations }: Ingress): IssuerReference | undefined {
  const ofCluster = annotations.get(CLUSTER_ISSUER)
  if (ofCluster) return { name: ofCluster, kind: 'ClusterIssuer', group: GROUP }
  const name = annotations.get(ISSUER)
  const [kind, group] = [annotations.get(ISSUER_KIND), annotations.get(ISSUER_GROUP)]
  return name ? { name, kind: kind || 'Issuer', group: group || GROUP } : undefined
}

export interface Refusal {
  readonly key: string | undefined
  /** A clause. */
  readonly cause: string
  readonly fix: string
}

/** Why it makes no Certificate for any entry. */
export const refusalOf = perReview((ingress: Ingress): Refusal | undefined => {
  const { annotations, spec } = ingress
  const key = triggerOf(ingress)
  if (!key) return undefined
  const rival = [ISSUER, ISSUER_KIND, ISSUER_GROUP].find(other => annotations.has(other))
  if (key === CLUSTER_ISSUER && rival)
    return {
      key,
      cause: `${key} and ${rival} are both set`,
      fix: 'Keep cluster-issuer alone, or issuer with its kind and group.',
    }
  if (annotations.get(key) === '')
    return { key, cause: `${key} is empty`, fix: 'Name an issuer, or remove the annotation.' }
  const seen = new Set<string | undefined>()
  for (const { secretName } of spec.tls) {
    if (seen.has(secretName)) {
      const cause = secretName
        ? `two tls entries have the secretName ${quote(secretName)}`
        : 'two tls entries have no secretName'
      return { key: undefined, cause, fix: 'Give each entry a secretName of its own, or list all the hosts in one.' }
    }
    seen.add(secretName)
  }
  return undefined
})

const NO_SECRETS: ReadonlyMap<string, readonly string[]> = new Map()

/** Those of a faulty request too: its fault is reported, and the missing Secret only follows from it. */
export const orderedSecrets = perReview((object: Resource): ReadonlyMap<string, readonly string[]> => {
  if (!isIngress(object) || !triggerOf(object)) return NO_SECRETS
  const further = splitList(object.annotations.get(ALT_NAMES) ?? '')
  const ordered = new Map<string, string[]>()
  for (const { secretName, hosts } of object.spec.tls) {
    if (!secretName) continue
    const names = ordered.get(secretName) ?? []
    names.push(...hosts, ...(hosts.length > 0 ? further : []))
    ordered.set(secretName, names)
  }
  return ordered
})
