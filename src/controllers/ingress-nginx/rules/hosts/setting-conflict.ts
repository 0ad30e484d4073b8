import type { BoundIngress } from '../../../../model/controller.js'
import { DistinctIndex } from '../../../../model/indexes.js'
import type { Ingress } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import { describeHost, wildcardFor } from '../../../../toolkit/routing/hosts.js'
import { concat, mapDefined } from '../../../../util/collections.js'
import { perReview } from '../../../../util/memo.js'
import { quote } from '../../../../util/text.js'
import { badAnnotations } from '../../annotations/values.js'
import { nginxIngress, source } from '../../examples.js'
import { keyIn, nameOf, ownRows, peerOf } from '../../peers.js'
import { byAge, fieldOf, isOn, setting } from '../../settings.js'
import { sharesHost } from '../triggers.js'
import { aliasesOf, hostsOf, type Member } from './names.js'

const TLS = 'the TLS Secret'
const HOST_WIDE = [
  'server-alias',
  'server-snippet',
  'ssl-ciphers',
  'ssl-prefer-server-ciphers',
  'auth-tls-secret',
  'auth-tls-verify-client',
]

interface Vote extends Member {
  readonly name: string
  /** Empty for a tls section that names no Secret for the host. */
  readonly value: string
  readonly field: string
}

function hostWideValue(bound: BoundIngress, name: string): string | undefined {
  const text = setting(bound, name)
  if (!text || badAnnotations(bound).some(bad => bad.name === name)) return undefined
  if (name === 'auth-tls-verify-client' && !setting(bound, 'auth-tls-secret')) return undefined
  if (name === 'ssl-prefer-server-ciphers') return String(isOn(bound, name))
  return name === 'server-alias' ? aliasesOf(bound).sort().join() : text.replace(/\s+/g, ' ')
}

/** Secrets are compared by name alone: copies in several namespaces are usual. */
function tlsVote({ spec }: Ingress, host: string): Pick<Vote, 'value' | 'field'> | undefined {
  if (spec.tls.length === 0 || host === '') return undefined
  const entry =
    spec.tls.find(({ hosts }) => hosts.includes(host)) ??
    spec.tls.find(({ hosts }) => hosts.length === 0 || hosts.includes(wildcardFor(host)))
  return { value: entry?.secretName ?? '', field: entry?.field ?? 'spec.tls' }
}

const votesOf = perReview((bound: BoundIngress): readonly Vote[] => {
  const { ingress } = bound
  const annotated = mapDefined(HOST_WIDE, name => {
    const value = hostWideValue(bound, name)
    return value ? { name, value } : undefined
  })
  return concat(hostsOf(bound), host => {
    const cast: Vote[] = annotated.map(({ name, value }) => ({ bound, host, name, value, field: fieldOf(bound, name) }))
    const tls = tlsVote(ingress, host)
    if (tls) cast.push({ bound, host, name: TLS, value: tls.value, field: tls.field })
    return cast
  })
})

const votes = new DistinctIndex<Vote>(
  'ingress-nginx host-wide settings',
  ownRows(bound => votesOf(bound).map(vote => [keyIn(bound, vote.host, vote.name), vote.value, vote])),
)

function older(a: Vote, b: Vote): number {
  return byAge(a.bound.ingress, b.bound.ingress)
}

export const hostSettingConflict = defineRule({
  id: 'nginx-host-setting-conflict',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'Two Ingresses give one host different TLS Secrets, or different values of a host-wide annotation.',
  why: 'A host is one nginx server. The oldest Ingress decides, and the value of the other is ignored.',
  source: source('controller/controller'),
  indexes: [votes],
  examples: () => {
    const tls = (secretName: string): Record<string, unknown> => ({
      tls: [{ hosts: ['shop.example.com'], secretName }],
    })
    return {
      given: [nginxIngress('shop/site', {}, { spec: tls('shop-tls') })],
      bad: [nginxIngress('shop/cart', {}, { path: '/cart', spec: tls('cart-tls') })],
      good: [nginxIngress('shop/cart', {}, { path: '/cart', spec: tls('shop-tls') })],
    }
  },
  wakesOn: { ingress: [sharesHost] },
  *ingress(bound, cluster) {
    for (const mine of votesOf(bound)) {
      const variants = cluster.distinct(votes, keyIn(bound, mine.host, mine.name))
      const [theirs] = mapDefined(variants, found =>
        found.variant === mine.value ? undefined : peerOf(found, bound, cluster),
      )
        // A younger Ingress that names no Secret loses nothing.
        .filter(vote => (older(mine, vote) < 0 ? vote : mine).value !== '')
        .sort(older)
      if (!theirs) continue
      const [winner, loser] = older(mine, theirs) < 0 ? [mine, theirs] : [theirs, mine]
      const has = winner.value ? `has ${quote(winner.value)}` : 'has a tls section with no Secret for that host'
      yield {
        subject: `${mine.host} ${mine.name}`,
        field: mine.field,
        other: theirs.bound.ingress,
        otherField: theirs.field,
        message:
          `On ${describeHost(mine.host)}, ${mine.name} ${quote(loser.value)} of ${nameOf(loser.bound, bound)} is ignored. ` +
          `The oldest decides for the whole host, and ${nameOf(winner.bound, bound)} ${has}.`,
        fix: `Agree on one value with ${theirs.bound.ingress.key}, or set it on only one of them.`,
      }
    }
  },
})
