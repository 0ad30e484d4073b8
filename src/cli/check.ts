import { Command, Option } from 'commander'
import { reviewApply } from '../engine/apply.js'
import { createStore } from '../engine/catalogue.js'
import type { Review } from '../engine/review.js'
import { readManifests, type LocatedResource } from '../input/manifests.js'
import type { Finding } from '../model/finding.js'
import { identityOf } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { loadCluster, loadPolicy, loadState, sourceOptions, type SourceOptions } from './cluster-source.js'
import { EXIT, UsageError } from './exit.js'
import { formats } from './formats/index.js'
import { countKinds, type PlacedFinding, type Report } from './formats/report.js'
import { exitStatusOf, reportFailures, reportOptions, type ReportOptions } from './reporting.js'
import { complain } from './terminal.js'

interface CheckOptions extends SourceOptions, ReportOptions {
  readonly cluster?: boolean
  readonly namespace: string
}

async function loadStore(options: CheckOptions): Promise<ClusterStore> {
  if (options.cluster) return (await loadCluster(options)).store
  if (options.kubeconfig ?? options.context) throw new UsageError('check reads a cluster only with --cluster')
  return options.state ? loadState(options.state, options.namespace) : createStore()
}

function toReport({ findings, waived }: Review, resources: readonly LocatedResource[]): Report {
  const located = new Map(resources.map(entry => [identityOf(entry.resource), entry]))
  const place = (finding: Finding): PlacedFinding => ({
    ...finding,
    position: located.get(identityOf(finding.object))?.locate(finding.field),
    otherPosition:
      finding.other && located.get(identityOf(finding.other))?.locate(finding.otherField ?? 'metadata.name'),
  })
  const reviewed = countKinds([...located.values()].map(({ resource }) => resource))
  return { findings: findings.map(place), waived: waived.map(place), reviewed }
}

async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  const policy = await loadPolicy(options)
  const store = await loadStore(options)
  store.setPolicy(policy)
  const { resources, errors } = await readManifests(paths, options.namespace)
  const manifests = resources.map(({ resource }) => resource)
  const review = reviewApply(manifests, store, { mutated: options.state !== undefined, now: Date.now() })
  const report = toReport(review, resources)

  process.stdout.write(formats[options.format](report))
  for (const error of errors) complain(error.message)
  reportFailures(review.failures)
  if (errors.length > 0) return EXIT.unusable
  if (report.reviewed.ingresses + report.reviewed.services === 0) complain('The input has no Ingress or Service.')
  return exitStatusOf(report, options)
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
    .addOption(new Option('--cluster', 'judge against the live cluster, read-only').conflicts('state'))
  for (const option of [...reportOptions(), ...sourceOptions()]) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (paths: string[], options: CheckOptions) => {
    process.exitCode = await check(paths, options)
  })
}
