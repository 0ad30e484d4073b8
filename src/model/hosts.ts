import { annotationField } from './field.js'
import type { Ingress, Metadata, Reviewed } from './resources.js'
import { splitList } from './values.js'

/** Host names: what a wildcard covers, and which names an object asks external-dns for. */

/** The one wildcard whose certificate is valid for this host: `*` stands for exactly one label. */
export function wildcardFor(host: string): string {
  return host.replace(/^[^.]*/, '*')
}

/** The wildcards of every domain above a host, nearest first. */
export function wildcardsAbove(host: string): string[] {
  // A DNS name has at most 253 characters. The cut keeps a malformed one cheap.
  const labels = host.slice(-253).split('.')
  return labels.slice(1).map((_, index) => `*.${labels.slice(index + 1).join('.')}`)
}

export function describeHost(host: string): string {
  return host || 'the catch-all host'
}

// The prefix is a flag of external-dns, and its default has changed.
const DNS_PREFIXES = ['external-dns.kubernetes.io/', 'external-dns.alpha.kubernetes.io/']

export interface DnsAnnotation {
  readonly name: string
  readonly text: string
  readonly field: string
}

/** One external-dns annotation, under each prefix that the object has it with. */
export function dnsAnnotations({ annotations }: Metadata, name: string): DnsAnnotation[] {
  return DNS_PREFIXES.flatMap(prefix => {
    const text = annotations.get(prefix + name)
    return text === undefined ? [] : { name, text, field: annotationField(prefix + name) }
  })
}

export function dnsSetting(object: Metadata, name: string): string | undefined {
  return dnsAnnotations(object, name)[0]?.text
}

/** The only evidence in an object that external-dns runs. */
export function hasDnsAnnotation({ annotations }: Metadata): boolean {
  return [...annotations.keys()].some(key => DNS_PREFIXES.some(prefix => key.startsWith(prefix)))
}

/** The names in a comma-separated list, in lower case, without spaces or a final dot. */
export function splitDnsNames(text: string): string[] {
  return splitList(text.replaceAll(' ', '').toLowerCase())
    .map(name => name.replace(/\.$/, ''))
    .filter(Boolean)
}

export interface DnsName {
  readonly name: string
  readonly field: string
  /** An `internal-hostname` points at the cluster IP, not at a load balancer. */
  readonly source: 'hostname' | 'internal-hostname' | 'spec'
}

function annotatedNames(object: Reviewed, source: 'hostname' | 'internal-hostname'): DnsName[] {
  return dnsAnnotations(object, source).flatMap(({ text, field }) =>
    splitDnsNames(text).map(name => ({ name, field, source })),
  )
}

function ingressNames(ingress: Ingress): DnsName[] {
  const { rules, tls } = ingress.spec
  const only = dnsSetting(ingress, 'ingress-hostname-source')?.toLowerCase()
  const annotated = only === 'defined-hosts-only' ? [] : annotatedNames(ingress, 'hostname')
  if (only === 'annotation-only') return annotated
  const defined = [
    ...rules.map(({ host, field }) => ({ name: host, field: `${field}.host` })),
    ...tls.flatMap(({ hosts, field }) => hosts.map((name, index) => ({ name, field: `${field}.hosts[${index}]` }))),
  ]
  return [...annotated, ...defined.flatMap((entry): DnsName[] => (entry.name ? [{ ...entry, source: 'spec' }] : []))]
}

/** The names that external-dns publishes for an object, if it runs. Each name comes once. */
export function externalDnsNames(object: Reviewed): DnsName[] {
  if ((dnsSetting(object, 'controller') ?? 'dns-controller') !== 'dns-controller') return []
  const all =
    object.kind === 'Ingress'
      ? ingressNames(object)
      : [...annotatedNames(object, 'hostname'), ...annotatedNames(object, 'internal-hostname')]
  const byName = new Map<string, DnsName>()
  for (const entry of all) if (!byName.has(entry.name)) byName.set(entry.name, entry)
  return [...byName.values()]
}
