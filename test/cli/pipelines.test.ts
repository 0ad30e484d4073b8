// The pipelines of docs/ci.md, with the real build, git, helm and kustomize.
import { readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import t from 'tap'
import { parse } from 'yaml'
import { ingress } from '../../src/toolkit/examples.js'
import { runAction } from '../support/action.js'
import { folderWith } from '../support/folder.js'
import { gitIn } from '../support/git.js'
import { cli, run } from '../support/process.js'
import { toYaml } from '../support/review.js'
import { isSarif } from '../support/sarif.js'
import { findTool, needsOnly } from '../support/tools.js'

const TOOLS = ['helm', 'kustomize']
const PATH = [...TOOLS.map(tool => dirname(findTool(tool) ?? '')), process.env.PATH].join(delimiter)
const withTools = needsOnly(...TOOLS)
const home = resolve('.')
const read = (...path) => readFileSync(join(...path), 'utf8')

const nginx = (name, annotations = {}) =>
  toYaml([ingress(`shop/${name}`, { className: 'nginx', path: `/${name}`, annotations })])
const BAD = { 'nginx.ingress.kubernetes.io/whitelist-source-range': 'nowhere' }
const MISSPELT = nginx('slip', { 'nginx.ingress.kubernetes.io/proxy-body-sise': '8m' })
const MENDED = MISSPELT.replace('sise', 'size')
const FILES = {
  '.github/workflows/ci.yaml': 'on: push\n',
  'charts/shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'charts/shop/values.yaml': 'to: nowhere\n',
  'charts/shop/templates/ingress.yaml': nginx('chart', BAD).replace('nowhere', '{{ .Values.to }}'),
  'base/kustomization.yaml': 'resources: [ingress.yaml]\n',
  'base/ingress.yaml': nginx('web'),
  'prod/kustomization.yaml': 'resources: [../base]\npatches: [{ path: patch.yaml }]\n',
  'prod/patch.yaml': toYaml([
    {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'Ingress',
      metadata: { name: 'web', namespace: 'shop', annotations: BAD },
    },
  ]),
}
const FAULTY = ['charts/shop/templates/ingress.yaml', 'prod/patch.yaml']
const annotated = stdout => (stdout.match(/(?<=^::(error|warning) file=)[^,]+/gm) ?? []).sort()

function commitAll(cwd) {
  gitIn(cwd, 'add', '--all')
  gitIn(cwd, 'commit', '--allow-empty', '-mchange')
  return gitIn(cwd, 'rev-parse', 'HEAD')
}

function repository(files) {
  const cwd = folderWith(files)
  gitIn(cwd, 'init', '--initial-branch=main')
  commitAll(cwd)
  return cwd
}

function sarifIn(t, text) {
  const log = JSON.parse(text)
  t.ok(isSarif(log), 'valid SARIF', { errors: isSarif.errors })
  return log.runs[0]
}

t.test('the Action, with no input, renders and writes only its summary', withTools, async t => {
  const [cwd, summary] = [repository(FILES), join(folderWith(), 'summary')]
  const { code, stdout, stderr } = await runAction({}, { home, cwd, env: { PATH, GITHUB_STEP_SUMMARY: summary } })
  t.strictSame({ code, stderr, files: annotated(stdout) }, { code: 1, stderr: '', files: FAULTY })
  t.match(read(summary), /ingress-guard: failed[^]*Denials \(2\)/)
  t.equal(gitIn(cwd, 'status', '--porcelain'), '')
})

t.test('the Action, on the shallow checkout of a pull request', withTools, async t => {
  const origin = repository(FILES)
  const odd = '-a $(exit 9) `exit 9`.yaml'
  const added = {
    [odd]: nginx('new', BAD),
    'waived.yaml': nginx('waived', { ...BAD, 'ingress-guard/ignore': 'nginx-invalid-value' }),
    'vendor/theirs.yaml': nginx('theirs', BAD),
  }
  const eventBase = gitIn(origin, 'rev-parse', 'HEAD')
  gitIn(origin, '--work-tree', folderWith(added), 'add', '--no-all', '.')
  gitIn(origin, 'commit', '-mchange')
  const cwd = folderWith()
  gitIn(origin, 'clone', '--depth=1', `file://${origin}`, cwd)

  const env = { PATH, GITHUB_EVENT_NAME: 'pull_request', GITHUB_SHA: gitIn(cwd, 'rev-parse', 'HEAD') }
  const inputs = {
    base: 'auto',
    offline: 'true',
    exclude: 'vendor/**',
    'sarif-file': 'a.sarif',
    'markdown-file': 'a.md',
  }
  const { code, stdout } = await runAction(inputs, { home, cwd, eventBase, env })
  t.strictSame({ code, files: annotated(stdout) }, { code: 1, files: [odd] })
  t.match(read(cwd, 'a.md'), /2 old findings[^]*Denials \(1\)[^]*Waived \(1\)/)
  const { results, properties } = sarifIn(t, read(cwd, 'a.sarif'))
  t.equal(results.length, 1)
  t.match(properties.waived, [{ file: 'waived.yaml' }])
})

t.test('the Action fixes', async t => {
  const cwd = repository({ 'slip.yaml': MISSPELT })
  t.match(await runAction({ fix: 'true', strict: 'true' }, { home, cwd }), { code: 0 })
  t.equal(read(cwd, 'slip.yaml'), MENDED)
})

/** As pre-commit starts it: the entry, the arguments, and then the files that changed. */
function runHook(id, cwd, files, ownArgs?) {
  const { entry, args = [], pass_filenames = true } = parse(read('.pre-commit-hooks.yaml')).find(hook => hook.id === id)
  return cli([...entry.split(' ').slice(1), ...(ownArgs ?? args), ...(pass_filenames ? files : [])], {
    cwd,
    env: { PATH },
  })
}

t.test('the hooks for changed files pass over all but manifests', async t => {
  const files = { ...FILES, '--slip.yaml': MISSPELT }
  const [cwd, names] = [repository(files), Object.keys(files)]
  t.match(await runHook('ingress-guard', cwd, names), { code: 0, stderr: /^$/, stdout: /^--slip\.yaml:\d+:\d+: warn/ })
  t.match(await runHook('ingress-guard-fix', cwd, names), { code: 0 })
  t.equal(read(cwd, '--slip.yaml'), MENDED)
  t.equal(gitIn(cwd, 'diff', '--name-only'), '--slip.yaml')
})

t.test('the hook that renders reviews the whole repository', withTools, async t => {
  const cwd = repository(FILES)
  const hook = args => runHook('ingress-guard-render', cwd, ['base/ingress.yaml'], args)
  t.match(await hook(undefined), { code: 1, stdout: /2 denials/ })
  writeFileSync(join(cwd, 'new.yaml'), nginx('new', BAD))
  t.match(await hook(['--offline', '--base', 'HEAD']), { code: 1, stdout: /^new\.yaml:[^]*\n1 new denial/ })
})

t.test("every format of piped helm output points at the chart's template", withTools, async t => {
  const cwd = folderWith(FILES)
  const { stdout: input } = await run(findTool('helm'), ['template', 'shop', 'charts/shop'], { cwd })
  const also = ['sarif', 'json', 'github'].map(format => `--also=${format}=${format}.out`)
  const { stdout } = await cli(['check', '-', ...also], { cwd, input })
  const { results } = sarifIn(t, read(cwd, 'sarif.out'))
  const uri = 'charts/shop/templates/ingress.yaml'
  const startLine = FILES[uri].split('\n').findIndex(line => line.includes('.Values.to')) + 1
  t.hasStrict(results, [{ locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }] }])
  t.match(stdout, new RegExp(`^${uri}:${startLine}:`))
  t.hasStrict(JSON.parse(read(cwd, 'json.out')).findings, [{ file: uri, line: startLine }])
  t.match(read(cwd, 'github.out'), `::error file=${uri},line=${startLine},`)
})

t.test('audit writes Markdown too', async t => {
  const cwd = folderWith({ 'state.yaml': nginx('web', BAD) })
  t.match(await cli(['audit', '--state=state.yaml', '--format=markdown'], { cwd }), {
    code: 1,
    stdout: /^<!-- ingress-guard -->[^]*## Namespace `shop`[^]*Denial\*\*: `Ingress shop\/web`/,
  })
})
