import { isBound, reviewedOf, type Subject } from '../../model/kind.js'
import type { Outcome, RouteMatch } from '../../model/request.js'
import type { Route } from '../../model/route.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { concat, distinct, groupBy, sumOf } from '../../util/collections.js'
import { requestsFor } from '../deletion/probe.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { asRouteMatch, matchIn, type Table } from '../tables.js'
import { percentOf, type Row } from './row.js'

/** What only a controller's own matching tells: a canary's condition, weights, a fixed answer, a wildcard's depth. */

export interface Entry {
  readonly subject: Subject
  readonly route: Route
  readonly row: Row
}

function describeAnswer(answer: Outcome | undefined): string | undefined {
  if (!answer || 'service' in answer) return undefined
  return answer.location ? 'a redirect' : `status ${answer.status}`
}

function completed(row: Row, { condition, answer, shares }: RouteMatch): Row {
  const shareOf = ({ target }: Row['targets'][number]): number => {
    const own = shares?.filter(({ backend }) => serviceKeyOf(row.object, backend) === target.service) ?? []
    return percentOf(
      sumOf(own, ({ weight }) => weight),
      sumOf(shares ?? [], ({ weight }) => weight),
    )
  }
  return {
    ...row,
    condition: row.condition ?? condition,
    answer: describeAnswer(answer) ?? row.answer,
    shares: shares && row.targets.length > 1 ? row.targets.map(shareOf) : undefined,
  }
}

/** The table holds only the objects that have this very path, so the cost does not follow the host's size. */
function matchedTogether(entries: readonly Entry[], whole: Table, snapshot: ClusterSnapshot): Row[] {
  const route = entries[0]?.route
  if (!route) return []
  const subjects = distinct(entries.map(({ subject }) => subject))
  const objects = subjects.filter(subject => !isBound(subject)).map(reviewedOf)
  const table = { ...whole, ingresses: subjects.filter(isBound), objects }
  const matchesOn = (labels: string): RouteMatch[] => {
    for (const scheme of ['https', 'http'] as const) {
      for (const { request } of requestsFor({ host: route.host.replace('*', labels), path: route.path }, scheme)) {
        const { matches } = matchIn(table, request, snapshot)
        if (matches.length > 0) return matches.map(asRouteMatch)
      }
    }
    return []
  }
  const matches = groupBy(matchesOn('one'), ({ set }) => set.object)
  const isOneLabel = (route.host.startsWith('*.') && matches.size > 0 && matchesOn('one.two').length === 0) || undefined
  return entries.map(({ row }) => {
    const match = matches.get(row.object)?.find(({ field }) => field === row.field)
    return { ...(match ? completed(row, match) : row), isOneLabel }
  })
}

export function asMatched(entries: readonly Entry[], table: Table, snapshot: ClusterSnapshot): Row[] {
  const byPath = groupBy(entries, ({ route, row }) => `${route.host}\n${row.label}`)
  return concat(byPath.values(), same => matchedTogether(same, table, snapshot))
}
