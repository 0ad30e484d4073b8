import { OWN_NAMESPACE } from '../../model/policy.js'
import type { ClusterView } from '../../model/view.js'
import { NAMESPACE_NAME } from '../../rules/guardrails/grant-syntax.js'
import { holdingsOf, isPattern } from '../../rules/guardrails/grants.js'
import { isTemplate, namespacesIn } from '../../rules/guardrails/own-names.js'
import { wildcardsAbove } from '../../toolkit/routing/hosts.js'
import { concat, distinct, groupBy, mapDefined } from '../../util/collections.js'
import type { Entry } from './entries.js'

/** Replaces entries by the patterns that they follow. */

// Fewer may be chance, and a pattern also reserves names that nobody uses yet.
const NAMESPACES_PER_TEMPLATE = 2
const HOSTS_PER_WILDCARD = 3
const SHARE_PER_WILDCARD = 0.8

function soleOwner({ paths, namespaces = [] }: Entry): string | undefined {
  return paths || namespaces.length > 1 ? undefined : namespaces[0]
}

/** A domain that one party can have: neither `com` nor `co.uk`. */
function isPrivateDomain(domain: string): boolean {
  return domain.includes('.') && !/^(?:ac|com?|edu|gov|net|org)\.[a-z]{2}$/.test(domain)
}

/** The label with the namespace's name replaced, where that is all of it or a part between hyphens. */
function withPlaceholder(label: string, namespace: string): string | undefined {
  const start = NAMESPACE_NAME.test(namespace) ? `-${label}-`.indexOf(`-${namespace}-`) : -1
  return start < 0 ? undefined : label.slice(0, start) + OWN_NAMESPACE + label.slice(start + namespace.length)
}

export function hostTemplate(host: string, namespace: string): string | undefined {
  const labels = host.split('.')
  return mapDefined(labels.entries(), ([index, label]) => {
    const [own, domain] = [withPlaceholder(label, namespace), labels.slice(index + 1).join('.')]
    return own && isPrivateDomain(domain) ? `${index > 0 ? '*.' : ''}${own}.${domain}` : undefined
  }).at(-1)
}

export function groupTemplate(group: string, namespace: string): string | undefined {
  return withPlaceholder(group, namespace)
}

/** The templates that several namespaces follow, and that most of the names under them follow too. */
export function templatesFor(entries: readonly Entry[], templateOf: typeof hostTemplate): Entry[] {
  const followers = groupBy(entries, entry => templateOf(entry.match, soleOwner(entry) ?? ''))
  const names = distinct(entries.map(({ match }) => match))
  return mapDefined(followers, ([match, own]) => {
    if (!match || distinct(own.map(soleOwner)).length < NAMESPACES_PER_TEMPLATE) return undefined
    const covered = names.filter(name => namespacesIn(match, name).length > 0)
    return own.length * 2 > covered.length ? { match } : undefined
  })
}

/** A wildcard for each domain in which one namespace has several hosts, and nearly all. The others keep their entries. */
export function wildcardsFor(all: readonly Entry[], unexplained: readonly Entry[]): Entry[] {
  const open = new Set(unexplained)
  const pairs = concat(all, entry => wildcardsAbove(entry.match).map(match => ({ match, entry })))
  const candidates = mapDefined(
    groupBy(pairs, ({ match }) => match),
    ([match, below]) => {
      const entries = below.map(({ entry }) => entry)
      const isTaken = entries.some(entry => entry.paths ?? entry.match === match)
      const [owner, own = []] =
        [
          ...groupBy(
            entries.filter(entry => open.has(entry)),
            soleOwner,
          ),
        ].sort(([, a], [, b]) => b.length - a.length)[0] ?? []
      const isClear = own.length >= Math.max(HOSTS_PER_WILDCARD, entries.length * SHARE_PER_WILDCARD)
      return owner && isClear && !isTaken && isPrivateDomain(match.slice(2))
        ? { match, owner, count: own.length }
        : undefined
    },
  )
  // The one that covers the most hosts, and of those the narrowest.
  candidates.sort((a, b) => b.count - a.count || b.match.length - a.match.length)
  const chosen: Entry[] = []
  for (const { match, owner } of candidates) {
    const isKnown = chosen.some(other => match.endsWith(other.match.slice(1)) || other.match.endsWith(match.slice(1)))
    if (!isKnown) chosen.push({ match, namespaces: [owner] })
  }
  return chosen
}

/** The patterns, and the entries that say something else than they do. */
export function withPatterns(entries: readonly Entry[], patterns: readonly Entry[], cluster: ClusterView): Entry[] {
  const wider = [...patterns, ...entries.filter(({ match }) => isPattern(match) || isTemplate(match))]
  const isImplied = (entry: Entry): boolean => {
    const owner = soleOwner(entry)
    if (owner === undefined) return false
    const others = wider.includes(entry) ? wider.filter(other => other !== entry) : wider
    const [holding] = holdingsOf(others, entry.match, owner, cluster)
    // A wildcard may reach into others' names only while the policy grants that very wildcard.
    if (!holding || holding.path || (isPattern(entry.match) && holding.match !== entry.match)) return false
    return holding.grants.length > 0 && holding.grants.every(({ namespaces }) => namespaces?.join() === owner)
  }
  return [...patterns, ...entries.filter(entry => !isImplied(entry))]
}
