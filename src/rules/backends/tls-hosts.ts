import { wildcardFor, wildcardsAbove } from '../../model/hosts.js'
import { perRecord } from '../../model/memo.js'
import type { Ingress, IngressTls } from '../../model/resources.js'

/** A rule host that no `tls` host of its Ingress covers. */
export interface UncoveredHost {
  readonly host: string
  /** A wildcard that was probably meant to cover it. */
  readonly nearMiss: { readonly wildcard: string; readonly entry: IngressTls } | undefined
}

export const uncoveredHosts = perRecord(({ spec }: Ingress): readonly UncoveredHost[] => {
  const entries = new Map(spec.tls.flatMap(entry => entry.hosts.map(host => [host, entry] as const)))
  return [...new Set(spec.rules.map(({ host }) => host))]
    .filter(host => host && !entries.has(host) && !entries.has(wildcardFor(host)))
    .map(host => {
      const [nearMiss] = [`*.${host}`, ...wildcardsAbove(host)].flatMap(wildcard => {
        const entry = entries.get(wildcard)
        return entry ? { wildcard, entry } : []
      })
      return { host, nearMiss }
    })
})
