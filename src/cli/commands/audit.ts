import { Command, Option } from 'commander'
import type { Catalogue } from '../../model/catalogue.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { parseGrouping } from '../audit/grouping.js'
import { reviewCluster, type AuditChoice } from '../audit/review-cluster.js'
import { loadSource, sourceOptions, type SourceOptions } from '../cluster-source.js'
import { formatAuditJson } from '../formats/audit-json.js'
import { formatAuditMarkdown } from '../formats/audit-markdown.js'
import { caveatsOf, type AuditReport } from '../formats/audit-report.js'
import { formatAuditText } from '../formats/audit-text.js'
import { otherInstalledPolicy } from '../installed-policy.js'
import { exitStatusOf, printReport, reportFailures, reportOptions, type ReportOptions } from '../reporting.js'
import { complain, showProgress } from '../terminal.js'
import { findRule } from './rules.js'

interface AuditOptions extends SourceOptions, ReportOptions, AuditChoice {}

const AUDIT_FORMATS = { text: formatAuditText, markdown: formatAuditMarkdown, json: formatAuditJson }

async function audit(options: AuditOptions, catalogue: Catalogue): Promise<number> {
  showProgress('Reading the cluster')
  const { store, api, policyOrigin } = await loadSource(options, catalogue)
  for (const id of options.rule ?? []) findRule(id, store.catalogue)
  const otherInstalled =
    api && !options.installedPolicy ? await otherInstalledPolicy(api, store.policy, catalogue) : undefined
  const { failures, ...audited } = reviewCluster(store, options, Date.now())
  const report: AuditReport = { ...audited, policy: { inUse: policyOrigin, otherInstalled } }

  printReport(report, options, AUDIT_FORMATS)
  reportFailures(failures)
  // Last, so that a long report does not push them off the screen.
  for (const caveat of caveatsOf(report)) complain(`warning: ${caveat}`)
  return exitStatusOf(report, options)
}

const EXAMPLES = `
Examples:
  ingress-guard audit
  ingress-guard audit --policy policy.yaml -n 'team-*' --rule duplicate-route
  ingress-guard audit --installed-policy --group-by label:team --format markdown > report.md
  ingress-guard audit --severity deny --state cluster-dump.yaml --format json`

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
    .addOption(
      new Option('--severity <least>', 'only findings of at least this severity').choices(['deny', 'warn', 'info']),
    )
    .option(
      '--group-by <key>',
      "namespace, rule, or label:KEY (the object's label, else its Namespace's)",
      parseGrouping,
    )
  for (const option of [...reportOptions(), ...sourceOptions()]) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (options: AuditOptions) => {
    process.exitCode = await audit(options, catalogue)
  })
}
