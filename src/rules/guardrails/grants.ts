import type { Grant } from '../../model/policy.js'
import type { ClusterView } from '../../model/view.js'
import { inScope } from '../../toolkit/policy-scope.js'
import { concat, groupBy, NONE } from '../../util/collections.js'
import { globMatches, globsOverlap } from '../../util/glob.js'
import { perRecord } from '../../util/memo.js'
import { listOf } from '../../util/text.js'
import { filledIn, isTemplate, namespacesIn, strangerReachedBy } from './own-names.js'

/** The grants of one pattern and one subtree. */
export interface Holding {
  readonly match: string
  /** Empty for the whole name. */
  readonly path: string
  readonly grants: readonly Grant[]
  /** The pattern with `{namespace}` that `match` was made from. */
  readonly template?: string
}

export function isPattern(name: string): boolean {
  return /[*?]/.test(name)
}

function merged(holdings: readonly Holding[]): Holding[] {
  return [...groupBy(holdings, ({ match, path }) => match + path).values()].map(same =>
    same.reduce((first, next) => ({ ...first, grants: [...first.grants, ...next.grants] })),
  )
}

const tableOf = perRecord((grants: readonly Grant[]) => {
  const all = merged(
    concat(grants, grant => (grant.paths ?? ['']).map(path => ({ match: grant.match, path, grants: [grant] }))),
  )
  const literals = all.filter(({ match }) => !isTemplate(match))
  return {
    hasPaths: all.some(({ path }) => path),
    literals,
    byMatch: groupBy(literals, ({ match }) => match),
    patterns: literals.filter(({ match }) => isPattern(match)),
    templates: all.filter(({ match }) => isTemplate(match)),
  }
})

export function reservesPaths(grants: readonly Grant[]): boolean {
  return tableOf(grants).hasPaths
}

export function admits({ grants }: Holding, namespace: string, cluster: ClusterView): boolean {
  return grants.some(grant => inScope(grant, namespace, cluster) !== false)
}

/** What a template gives to the namespace that a name spells. It has no grants if that namespace is out of its scope. */
function instancesOf(
  { match: template, path, grants }: Holding,
  name: string,
  asker: string,
  cluster: ClusterView,
): Holding[] {
  const instances = namespacesIn(template, name).map(owner => ({
    match: filledIn(template, owner),
    path,
    template,
    grants: grants
      .filter(grant => inScope(grant, owner, cluster) !== false)
      .map(grant => ({ ...grant, namespaces: [owner] })),
    isReal: owner === asker || cluster.namespace(owner) !== undefined,
  }))
  const owned = instances.filter(instance => instance.grants.length > 0)
  const chosen = owned.findLast(({ isReal }) => isReal) ?? owned[0] ?? instances[0]
  return chosen ? [chosen] : []
}

function isUnowned({ template, grants }: Holding): boolean {
  return template !== undefined && grants.length === 0
}

/**
 * Who has a name, the most specific first: any reserved subtrees, and last the holder of the rest, if there is one.
 * The name decides before the path, as it does for a request.
 */
export function holdingsOf(grants: readonly Grant[], name: string, asker: string, cluster: ClusterView): Holding[] {
  const { byMatch, patterns, templates } = tableOf(grants)
  const covering = [
    ...(byMatch.get(name) ?? NONE),
    ...patterns.filter(({ match }) => match !== name && globMatches(match, name)),
    ...merged(concat(templates, template => instancesOf(template, name, asker, cluster))),
  ].sort(
    (a, b) =>
      Number(isUnowned(a)) - Number(isUnowned(b)) ||
      Number(b.match === name) - Number(a.match === name) ||
      b.match.length - a.match.length ||
      b.path.length - a.path.length,
  )
  // The sort is stable, so a written entry comes before a template that gives the same pattern.
  const whole = covering.findIndex(({ path }) => !path)
  return whole < 0 ? covering : covering.slice(0, whole + 1)
}

/** The holder of a whole name, if it does not admit the namespace. */
export function ownerAgainst(
  holdings: readonly Holding[],
  namespace: string,
  cluster: ClusterView,
): Holding | undefined {
  return holdings.find(holding => !holding.path && !admits(holding, namespace, cluster))
}

/** The entries of others that a wildcard reaches into, unless the policy grants that very wildcard. */
export function overlapsAgainst(
  grants: readonly Grant[],
  name: string,
  namespace: string,
  cluster: ClusterView,
): Holding[] {
  if (!isPattern(name)) return []
  if (holdingsOf(grants, name, namespace, cluster).some(({ match, path }) => match === name && !path)) return []
  const { literals, templates } = tableOf(grants)
  return [
    ...literals.filter(
      holding =>
        !globMatches(holding.match, name) && globsOverlap(holding.match, name) && !admits(holding, namespace, cluster),
    ),
    ...templates.filter(
      ({ match }) => namespacesIn(match, name).length === 0 && strangerReachedBy(match, name, namespace) !== undefined,
    ),
  ]
}

export function describeOwners({ match, grants }: Holding): string {
  if (isTemplate(match)) return 'the namespace of that name'
  const owners = grants.flatMap(({ namespaces, namespaceLabels }) => {
    const labels = [...(namespaceLabels ?? [])].map(pair => pair.join('=')).join(',')
    return (namespaces ?? ['*']).map(name => (labels ? `${name} (labelled ${labels})` : name))
  })
  return owners.length === 0 ? 'no namespace' : `namespace${owners.length > 1 ? 's' : ''} ${listOf(owners, 'and', 4)}`
}
