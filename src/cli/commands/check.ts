import { existsSync } from 'node:fs'
import { Command, Option } from 'commander'
import { loadConfig } from '../../input/config.js'
import type { Input } from '../../input/targets.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Mode, Policy } from '../../model/policy.js'
import { UsageError } from '../../util/usage-error.js'
import { readRevisions } from '../check/base.js'
import { fixInput } from '../check/fix.js'
import { loadStore, readOptions, type CheckOptions } from '../check/options.js'
import { unmatchedTargetPaths } from '../check/read-input.js'
import { reviewInput, type Checked } from '../check/review-input.js'
import { sourceOptions } from '../cluster-source.js'
import { invokedAs } from '../help.js'
import { collect } from '../options.js'
import { exitStatusOf, printReport, reportFailures, reportOptions } from '../reporting.js'
import { complain } from '../terminal.js'

/** Overrides keep what they say about single rules. */
function inMode(policy: Policy, mode: Mode): Policy {
  return { ...policy, mode, overrides: policy.overrides.map(override => ({ ...override, mode: undefined })) }
}

async function check(paths: readonly string[], options: CheckOptions, builtIn: Catalogue): Promise<number> {
  if (options.kustomize !== undefined)
    throw new UsageError(
      `check has no -k. Use --render, or run: kubectl kustomize ${options.kustomize} | ${invokedAs()} check -`,
    )
  if (paths.length === 0) throw new UsageError('check needs a path: a file, a folder, or - for standard input')
  const store = await loadStore('check', options, builtIn)
  const { catalogue } = store
  if (options.mode) store.setPolicy(inMode(store.policy, options.mode))
  const { input, remaining, base } = await readRevisions(paths, options, catalogue)
  const settings = { mutated: options.state !== undefined, now: Date.now(), base }
  const review = (manifests: Input): Checked => reviewInput(manifests, store, settings)
  const report = options.fix
    ? await fixInput(input, { paths: remaining, options, catalogue, review, say: complain })
    : review(input)

  printReport(report, options)
  reportFailures(report.failures)
  if (report.errors.some(({ file }) => existsSync(file) && !paths.includes(file)))
    complain('If such a file is not meant for a cluster, leave it out with --exclude.')
  return exitStatusOf(report, options)
}

const EXAMPLES = `
Examples:
  ingress-guard check . --render
  ingress-guard check . --render --base origin/main
  ingress-guard check deploy/ --fix
  ingress-guard check deploy/ --policy policy.yaml --mode enforce
  helm template shop ./chart | ingress-guard check -n shop -
  ingress-guard check deploy/ --state cluster-dump.yaml
  ingress-guard check ingress.yaml --cluster --format json
  ingress-guard check deploy/ --format sarif > ingress-guard.sarif

Exit status: 0 no denial, 1 denials (with --strict: or warnings), 2 bad usage or unreadable input.`

export function checkCommand(catalogue: Catalogue): Command {
  const command = new Command('check')
    .description('Review manifests as one apply')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('-f, --filename <path>', 'a path, as kubectl takes it (repeatable)', collect)
    .addOption(new Option('-R, --recursive', 'folders are always read in full').hideHelp())
    .addOption(new Option('-k, --kustomize <folder>').hideHelp())
    .option('--base <ref>', 'report only what is new since this git revision')
    .option('--fix', 'write the patches that are certain into the files')
    .addOption(
      new Option('--mode <name>', "outranks the policy's mode, and those of its overrides").choices([
        'enforce',
        'warn',
      ]),
    )
    .addOption(new Option('--cluster', 'judge against the live cluster, read-only').conflicts('state'))
  for (const option of [...readOptions(), ...reportOptions(), ...sourceOptions()]) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (paths: string[], options: CheckOptions) => {
    const all = [...(options.filename ?? []), ...paths]
    const loadedConfig = await loadConfig(options.config, all)
    for (const warning of unmatchedTargetPaths(loadedConfig)) complain(`warning: ${warning}`)
    process.exitCode = await check(all, { ...options, loadedConfig }, catalogue)
  })
}
