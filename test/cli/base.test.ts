import { readdirSync, readFileSync, statSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import t from 'tap'
import { whatBreaks } from '../../src/engine/deletions.js'
import { identityOf } from '../../src/model/resource.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { gitIn } from '../support/git.js'
import { cli } from '../support/process.js'
import { checkIn, commit, edit, repositoryWith, treeWith, type Files, type Run } from '../support/repository.js'
import { decodeAll, toYaml, verdicts } from '../support/review.js'
import { storeFromState } from '../support/store.js'
import { findTool, needsOnly } from '../support/tools.js'

const site = (key: string, options = {}) => ingress(key, { className: 'nginx', ...options })
const faulty = (key: string, options = {}) =>
  site(key, { annotations: { 'nginx.ingress.kubernetes.io/whitelist-source-range': '10.0.0.0/33' }, ...options })
const web = service('a/web')
const nginx = ingressClass('nginx', 'k8s.io/ingress-nginx')
const blog = { host: 'blog.example.com' }
const unfilled = { host: 'shop.${DOMAIN}' }
const unfilledWeb = { ...web, spec: { ports: [{ port: '$PORT' }] } }
const VARIABLE = 'warn placeholder-value'
const FAULT = 'deny nginx-invalid-value'
const NO_SERVICE = 'warn backend-service-missing'
const BROKEN = 'apiVersion: v1\nkind: Service\nmetadata: {name: web, namespace: a\n'
const TARGETS = { '.ingress-guard.yaml': 'targets: {east: {paths: [east]}, west: {paths: [west]}}' }
const renameFile = (name: string) => readFileSync(`test/inputs/trees/rename/${name}.yaml`, 'utf8')

function change(before: Files, after: Files, run: Run = {}) {
  return checkIn(edit(repositoryWith(before), after), { base: 'main', ...run })
}

const CHANGES: [name: string, before: Files, after: Files, found: string[], said?: RegExp, run?: Run][] = [
  ['nothing changes', { 'a.yaml': [faulty('a/shop'), site('b/shop'), site('c/x', { host: '${HOST}' })] }, {}, []],
  ['a new fault', { 'a.yaml': [site('a/shop')] }, { 'a.yaml': [faulty('a/shop')] }, [`${FAULT} a.yaml`]],
  ['an edit beside an old fault', { 'a.yaml': [faulty('a/shop')] }, { 'a.yaml': [faulty('a/shop', blog)] }, []],
  ['a file moves', { 'a.yaml': [faulty('a/shop')] }, { 'a.yaml': null, 'apps/b.yaml': [faulty('a/shop')] }, []],
  [
    'a new object with an old kind of fault',
    { 'a.yaml': [faulty('a/shop')] },
    { 'b.yaml': [faulty('a/blog', blog)] },
    [`${FAULT} b.yaml`],
  ],
  [
    'the newcomer is blamed for a conflict',
    { 'z.yaml': [site('z/shop')] },
    { 'a.yaml': [site('a/shop')] },
    ['deny duplicate-route a.yaml'],
  ],
  [
    'the edited object is blamed for a conflict',
    { 'a.yaml': [site('a/shop', blog)], 'z.yaml': [site('z/shop')] },
    { 'a.yaml': [site('a/shop')] },
    ['deny duplicate-route a.yaml'],
  ],
  [
    'a fault is copied to another environment',
    { 'prod/a.yaml': [site('a/shop')], 'test/a.yaml': [faulty('a/shop')] },
    { 'prod/a.yaml': [faulty('a/shop')] },
    [`${FAULT} prod/a.yaml`],
  ],
  [
    'a rename needs no owner labels',
    { 'a.yaml': renameFile('state') },
    { 'a.yaml': `${toYaml([nginx, web])}---\n${renameFile('pr')}` },
    ['info duplicate-route a.yaml'],
    /rename of Ingress a\/web/,
  ],
  [
    'a rename keeps its faults old',
    { 'a.yaml': [faulty('a/shop')] },
    { 'a.yaml': [faulty('a/store')] },
    ['info duplicate-route a.yaml'],
  ],
  [
    'a rename with a new fault',
    { 'a.yaml': [site('a/shop')] },
    { 'a.yaml': [faulty('a/store')] },
    [`${FAULT} a.yaml`, 'info duplicate-route a.yaml'],
  ],
  [
    'a rename of an object that the cluster holds',
    { 'a.yaml': [site('a/shop')] },
    { 'a.yaml': [site('a/store')] },
    ['info duplicate-route a.yaml'],
    /rename/,
    { stored: [nginx, web, site('a/shop')] },
  ],
  [
    'a move across namespaces',
    { 'a.yaml': [site('a/shop')] },
    { 'a.yaml': [site('b/shop')] },
    ['warn duplicate-route a.yaml'],
    /hand-over-to: b/,
  ],
  [
    'a Service in use is dropped',
    { 'a.yaml': renameFile('state') },
    { 'a.yaml': `${toYaml([nginx])}---\n${renameFile('pr-drops-service')}` },
    [`${NO_SERVICE} a.yaml`],
    /This change deletes Service a\/web\./,
  ],
  ['a Service goes with its route', { 'a.yaml': [site('a/shop'), web] }, { 'a.yaml': null }, []],
  [
    'a Service goes from one environment',
    { 'prod/a.yaml': [site('a/shop')], 'prod/s.yaml': [web], 'test/a.yaml': [site('a/shop')], 'test/s.yaml': [web] },
    { 'prod/s.yaml': null },
    [`${NO_SERVICE} prod/a.yaml`],
  ],
  [
    'a Service goes that a route in the cluster uses',
    { 's.yaml': [web] },
    { 's.yaml': null },
    [`${NO_SERVICE} a/shop`],
    /deletes Service a\/web/,
    { stored: [nginx, web, site('a/shop')] },
  ],
  [
    'a named file and a named folder are deleted',
    { 'a.yaml': [site('a/shop')], 'b.yaml': [site('b/blog', blog)], 'services/s.yaml': [web] },
    { 'b.yaml': null, services: null },
    [`${NO_SERVICE} a.yaml`],
    /deletes Service a\/web/,
    { paths: ['a.yaml', 'b.yaml', 'services'] },
  ],
  ['the only path is deleted', { 'app/a.yaml': [faulty('a/shop')] }, { app: null }, [], undefined, { paths: ['app'] }],
  [
    'the only path is new',
    {},
    { 'app/a.yaml': [faulty('a/shop')] },
    [`${FAULT} app/a.yaml`],
    undefined,
    { paths: ['app'] },
  ],
  [
    'each target has a base of its own',
    { ...TARGETS, 'east/a.yaml': [faulty('a/shop')], 'west/a.yaml': [site('b/shop')] },
    { 'west/a.yaml': [faulty('b/shop')] },
    [`${FAULT} west/a.yaml`],
  ],
  [
    'a Service goes from a file with routes of an unknown kind',
    { 'a.yaml': [site('a/shop'), web] },
    {
      'a.yaml': [site('a/shop'), { apiVersion: 'apisix.apache.org/v2', kind: 'ApisixRoute', metadata: { name: 'x' } }],
    },
    [`${NO_SERVICE} a.yaml`],
  ],
  ['a new variable', { 'a.yaml': [site('a/shop')] }, { 'a.yaml': [site('a/shop', unfilled)] }, [`${VARIABLE} a.yaml`]],
  [
    'a rename keeps its variable old',
    { 'a.yaml': [site('a/shop', unfilled)] },
    { 'a.yaml': [site('a/store', unfilled)] },
    ['info duplicate-route a.yaml'],
  ],
  [
    'a Service whose port becomes a variable is not deleted',
    { 'a.yaml': [site('a/shop')], 's.yaml': [web] },
    { 's.yaml': [unfilledWeb] },
    [`${VARIABLE} s.yaml`],
  ],
  ['a port that was a variable moves', { 's.yaml': [unfilledWeb] }, { 's.yaml': null, 't.yaml': [unfilledWeb] }, []],
  ['targets are introduced', { 'east/a.yaml': [faulty('a/shop')], 'west/a.yaml': [site('b/shop')] }, TARGETS, []],
]

for (const [name, before, after, want, words, run] of CHANGES)
  t.test(name, async t => {
    const { found, said, errors } = await change(before, after, run)
    t.strictSame({ found, errors }, { found: want, errors: [] }, said || 'silence')
    if (words) t.match(said, words)
  })

t.test('what cannot be read', async t => {
  const route = { 'a.yaml': [site('a/shop')] }
  const still = await change({ ...route, 's.yaml': BROKEN }, {})
  t.strictSame(still.errors, [])
  t.match(still.notReviewed, [{ reason: /^Unreadable, as it was at "main"/, paths: ['s.yaml'] }])

  const fresh = await change({ ...route, 's.yaml': [web] }, { 's.yaml': BROKEN })
  t.match(fresh.errors, [{ file: 's.yaml' }])
  t.strictSame(fresh.found, [], 'is not deleted')

  const mended = await change({ ...route, 's.yaml': BROKEN }, { 's.yaml': [web] })
  t.strictSame(mended.errors, [])
  t.match(mended.notReviewed, [{ reason: /at "main"/, paths: ['s.yaml'] }])

  const removed = await change({ ...route, 's.yaml': BROKEN }, { 's.yaml': null })
  t.match(removed.notReviewed, [{ reason: /at "main"/, paths: ['s.yaml'] }])

  t.match((await change(route, {}, { paths: ['typo'] })).errors, [{ file: 'typo', reason: /no such file/ }])
  const chart = { 'Chart.yaml': 'name: shop\nversion: 1.0.0', 'templates/s.yaml': `${BROKEN}{{ .Values.x }}` }
  t.match((await change(chart, {})).errors, [{ reason: /nothing but unrendered templates/ }])
})

t.test('any working directory, and absolute paths', async t => {
  const before = { ...TARGETS, 'east/a.yaml': [faulty('a/shop')], 'west/a.yaml': [site('b/shop')] }
  const folder = edit(repositoryWith(before), { 'west/a.yaml': [faulty('b/shop')], 'new/README': '' })
  const runs: [string, string][] = [
    [join(folder, 'west'), '.'],
    [join(folder, 'new'), '..'],
    [folder, folder],
    [treeWith({}), folder],
  ]
  for (const [from, path] of runs) {
    const { findings } = await checkIn(from, { base: 'main', paths: [path] })
    t.strictSame(
      findings.map(({ object }) => object.key),
      ['b/shop'],
      path,
    )
  }
})

t.test('the base is where the branch started', async t => {
  const origin = repositoryWith({ 'a.yaml': [faulty('a/shop')] })
  gitIn(origin, 'branch', 'work')
  commit(origin, { 'a.yaml': [site('a/shop')], 's.yaml': [web] })
  gitIn(origin, 'checkout', 'work')
  commit(origin, { 'b.yaml': [faulty('b/blog', blog)] })
  t.strictSame((await checkIn(origin, { base: 'main' })).found, [`${FAULT} b.yaml`])

  const shallowClone = () => {
    const folder = treeWith({})
    gitIn(folder, 'clone', '--depth=1', '--no-single-branch', pathToFileURL(origin).href, '.')
    return folder
  }
  const cut = shallowClone()
  await t.rejects(
    checkIn(cut, { base: 'origin/main' }),
    /no commit that "origin\/main" and HEAD share\. The clone is shallow/,
  )
  await t.rejects(checkIn(cut, { base: 'HEAD~1' }), /knows no commit "HEAD~1"\. The clone is shallow/)

  gitIn(origin, 'merge', 'main', '--no-edit')
  t.strictSame(
    (await checkIn(shallowClone(), { base: 'origin/main' })).found,
    [`${FAULT} b.yaml`],
    'a merge needs no history',
  )
})

t.test('bad usage', async t => {
  const folder = repositoryWith({ 'a.yaml': [site('a/shop')] })
  await t.rejects(checkIn(folder, { base: 'trunk' }), /knows no commit "trunk"\. Fetch it/)
  await t.rejects(checkIn(folder, { base: '' }), /needs a git revision/)
  await t.rejects(checkIn(folder, { base: '--all' }), /needs a git revision/)
  await t.rejects(checkIn(folder, { base: 'main', paths: ['-'] }), /standard input/)
  await t.rejects(checkIn(folder, { base: 'main', paths: ['.', treeWith({})] }), /is outside the repository/)
  await t.rejects(checkIn(treeWith({}), { base: 'main' }), /needs a git repository/)
  const withoutGit = await cli(['check', '.', '--base', 'main'], { cwd: folder, env: { PATH: treeWith({}) } })
  t.match(withoutGit, { code: 2, stderr: /needs git on the PATH/ })
})

t.test('a pull request that changes nothing passes --strict, and nothing is left behind', async t => {
  const cwd = repositoryWith({ 'a.yaml': [faulty('a/shop')], 's.yaml': BROKEN, '.gitattributes': '* export-ignore' })
  const snapshot = () =>
    readdirSync(cwd, { recursive: true, encoding: 'utf8' }).map(name => [name, statSync(join(cwd, name)).mtimeMs])
  const [before, TMPDIR] = [snapshot(), treeWith({})]
  const result = await cli(['check', '.', '--base', 'main', '--strict'], { cwd, env: { TMPDIR } })
  t.match(result, { code: 0, stdout: /no new findings[^]*1 old finding is not/ })
  t.strictSame(snapshot(), before)
  t.strictSame(readdirSync(TMPDIR), [])
})

t.test('staged, unstaged and untracked changes count, in a comment against a state', async t => {
  const at = (name: string, make = faulty) => [make(`a/${name}`, { host: `${name}.example.com` })]
  const cwd = repositoryWith({
    'old.yaml': at('old'),
    'staged.yaml': at('staged', site),
    'edited.yaml': at('edited', site),
  })
  gitIn(edit(cwd, { 'staged.yaml': at('staged') }), 'add', '--all')
  edit(cwd, { 'edited.yaml': at('edited'), 'untracked.yaml': at('untracked') })
  const [status, state] = [gitIn(cwd, 'status', '--porcelain'), treeWith({ 'state.yaml': [nginx, web, ...at('old')] })]
  const { code, stdout } = await cli(['check', '.', '--base=HEAD', `--state=${state}`, '--format=markdown'], { cwd })
  t.equal(code, 1)
  t.match(stdout, /1 old finding[^]*Denials \(3\)/)
  t.strictSame([...new Set(stdout.match(/\w+(?=\.yaml)/g))].sort(), ['edited', 'staged', 'untracked'])
  t.equal(gitIn(cwd, 'status', '--porcelain'), status)
})

t.test('with --render', needsOnly('helm', 'kustomize'), async t => {
  const { PATH } = process.env
  process.env.PATH = [...['helm', 'kustomize'].map(tool => dirname(findTool(tool) ?? '')), PATH].join(delimiter)
  t.teardown(() => void (process.env.PATH = PATH))
  const listing = (...names: string[]) => `resources: [${names.join(', ')}]`
  const before = {
    'base/kustomization.yaml': listing('in.yaml', 'svc.yaml'),
    'base/in.yaml': [faulty('a/shop')],
    'base/svc.yaml': [web],
    'overlays/prod/kustomization.yaml': listing('../../base'),
    'overlays/test/kustomization.yaml': listing('../../base'),
    'chart/Chart.yaml': 'apiVersion: v2\nname: blog\nversion: 1.0.0',
    'chart/values.yaml': 'range: 10.0.0.0/8',
    'chart/templates/in.yaml': toYaml([faulty('b/blog', blog)]).replace('10.0.0.0/33', '{{ .Values.range }}'),
  }
  const run = { render: true }
  const folder = repositoryWith(before)
  const same = await checkIn(treeWith({}), { ...run, base: 'main', paths: [folder] })
  t.strictSame([same.found, same.errors, same.notReviewed], [[], [], []], 'nothing changes')

  const values = await change(before, { 'chart/values.yaml': 'range: 10.0.0.0/33' }, run)
  t.strictSame(values.found, [`${FAULT} chart/templates/in.yaml`])

  const unlisted = await change(before, { 'base/kustomization.yaml': listing('in.yaml') }, run)
  t.strictSame(
    unlisted.found,
    [`${NO_SERVICE} base/in.yaml`, `${NO_SERVICE} base/in.yaml`],
    'a Service is no longer listed',
  )

  const moved = await change(
    before,
    { 'overlays/test': null, 'overlays/stage/kustomization.yaml': listing('../../base') },
    run,
  )
  t.strictSame(moved.found, [], 'an overlay is renamed')

  const bad = {
    'overlays/prod/kustomization.yaml': `${listing('../../base')}\nnamePrefix: [a]`,
    'chart/values.yaml': 'range: [',
  }
  const broken = await change(before, bad, run)
  t.match(
    broken.errors.map(({ message }) => message).sort(),
    [/^chart/, /^overlays\/prod/],
    'a new failure is an error',
  )
  t.strictSame(broken.found, [])
  const still = await change({ ...before, ...bad }, {}, run)
  t.strictSame([still.found, still.errors], [[], []], 'an old one is not')
  const mended = await change({ ...before, ...bad }, before, run)
  t.strictSame(mended.errors, [])
  t.match(mended.notReviewed, [{ reason: /at "main"/ }, { reason: /at "main"/ }])
})

t.test('whatBreaks names only new faults, and leaves the store as it was', async t => {
  const [unused, used, ...rest] = decodeAll([service('a/unused'), web, nginx, faulty('a/shop'), site('b/blog', blog)])
  const store = storeFromState([unused, used, ...rest])
  t.equal(whatBreaks([unused], store, 0).size, 0)
  const broken = [...whatBreaks([used], store, 0)].map(([{ key }, { findings }]) => [key, ...verdicts(findings)])
  t.strictSame(broken, [['a/shop', NO_SERVICE]])
  t.equal(store.find(identityOf(used)), used)
})
