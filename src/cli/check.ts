import { Command, Option } from 'commander'
import { reviewApply } from '../engine/apply.js'
import { createStore } from '../engine/catalogue.js'
import { readManifests, type LocatedResource } from '../input/manifests.js'
import type { Finding } from '../model/finding.js'
import { identityOf } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { messageOf } from '../model/text.js'
import { loadCluster, loadState, sourceOptions, type SourceOptions } from './cluster-source.js'
import { EXIT, UsageError } from './exit.js'
import { formats, type Format } from './formats/index.js'
import { countOf, type Report } from './formats/report.js'
import { complain } from './terminal.js'

interface CheckOptions extends SourceOptions {
  readonly cluster?: boolean
  readonly namespace: string
  readonly format: Format
  readonly strict?: boolean
}

async function loadStore(options: CheckOptions): Promise<ClusterStore> {
  if (options.cluster) return (await loadCluster(options)).store
  if (options.kubeconfig ?? options.context) throw new UsageError('check reads a cluster only with --cluster')
  return options.state ? loadState(options.state, options.namespace) : createStore()
}

function toReport(findings: readonly Finding[], resources: readonly LocatedResource[]): Report {
  const located = new Map(resources.map(entry => [identityOf(entry.resource), entry]))
  const count = (kind: string): number => [...located.values()].filter(({ resource }) => resource.kind === kind).length
  return {
    findings: findings.map(finding => ({
      ...finding,
      position: located.get(identityOf(finding.object))?.locate(finding.field),
      otherPosition:
        finding.other && located.get(identityOf(finding.other))?.locate(finding.otherField ?? 'metadata.name'),
    })),
    reviewed: { ingresses: count('Ingress'), services: count('Service') },
  }
}

async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  const store = await loadStore(options)
  const { resources, errors } = await readManifests(paths, options.namespace)
  const { findings, failures } = reviewApply(
    resources.map(({ resource }) => resource),
    store,
    { mutated: options.state !== undefined },
  )
  const report = toReport(findings, resources)

  process.stdout.write(formats[options.format](report))
  for (const error of errors) complain(error.message)
  for (const { rule, error } of failures)
    complain(`Rule ${rule} was skipped after an internal error: ${messageOf(error)}`)
  if (errors.length > 0) return EXIT.unusable
  if (report.reviewed.ingresses + report.reviewed.services === 0) complain('The input has no Ingress or Service.')
  return countOf(report, 'deny') > 0 || (options.strict && countOf(report, 'warn') > 0) ? EXIT.findings : EXIT.clean
}

const EXAMPLES = `
Examples:
  helm template shop ./chart | ingress-guard check -n shop -
  ingress-guard check deploy/ --state cluster-dump.yaml
  ingress-guard check ingress.yaml --cluster --format json

Exit status: 0 no denial, 1 denials (with --strict: or warnings), 2 bad usage or unreadable input.`

export function checkCommand(): Command {
  const command = new Command('check')
    .description('Review manifests as one apply')
    .argument('<path...>', 'files, folders, or - for standard input')
    .option('-n, --namespace <name>', 'the namespace of objects that name none', 'default')
    .addOption(new Option('--format <name>', 'the form of the output').choices(Object.keys(formats)).default('text'))
    .option('--strict', 'exit with 1 on warnings too')
    .addOption(new Option('--cluster', 'judge against the live cluster, read-only').conflicts('state'))
  for (const option of sourceOptions()) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (paths: string[], options: CheckOptions) => {
    process.exitCode = await check(paths, options)
  })
}
