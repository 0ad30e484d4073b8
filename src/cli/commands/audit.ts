import { Command, Option } from 'commander'
import { auditedObjects } from '../../engine/audit.js'
import { mergeReviews } from '../../engine/conflict-pairs.js'
import type { Review } from '../../engine/review.js'
import { reviewStored } from '../../engine/review-stored.js'
import { recognitionOf } from '../../explain/recognition.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Finding } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { matchesAny } from '../../toolkit/policy-scope.js'
import { loadSource, sourceOptions, type SourceOptions } from '../cluster-source.js'
import { formatAuditText } from '../formats/audit-text.js'
import { exitStatusOf, printReport, reportFailures, reportOptions, type ReportOptions } from '../reporting.js'
import { showProgress } from '../terminal.js'
import { findRule } from './rules.js'

interface AuditOptions extends SourceOptions, ReportOptions {
  readonly namespace?: readonly string[]
  readonly rule?: readonly string[]
}

function reviewAll(objects: readonly Reviewed[], store: ClusterStore): Review[] {
  const now = Date.now()
  return objects.map((object, done) => {
    if (done % 200 === 0) showProgress(`Reviewing: ${done} of ${objects.length}`)
    return reviewStored(object, store, now)
  })
}

async function audit(options: AuditOptions, catalogue: Catalogue): Promise<number> {
  const { namespace: namespaces, rule: rules } = options
  for (const id of rules ?? []) findRule(id, catalogue)
  showProgress('Reading the cluster')
  const { store } = await loadSource(options, catalogue)
  const objects = auditedObjects(store).filter(({ namespace }) => !namespaces || matchesAny(namespaces, namespace))
  const merged = mergeReviews(reviewAll(objects, store))
  showProgress('')

  const isWanted = ({ rule }: Finding): boolean => !rules || rules.includes(rule)
  const report = {
    findings: merged.findings.filter(isWanted),
    waived: merged.waived.filter(isWanted),
    reviewed: objects.map(object => ({ object })),
    errors: [],
    namespaces,
    recognised: recognitionOf(store),
    catalogue,
  }
  printReport(report, options, formatAuditText)
  reportFailures(merged.failures)
  return exitStatusOf(report, options)
}

const EXAMPLES = `
Examples:
  ingress-guard audit
  ingress-guard audit --policy policy.yaml -n 'team-*' --rule duplicate-route
  ingress-guard audit --state cluster-dump.yaml --format json`

export function auditCommand(catalogue: Catalogue): Command {
  const collect = (text: string, earlier: readonly string[] | undefined): string[] => [
    ...(earlier ?? []),
    ...splitList(text),
  ]
  const command = new Command('audit')
    .description('Review every stored Ingress, Service, Gateway and route at full severity, read-only')
    .option('-n, --namespace <glob>', 'only objects in these namespaces (repeatable)', collect)
    .addOption(new Option('-A, --all-namespaces', 'the default').conflicts('namespace').hideHelp())
    .option('--rule <id>', 'only findings of these rules (repeatable)', collect)
  for (const option of [...reportOptions(), ...sourceOptions()]) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (options: AuditOptions) => {
    process.exitCode = await audit(options, catalogue)
  })
}
