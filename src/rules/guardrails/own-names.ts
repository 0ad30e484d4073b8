import { OWN_NAMESPACE } from '../../model/policy.js'
import { concat, distinct } from '../../util/collections.js'
import { globMatches, globsOverlap } from '../../util/glob.js'
import { NAMESPACE_NAME } from './grant-syntax.js'

/** Patterns with `{namespace}` in them. */

export function isTemplate(match: string): boolean {
  return match.includes(OWN_NAMESPACE)
}

export function filledIn(template: string, namespace: string): string {
  return template.replace(OWN_NAMESPACE, () => namespace)
}

/** The namespaces for which a template covers all of a name, the shortest first. Only `{namespace}-*` and the like have several. */
export function namespacesIn(template: string, name: string): string[] {
  if (!globMatches(filledIn(template, '*'), name)) return []
  const [before = '', after = ''] = template.split(OWN_NAMESPACE)
  const positions = Array.from({ length: name.length + 1 }, (_, position) => position)
  const starts = positions.filter(start => globMatches(before, name.slice(0, start)))
  const ends = positions.filter(end => globMatches(after, name.slice(end)))
  return distinct(concat(starts, start => ends.map(end => name.slice(start, end))))
    .filter(text => NAMESPACE_NAME.test(text))
    .sort((a, b) => a.length - b.length)
}

/** Some namespace other than the given one whose names a wildcard can match. It need not exist. */
export function strangerReachedBy(template: string, wildcard: string, namespace: string): string | undefined {
  const label = template.split('.').find(isTemplate) ?? OWN_NAMESPACE
  const labels = concat(['x', 'y'], filler => [filler, ...wildcard.replace(/[*?]/g, filler).split('.')])
  return concat(labels, text => [text, ...namespacesIn(label, text)]).find(
    other => other !== namespace && NAMESPACE_NAME.test(other) && globsOverlap(filledIn(template, other), wildcard),
  )
}
