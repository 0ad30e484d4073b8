import type { Fault } from '../../../model/finding.js'
import { readPcre } from '../../../toolkit/regex/pcre.js'
import { groupBy } from '../../../util/collections.js'
import { perReview } from '../../../util/memo.js'
import { listOf, quote } from '../../../util/text.js'
import { DIALECTS_DIFFER } from '../validation/paths.js'
import { branchesOf, isPattern, locationOf, type Entry, type Server } from './records.js'

/** A reason for which every release rejects the whole object. */
export interface Defect extends Pick<Fault, 'subject' | 'field' | 'fix'> {
  /** A sentence without its full stop. */
  readonly complaint: string
}

function pathProblem(entry: Entry): Pick<Defect, 'complaint' | 'fix'> | undefined {
  const { text } = entry
  if (isPattern(entry)) {
    const problem = DIALECTS_DIFFER.test(text) ? undefined : readPcre(text).problem
    return problem ? { complaint: `is no valid regular expression: ${problem}`, fix: 'Mend the pattern.' } : undefined
  }
  if (!text.startsWith('/'))
    return {
      complaint: 'starts with none of "/", "=/", "^~/" and "~"',
      fix: 'Start a prefix with "/", and a pattern with "~".',
    }
  const [banned] = /[\t\n\f\r {};\\]/.exec(text) ?? []
  return banned
    ? {
        complaint: `has the character ${quote(banned)}`,
        fix: 'Remove it, or start the path with "~" to make it a pattern.',
      }
    : undefined
}

function* entryDefects({ kind, spec }: Server): Iterable<Defect> {
  const allowed = kind === 'VirtualServer' ? ['action', 'splits', 'route', 'routeSelector'] : ['action', 'splits']
  for (const entry of spec.entries) {
    const { path, field, handlers } = entry
    const problem = pathProblem(entry)
    if (problem)
      yield {
        subject: `path ${path}`,
        field: `${field}.path`,
        complaint: `Path ${quote(path)} ${problem.complaint}`,
        fix: problem.fix,
      }
    // F5 takes a subroute that has only a routeSelector, although it follows none there.
    if (handlers.length !== 1 || (entry.delegate && !allowed.includes('route'))) {
      const complaint = `The route for ${quote(path)} has ${listOf(handlers) || 'no action'}`
      yield { subject: `handlers ${path}`, field, complaint, fix: `Give it exactly one of ${listOf(allowed, 'or')}.` }
    }
  }
  // Before release 5.5, the space after a "~" tells two patterns apart.
  for (const [location, [first, second]] of groupBy(spec.entries, entry =>
    isPattern(entry) ? entry.path : locationOf(entry),
  )) {
    if (!first || !second) continue
    const complaint = `Path ${quote(second.path)} repeats ${first.field}`
    yield {
      subject: `twice ${location}`,
      field: `${second.field}.path`,
      complaint,
      fix: 'Merge the two routes. Conditions go under matches.',
    }
  }
}

function* upstreamDefects(server: Server): Iterable<Defect> {
  const { upstreams } = server.spec
  const byName = groupBy(upstreams, ({ name }) => name)
  for (const [name, [, second]] of byName)
    if (second)
      yield {
        subject: `upstreams ${name}`,
        field: `${second.field}.name`,
        complaint: `Two upstreams are named ${quote(name)}`,
        fix: 'Rename or remove one.',
      }
  // A name with an unfilled variable may become the one that an action names.
  if (upstreams.some(({ name }) => name.includes('$'))) return
  const byService = new Map(upstreams.map(({ backend, name }) => [backend?.name, name]))
  const choices = byName.size > 0 ? `Name ${listOf([...byName.keys()].map(quote), 'or', 4)}, or add` : 'Add'
  for (const { branch } of branchesOf(server)) {
    for (const { upstream, field } of branch.actions) {
      if (upstream === undefined || byName.has(upstream)) continue
      const meant = byService.get(upstream)
      const fix = meant
        ? `That is the name of the Service. Name its upstream, ${quote(meant)}.`
        : `${choices} it to spec.upstreams.`
      yield {
        subject: `upstream ${upstream}`,
        field,
        complaint: `No entry of spec.upstreams is named ${quote(upstream)}`,
        fix,
      }
    }
  }
}

export const defectsOf = perReview((server: Server): readonly Defect[] => [
  ...entryDefects(server),
  ...upstreamDefects(server),
])

export function isValid(server: Server): boolean {
  return defectsOf(server).length === 0
}
