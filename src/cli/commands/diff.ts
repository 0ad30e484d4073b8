import { isatty } from 'node:tty'
import { Command, Option } from 'commander'
import type { Catalogue } from '../../model/catalogue.js'
import { UsageError } from '../../util/usage-error.js'
import { loadStore, readOptions, type ReadOptions } from '../check/options.js'
import { sourceOptions } from '../cluster-source.js'
import { EXIT } from '../exit.js'
import { formatOption } from '../options.js'
import { complain, showProgress, wantsColour } from '../terminal.js'

interface DiffOptions extends ReadOptions {
  readonly format: 'text' | 'markdown' | 'json'
  readonly all?: boolean
}

function pathsOf(paths: readonly string[], options: DiffOptions): { before: string | undefined; after: string } {
  const [first, second, third] = paths
  if (first !== undefined && second === undefined && (options.cluster ?? options.state))
    return { before: undefined, after: first }
  if (first === undefined || second === undefined || third !== undefined)
    throw new UsageError('diff needs two paths, BEFORE and AFTER, or one with --base REF, --cluster or --state')
  if (first === '-' && second === '-') throw new UsageError('only one side can be standard input')
  return { before: first, after: second }
}

async function diff(paths: readonly string[], options: DiffOptions, builtIn: Catalogue): Promise<number> {
  if (options.base !== undefined && paths.length === 0) throw new UsageError('diff --base needs a path, such as .')
  const twoPaths = options.base === undefined ? pathsOf(paths, options) : undefined
  // Loaded late, so that other commands start no slower.
  const [{ compareRevisions }, { readSince, readTwoPaths }, { DIFF_FORMATS }] = await Promise.all([
    import('../diff/compare-revisions.js'),
    import('../diff/revisions.js'),
    import('../formats/diff.js'),
  ])
  const state = await loadStore('diff', options, builtIn.withSettings())
  const revisions = twoPaths
    ? await readTwoPaths(twoPaths, options, state.catalogue)
    : await readSince(paths, options, state.catalogue)
  const report = compareRevisions(revisions, state)

  showProgress('')
  const colour = wantsColour(isatty(process.stdout.fd), process.env)
  process.stdout.write(DIFF_FORMATS[options.format](report, { colour, isWhole: options.all === true }))
  if (!report.hasRoutes && options.format === 'json') complain('Nothing was compared: neither side has a route.')
  return report.changes.length > 0 || report.unknown.some(({ differs }) => differs) ? EXIT.findings : EXIT.clean
}

const EXAMPLES = `
Examples:
  ingress-guard diff ingresses/ routes/ --state cluster-dump.yaml
  ingress-guard diff --base origin/main . --render --format markdown
  ingress-guard diff --cluster deploy/

Exit status: 0 the same behaviour, 1 a change, or a difference that cannot be modelled, 2 bad usage or unreadable input.`

export function diffCommand(catalogue: Catalogue): Command {
  const command = new Command('diff')
    .description('Show which requests fare otherwise after a change, across kinds and controllers')
    .usage('[options] BEFORE AFTER | --base REF PATH... | --cluster AFTER')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--base <ref>', 'compare the paths with what they were at this git revision')
    .addOption(new Option('--cluster', 'take the live cluster as the state, read-only').conflicts('state'))
    .option('--all', 'list every request of a group, and the unknowns that both sides have')
  for (const option of [...readOptions(), formatOption(['text', 'markdown', 'json']), ...sourceOptions()])
    command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (paths: string[], options: DiffOptions) => {
    process.exitCode = await diff(paths, options, catalogue)
  })
}
