import type { BoundIngress } from '../../model/controller.js'
import type { Certificate, FallbackCertificate } from '../../model/hops.js'
import { DistinctIndex } from '../../model/indexes.js'
import type { IngressTls } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinctBy } from '../../util/collections.js'
import { perReview } from '../../util/memo.js'
import { servedApart } from '../installation/installations.js'
import { balancerOf } from '../routing/bound.js'
import { wildcardFor } from '../routing/hosts.js'
import { covers, namesIn } from './secrets.js'

/** How a controller reads `spec.tls`. */
export interface TlsReading {
  /** How it compares a host with those of an entry. `ignored`: it loads every Secret, and chooses by their own names. */
  readonly hosts: 'exact' | 'wildcard' | 'ignored'
  /** What it tries for a host that no entry lists. */
  readonly unlisted?: 'names-in-secrets' | 'entry-without-hosts'
  /** It builds a server for each rule, so a tls host without a rule gets nothing. */
  readonly needsRule?: true
  /** The Secret that one Ingress gives a host serves the other Ingresses of that host too. */
  readonly pools?: true
  /** What a host without a Secret gets. */
  fallback(bound: BoundIngress, cluster: ClusterView): FallbackCertificate
  /** What a missing or unusable Secret leads to, as a clause. Absent: the host gets the fallback. */
  readonly withoutSecret?: string
}

export const NO_TLS = (): FallbackCertificate => ({ type: 'none' })

/** For a default certificate that is set where it cannot be seen. */
export const UNSEEN_DEFAULT = (): FallbackCertificate => ({ type: 'default', isSelfSigned: undefined })

export interface HostSecret {
  readonly bound: BoundIngress
  readonly host: string
  readonly name: string
  readonly field: string
}

export const hostSecretsOf = perReview((bound: BoundIngress): readonly HostSecret[] => {
  const all = concat(bound.ingress.spec.tls, ({ hosts, secretName: name, field }) =>
    name ? hosts.map(host => ({ bound, host, name, field })) : [],
  )
  return distinctBy(all, ({ host }) => host)
})

export function hostKey(bound: BoundIngress, host: string): string {
  return `${balancerOf(bound).id} ${host}`
}

/** By `hostKey`. The variant is the Secret's bare name: copies in several namespaces are usual. */
export const secretsByHost = new DistinctIndex<HostSecret>('TLS Secrets by host', {
  ingress: bound => hostSecretsOf(bound).map(entry => [hostKey(bound, entry.host), entry.name, entry]),
})

/** One for each Secret name that other Ingresses of the same proxy give this very host. */
export function othersSecrets(bound: BoundIngress, host: string, cluster: ClusterView): HostSecret[] {
  return cluster
    .distinct(secretsByHost, hostKey(bound, host))
    .map(({ sample }) => sample)
    .filter(other => !servedApart(bound, other.bound, cluster))
}

const shapeOf = perReview(({ ingress: { spec } }: BoundIngress) => {
  const listing = new Map<string, IngressTls>()
  for (const entry of spec.tls) for (const host of entry.hosts) if (!listing.has(host)) listing.set(host, entry)
  const named = spec.tls.filter(({ secretName }) => secretName)
  const hostless = named.filter(({ hosts }) => hosts.length === 0)
  return { listing, named, hostless, ruleHosts: new Set(spec.rules.map(({ host }) => host)) }
})

// Each host that no entry lists is tried against every Secret. Past this many, its certificate counts as unknown.
const MOST_SECRETS_TRIED = 16

/** `unknown`: a Secret that is listed for other hosts may hold this name too. */
function byNamesInSecrets(bound: BoundIngress, host: string, cluster: ClusterView): IngressTls | 'unknown' | undefined {
  const { ingress } = bound
  const { listing, named, hostless } = shapeOf(bound)
  const listed = [listing.get(host), listing.get(wildcardFor(host))].find(entry => entry?.secretName)
  if (named.length > MOST_SECRETS_TRIED) return listed ?? 'unknown'
  const meant = listed ? [listed, ...hostless] : hostless
  const unseen: IngressTls[] = []
  for (const entry of [...meant, ...named]) {
    const names = namesIn(ingress, ingress.namespace, entry.secretName ?? '', cluster)
    if (names && covers(names, host)) return entry
    if (!names) unseen.push(entry)
  }
  const [first] = unseen
  if (!first) return meant[0]
  return meant.includes(first) ? first : 'unknown'
}

function entryFor(
  bound: BoundIngress,
  host: string,
  reading: TlsReading,
  cluster: ClusterView,
): IngressTls | 'unknown' | undefined {
  const { listing, named, hostless, ruleHosts } = shapeOf(bound)
  if (reading.hosts === 'ignored') return host ? byNamesInSecrets(bound, host, cluster) : named[0]
  if (host && reading.needsRule && !ruleHosts.has(host)) return undefined
  const listed = listing.get(host) ?? (reading.hosts === 'wildcard' ? listing.get(wildcardFor(host)) : undefined)
  if (reading.unlisted === 'entry-without-hosts') return listed?.secretName ? listed : (hostless[0] ?? listed)
  return listed ?? (host && reading.unlisted ? byNamesInSecrets(bound, host, cluster) : undefined)
}

function effectOf(fallback: FallbackCertificate): string {
  if (fallback.type === 'none') return 'the host is not served over HTTPS'
  return `clients get the controller's ${fallback.isSelfSigned ? 'self-signed' : 'default'} certificate`
}

/** The certificate of a host, for a controller that takes it from `spec.tls`. */
export function certificateFromTls(
  bound: BoundIngress,
  host: string,
  cluster: ClusterView,
  reading: TlsReading,
): Certificate | undefined {
  const entry = entryFor(bound, host, reading, cluster)
  if (entry === 'unknown') return undefined
  const fallback = reading.fallback(bound, cluster)
  const secret = ({ ingress }: BoundIngress, name: string, because: string, field: string): Certificate => {
    const otherwise = reading.withoutSecret ?? effectOf(fallback)
    return {
      type: 'secret',
      namespace: ingress.namespace,
      name,
      isBorrowed: ingress !== bound.ingress,
      otherwise,
      because,
      field,
    }
  }
  if (entry?.secretName) return secret(bound, entry.secretName, 'spec.tls names it', `${entry.field}.secretName`)

  const field = entry?.field ?? 'spec.tls'
  const names = reading.hosts === 'exact' ? [host] : [host, wildcardFor(host)]
  const [other] = reading.pools && host ? concat(names, name => othersSecrets(bound, name, cluster)) : []
  if (other) return secret(other.bound, other.name, `Ingress ${other.bound.ingress.key} names it`, field)
  const because = entry ? 'its tls entry has no secretName' : host ? 'no tls entry lists it' : 'the route has no host'
  return { ...fallback, because, field }
}

/** For a certificate that an annotation has the controller take from somewhere else. */
export function certificateElsewhere(because: string, field: string, names?: readonly string[]): Certificate {
  return { type: 'elsewhere', because, field, ...(names && { names }) }
}
