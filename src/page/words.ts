import type { Hop, MapObject, MapRoute, Reach, Severity } from '../explain/map/model.js'

export const REACH_WORDS: Readonly<Record<Reach, string>> = {
  public: 'public',
  'probably-public': 'probably public',
  unknown: 'exposure unknown',
  'probably-internal': 'probably internal',
  internal: 'internal',
  unserved: 'not served',
}

export const SEVERITY_WORDS: Readonly<Record<Severity, string>> = { deny: 'denial', warn: 'warning', info: 'note' }

export const HOP_WORDS: Readonly<Record<Hop, string>> = {
  balancer: 'Load balancer',
  host: 'Host',
  route: 'Route',
  service: 'Service',
  workload: 'Workload',
}

export function hopInSentence(hop: Hop): string {
  return hop === 'service' ? HOP_WORDS[hop] : HOP_WORDS[hop].toLowerCase()
}

const NUMBERS = new Intl.NumberFormat('en')

export function figure(count: number): string {
  return NUMBERS.format(count)
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`
}

export function nameOf({ kind, namespace, name }: MapObject): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`
}

export function hostWords({ host, takes }: Pick<MapRoute, 'host' | 'takes'>): string {
  if (host === undefined) return takes === 'requests' ? 'no host of its own' : 'no host name'
  return host || 'any host'
}
