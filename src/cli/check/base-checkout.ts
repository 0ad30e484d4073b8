import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, parse, relative } from 'node:path'
import { findCheckout, type Checkout } from '../../render/checkout.js'
import { quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'

const DEEPEN = 'The clone is shallow: run git fetch --unshallow, or set fetch-depth: 0 for actions/checkout.'

interface Answer {
  /** Undefined if git failed. */
  readonly output: string | undefined
  readonly complaint: string
}

function git(folder: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Answer {
  const { error, status, stdout, stderr } = spawnSync('git', args, {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0', ...env },
  })
  if (error) throw new UsageError(`--base needs git on the PATH: ${error.message}`)
  return { output: status === 0 ? stdout.trim() : undefined, complaint: stderr.trim().split('\n')[0] ?? '' }
}

/** The real path of the root of the repository around a folder. */
export function rootAround(folder: string): string {
  const { output, complaint } = git(folder, ['rev-parse', '--show-toplevel'])
  if (!output) throw new UsageError(`--base needs a git repository around ${folder}: ${complaint}`)
  return realpathSync(output)
}

/** A shallow clone cannot walk to the parents of its last commit, but the commit still names them. */
function isParentOfHead(commit: string, root: string): boolean {
  const [header = ''] = git(root, ['cat-file', 'commit', 'HEAD']).output?.split('\n\n') ?? []
  return header.split('\n').includes(`parent ${commit}`)
}

/** Where the work branched off. Against the tip of `ref`, what others added since would look deleted. */
function commitToCompare(ref: string, root: string): string {
  if (ref === '' || ref.startsWith('-')) throw new UsageError(`--base needs a git revision, not ${quote(ref)}`)
  const fail = (cause: string, advice: string): never => {
    const isShallow = git(root, ['rev-parse', '--is-shallow-repository']).output === 'true'
    throw new UsageError(`--base: ${cause}. ${isShallow ? DEEPEN : advice}`)
  }
  const object = git(root, ['rev-parse', '--verify', '--quiet', ref]).output
  const commit = object && git(root, ['rev-parse', '--verify', '--quiet', `${object}^{commit}`]).output
  if (!commit || commit.startsWith('^'))
    return fail(`git knows no commit ${quote(ref)}`, 'Fetch it first. A branch of a remote is written as origin/main.')
  if (isParentOfHead(commit, root)) return commit
  return (
    git(root, ['merge-base', commit, 'HEAD']).output ??
    fail(`git finds no commit that ${quote(ref)} and HEAD share`, 'Name the branch that this work started from.')
  )
}

function listed(root: string, args: readonly string[]): string[] {
  return git(root, args).output?.split('\0').filter(Boolean) ?? []
}

/** Writes the files of a commit, by way of an index of its own. `git archive` would leave out what is marked export-ignore. */
function exportCommit(root: string, commit: string, into: string, scratch: string): void {
  mkdirSync(into, { recursive: true })
  const aside = mkdtempSync(join(scratch, 'index-'))
  // These would write into the repository, or run its programs.
  const settings = ['core.splitIndex=false', 'core.fsmonitor=', `core.hooksPath=${aside}`, 'submodule.recurse=false']
  const { output, complaint } = git(
    root,
    [...settings.flatMap(setting => ['-c', setting]), `--work-tree=${into}`, 'read-tree', '--reset', '-u', commit],
    { GIT_INDEX_FILE: join(aside, 'index'), GIT_LFS_SKIP_SMUDGE: '1' },
  )
  if (output === undefined) throw new UsageError(`--base: git cannot export ${commit} of ${root}: ${complaint}`)
  for (const entry of listed(root, ['ls-tree', '-r', '-d', '-z', commit])) {
    const [, pinned, path] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? []
    if (pinned && path && existsSync(join(root, path, '.git')))
      exportCommit(join(root, path), pinned, join(into, path), scratch)
  }
}

/** What `helm dependency build` fetched is not in git. Without it, a chart would build only in the working tree. */
function copyFetchedCharts(root: string, into: string): void {
  const definition = (folder: string, archive: string): string | undefined => {
    const file = join(folder, dirname(dirname(archive)), 'Chart.yaml')
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined
  }
  for (const archive of listed(root, ['ls-files', '-z', '--others', '--', ':(glob)**/charts/*.tgz']))
    if (definition(into, archive) !== undefined && definition(into, archive) === definition(root, archive))
      cpSync(join(root, archive), join(into, archive))
}

/**
 * Runs `work` with the working directory at the like place in a copy of the repository as it was at `ref`. Nothing
 * else may use relative paths meanwhile, and nothing of the copy can be read afterwards.
 */
export async function inCheckoutAt<Result>(
  ref: string,
  work: (checkout: Checkout) => Promise<Result>,
  root = rootAround('.'),
): Promise<Result> {
  const commit = commitToCompare(ref, root)
  const home = process.cwd()
  const checkout = { root: relative(home, root) || '.', remotes: findCheckout(root).remotes }
  const scratch = mkdtempSync(join(tmpdir(), 'ingress-guard-base-'))
  // The whole path is kept, so that relative paths hold even if the working directory is outside the repository.
  const like = (path: string): string => join(scratch, 'tree', relative(parse(path).root, path))
  try {
    exportCommit(root, commit, like(root), scratch)
    copyFetchedCharts(root, like(root))
    mkdirSync(like(home), { recursive: true })
    process.chdir(like(home))
    return await work(checkout)
  } finally {
    process.chdir(home)
    rmSync(scratch, { recursive: true, force: true })
  }
}
