import { Command, Option } from 'commander'
import type { Catalogue } from '../../model/catalogue.js'
import { UsageError } from '../../util/usage-error.js'
import { parseGrouping } from '../audit/grouping.js'
import { reviewMigration, type MoveChoice } from '../audit/migration.js'
import { reviewCluster, type Audited } from '../audit/review-cluster.js'
import { loadSource, sourceOptions, type SourceOptions } from '../cluster-source.js'
import { EXIT } from '../exit.js'
import { formatAuditJson } from '../formats/audit-json.js'
import { formatAuditMarkdown } from '../formats/audit-markdown.js'
import { caveatsOf, type AuditReport } from '../formats/audit-report.js'
import { formatAuditText } from '../formats/audit-text.js'
import { MIGRATION_FORMATS } from '../formats/migration.js'
import { countsLine } from '../formats/migration-report.js'
import { otherInstalledPolicy } from '../installed-policy.js'
import { exitStatusOf, printReport, reportFailures, reportOptions, type ReportOptions } from '../reporting.js'
import { collectList } from '../options.js'
import { complain, showProgress } from '../terminal.js'
import { findRule } from './rules.js'

interface AuditOptions extends SourceOptions, ReportOptions, Partial<MoveChoice> {}

const AUDIT_FORMATS = { text: formatAuditText, markdown: formatAuditMarkdown, json: formatAuditJson }

function finish(report: AuditReport & Pick<Audited, 'failures'>, options: AuditOptions): number {
  reportFailures(report.failures)
  // Last, so that a long report does not push them off the screen.
  for (const caveat of caveatsOf(report)) complain(`warning: ${caveat}`)
  return exitStatusOf(report, options)
}

async function audit(options: AuditOptions, catalogue: Catalogue): Promise<number> {
  const { asClass, fromClass, format, also = [], strict } = options
  if (fromClass && asClass === undefined) throw new UsageError('--from-class needs --as-class.')
  showProgress('Reading the cluster')
  const { store, api, policyOrigin } = await loadSource(options, asClass ? catalogue.withSettings() : catalogue)
  for (const id of options.rule ?? []) findRule(id, store.catalogue)
  const otherInstalled =
    api && !options.installedPolicy ? await otherInstalledPolicy(api, store.policy, catalogue) : undefined
  const policy = { inUse: policyOrigin, otherInstalled }
  if (asClass === undefined) {
    const report = { ...reviewCluster(store, options, Date.now()), policy }
    printReport(report, options, AUDIT_FORMATS)
    return finish(report, options)
  }

  const report = { ...reviewMigration(store, { ...options, asClass }, Date.now()), policy }
  const { sorted } = report.migration
  printReport(report, options, MIGRATION_FORMATS)
  if (![format, ...also.map(file => file.format)].some(name => name in MIGRATION_FORMATS))
    complain(
      `${countsLine(sorted)} The format ${format} holds only the findings; text, markdown and json have the reasons.`,
    )
  const fails = sorted.some(({ status }) => status === 'blocked' || (strict && status !== 'ready'))
  return Math.max(finish(report, options), fails ? EXIT.findings : EXIT.clean)
}

const EXAMPLES = `
Examples:
  ingress-guard audit
  ingress-guard audit --policy policy.yaml -n 'team-*' --rule duplicate-route
  ingress-guard audit --installed-policy --group-by label:team --format markdown > report.md
  ingress-guard audit --severity deny --state cluster-dump.yaml --format json
  ingress-guard audit --as-class gatewayclass/eg --from-class nginx --group-by label:team`

export function auditCommand(catalogue: Catalogue): Command {
  const command = new Command('audit')
    .description('Review every stored Ingress, Service, Gateway and route at full severity, read-only')
    .option('-n, --namespace <glob>', 'only objects in these namespaces (repeatable)', collectList)
    .addOption(new Option('-A, --all-namespaces', 'the default').conflicts('namespace').hideHelp())
    .option('--rule <id>', 'only findings of these rules (repeatable)', collectList)
    .addOption(
      new Option('--severity <least>', 'only findings of at least this severity').choices(['deny', 'warn', 'info']),
    )
    .option(
      '--group-by <key>',
      "namespace, rule, or label:KEY (the object's label, else its Namespace's)",
      parseGrouping,
    )
    .option('--as-class <name>', 'sort the Ingresses by what a move to this IngressClass or GatewayClass needs')
    .option(
      '--from-class <name>',
      "with --as-class, move only these classes (repeatable; '' for none)",
      (text: string, earlier: readonly string[] | undefined) =>
        text ? collectList(text, earlier) : [...(earlier ?? []), ''],
    )
  for (const option of [...reportOptions(), ...sourceOptions()]) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (options: AuditOptions) => {
    process.exitCode = await audit(options, catalogue)
  })
}
