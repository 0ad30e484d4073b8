import { withMigration, type Sorted } from '../../explain/migration/index.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { matchesAny } from '../../toolkit/policy-scope.js'
import { groupBy } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import { urgencyOf, type MigrationReport } from '../formats/migration-report.js'
import { labelFor } from './grouping.js'
import { reviewCluster, type AuditChoice, type Audited } from './review-cluster.js'

export interface MoveChoice extends AuditChoice {
  readonly asClass: string
  readonly fromClass?: readonly string[]
}

/** The audit as it would be after the move, and each team's Ingresses, the most urgent first. */
export function reviewMigration(
  store: ClusterStore,
  choice: MoveChoice,
  now: number,
): Audited & Pick<MigrationReport, 'migration'> {
  const { namespace: namespaces, groupBy: grouping } = choice
  const isSelected = ({ namespace }: Sorted['ingress']): boolean => !namespaces || matchesAny(namespaces, namespace)
  const teamOf = ({ ingress }: Sorted): string | undefined =>
    grouping?.by === 'label' ? labelFor(ingress, grouping.key, new StoreView(store)) : ingress.namespace
  return withMigration(store, { ...choice, isSelected }, now, migration => {
    const sorted = migration.sorted.toSorted((a, b) => urgencyOf([b]) - urgencyOf([a]))
    const teams = [...groupBy(sorted, teamOf)]
      .map(([name, own]) => ({ name, sorted: own }))
      .sort((a, b) => urgencyOf(b.sorted) - urgencyOf(a.sorted) || compareText(a.name ?? '', b.name ?? ''))
    const listsAll = choice.rule !== undefined || choice.severity !== undefined
    return { ...reviewCluster(store, choice, now), migration: { ...migration, sorted, teams, listsAll } }
  })
}
