import { join } from 'node:path'
import t from 'tap'
import { checkCommand } from '../../src/cli/commands/check.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { action, runAction } from '../support/action.js'
import { folderWith } from '../support/folder.js'
import { gitIn } from '../support/git.js'

// This build only prints its arguments. pipelines.test.ts runs the Action with the real one.
const home = folderWith({ dist: { 'main.js': 'console.log(JSON.stringify(process.argv.slice(3)))' }, origin: {} })
const parsed = args => {
  const command = checkCommand(builtInCatalogue).exitOverride()
  const { operands, unknown } = command.parseOptions(args)
  return { ...command.opts(), paths: operands, unknown: unknown.join(' ') }
}
const optionsOf = async (inputs, runner = {}) =>
  parsed(JSON.parse((await runAction(inputs, { home, cwd: home, ...runner })).stdout))

t.test('inputs become the options of one run', async t => {
  for (const step of action.runs.steps) t.notMatch(step.run, '${{', 'nothing is interpolated into a script')
  t.hasStrict(await optionsOf({}, { env: { GITHUB_STEP_SUMMARY: 'summary' } }), {
    format: 'github',
    render: true,
    also: [{ format: 'markdown', file: 'summary' }],
    paths: ['.'],
    unknown: '',
  })
  t.notOk((await optionsOf({ paths: 'rendered.yaml' })).render, 'named paths are read as they are')
  const inputs = {
    paths: 'a b\nc\n',
    render: 'true',
    offline: 'true',
    'render-timeout': '7',
    exclude: '*\n$(exit)/**',
    config: 'guard.yaml',
    fix: 'true',
    'sarif-file': 'a.sarif',
    'markdown-file': 'a.md',
  }
  t.hasStrict(await optionsOf(inputs), {
    paths: ['a b', 'c'],
    render: true,
    offline: true,
    exclude: ['*', '$(exit)/**'],
    config: 'guard.yaml',
    fix: true,
    also: [{ file: 'a.sarif' }, { file: 'a.md' }],
    unknown: '',
  })
  t.match(await runAction({ render: 'yes' }, { home, cwd: home }), {
    code: 2,
    stdout: '"render" must be true or false',
  })
})

t.test('the base of a shallow checkout is fetched', async t => {
  const origin = join(home, 'origin')
  const git = (...args) => gitIn(origin, ...args)
  const commit = (...parents) =>
    git('commit-tree', git('write-tree'), `-m${parents.length}`, ...parents.flatMap(parent => ['-p', parent]))
  git('init', '--initial-branch=main')
  const old = commit()
  const tip = commit(old)
  const merge = commit(tip, git('commit-tree', git('write-tree'), '-mchange', '-p', old))
  git('update-ref', 'refs/heads/main', tip)
  git('update-ref', 'refs/heads/merge', merge)

  const pullRequest = { eventBase: old, env: { GITHUB_EVENT_NAME: 'pull_request', GITHUB_SHA: merge } }
  const rows = [
    ['auto', pullRequest, tip, 'true'],
    ['auto', { eventBase: old, env: { GITHUB_EVENT_NAME: 'merge_group' } }, old, 'false'],
    ['origin/main', {}, tip, 'false'],
  ]
  for (const [index, [base, runner, expected, isShallow]] of rows.entries()) {
    const cwd = join(home, `clone-${index}`)
    git('clone', '--depth=1', '--branch=merge', `file://${origin}`, cwd)
    t.equal((await optionsOf({ base }, { cwd, ...runner })).base, expected)
    t.equal(gitIn(cwd, 'cat-file', '-t', expected), 'commit')
    t.equal(gitIn(cwd, 'rev-parse', '--is-shallow-repository'), isShallow)
  }
  const cwd = join(home, 'clone-0')
  t.equal((await optionsOf({ base: 'auto' }, { cwd })).base, undefined, 'a push has no base')
  t.match(await runAction({ base: 'absent' }, { home, cwd }), { code: 2, stdout: 'fetch-depth: 0' })
})
