import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { DistinctIndex } from '../../../../model/indexes.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { isSolver } from '../../../../toolkit/routing/bound.js'
import { describeHost } from '../../../../toolkit/routing/hosts.js'
import { quote } from '../../../../util/text.js'
import { nginxIngress, source } from '../../examples.js'
import { keyIn, nameOf, ownRows, peerOf } from '../../peers.js'
import { fieldOf } from '../../settings.js'
import { aliasesOf, hostsOf, memberOf, type Member } from './names.js'

/** An alias on several hosts goes to the first in the alphabet. */
function firstHost(bound: BoundIngress): string {
  return hostsOf(bound).toSorted()[0] ?? ''
}

const aliasHolders = new DistinctIndex<Member>(
  'ingress-nginx hosts by alias',
  ownRows(bound => {
    const host = firstHost(bound)
    return aliasesOf(bound).map(alias => [keyIn(bound, alias), host, { bound, host }])
  }),
)

function holderOf(alias: string, besides: string, bound: BoundIngress, cluster: ClusterView): Member | undefined {
  const variants = cluster.distinct(aliasHolders, keyIn(bound, alias)).filter(({ variant }) => variant !== besides)
  return variants.map(variant => peerOf(variant, bound, cluster)).find(Boolean)
}

function hasAliasedHost(bound: BoundIngress, cluster: ClusterView): boolean {
  return hostsOf(bound).some(host => cluster.distinct(aliasHolders, keyIn(bound, host)).length > 0)
}

function* ofOwnAliases(bound: BoundIngress, cluster: ClusterView): Iterable<Fault> {
  const hosts = new Set(hostsOf(bound))
  const host = firstHost(bound)
  for (const alias of aliasesOf(bound)) {
    if (hosts.has(alias)) continue
    const about = {
      subject: alias,
      field: fieldOf(bound, 'server-alias'),
      fix: `Remove ${quote(alias)} from server-alias, and give it a rule where it is needed.`,
    }
    const rule = memberOf(alias, bound, cluster)
    const second = [...hosts].find(own => own !== host)
    const rival = holderOf(alias, host, bound, cluster) ?? (second === undefined ? undefined : { bound, host: second })
    if (rule && !isSolver(rule.bound.ingress)) {
      const other = rule.bound.ingress
      yield {
        ...about,
        other,
        message: `server-alias ${quote(alias)} is a host of Ingress ${other.key}. The rule wins, so the alias is ignored.`,
      }
    } else if (rival) {
      yield {
        ...about,
        other: rival.bound === bound ? undefined : rival.bound.ingress,
        message: `server-alias ${quote(alias)} is on ${describeHost(host)} and on ${describeHost(rival.host)} of ${nameOf(rival.bound, bound)}. Only the first in the alphabet gets it.`,
      }
    }
  }
}

export const aliasConflict = defineRule({
  id: 'nginx-alias-conflict',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: "A server-alias is also a rule's host, or an alias of another host.",
  why: 'A rule wins over an alias. Of two aliases, that of the alphabetically first host wins.',
  source: source('controller/controller'),
  indexes: [aliasHolders],
  examples: () => ({
    given: [nginxIngress('team-a/blog', {}, { host: 'blog.example.com' })],
    bad: [nginxIngress('team-b/shop', { 'server-alias': 'blog.example.com' })],
    good: [nginxIngress('team-b/shop', { 'server-alias': 'store.example.com' })],
  }),
  wakesOn: { ingress: [/\/server-alias$/, hasAliasedHost] },
  *ingress(bound, cluster) {
    if (isSolver(bound.ingress)) return
    if (aliasesOf(bound).length > 0) yield* ofOwnAliases(bound, cluster)
    for (const { host, field } of hostsOf(bound).length > 0 ? bound.ingress.spec.rules : []) {
      const holder = holderOf(host, host, bound, cluster)
      // Where the host has a rule already, the alias is dead without this Ingress.
      if (!holder || memberOf(host, bound, cluster)) continue
      const other = holder.bound.ingress
      yield {
        subject: host,
        field: `${field}.host`,
        other,
        otherField: fieldOf(holder.bound, 'server-alias'),
        message: `${host} is a server-alias of Ingress ${other.key}. A rule wins, so this Ingress takes all of its traffic.`,
        fix: `Use another host, or remove the alias from ${other.key}.`,
      }
    }
  },
})
