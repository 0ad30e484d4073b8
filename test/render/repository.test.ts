import { readdirSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import t from 'tap'
import { ingress, manifest, service } from '../../src/toolkit/examples.js'
import { cli, MAIN, run } from '../support/process.js'
import { checkIn, treeWith, type Files, type Run } from '../support/repository.js'
import { toYaml } from '../support/review.js'
import { findTool, needsOnly } from '../support/tools.js'

const TOOLS = needsOnly('helm', 'kustomize')
const PATH = [...['helm', 'kustomize'].map(tool => dirname(findTool(tool) ?? '')), process.env.PATH].join(delimiter)
const RANGE = 'nginx.ingress.kubernetes.io/whitelist-source-range'

async function check(folder: string, flags: Run = {}) {
  const before = process.env.PATH
  process.env.PATH = PATH
  const report = await checkIn(folder, flags).finally(() => (process.env.PATH = before))
  return {
    ...report,
    routes: report.reviewed
      .filter(({ object }) => object.kind === 'Ingress')
      .map(({ object, target }) => `${target ?? '-'}: ${object.key}`)
      .sort(),
    left: (report.notReviewed ?? []).map(({ reason, paths }) => `${paths.join(' ')}: ${reason}`),
  }
}

const tree = (name: string) => resolve('test/inputs/trees', name)
const RENDER = { render: true }

const TREES: [string, Run, { found?: RegExp[]; left?: RegExp[]; errors?: number; reviewed: number }][] = [
  ['helm-chart-in-tree', {}, { left: [/^charts\/shop: A Helm chart .* --render/], reviewed: 1 }],
  ['helm-chart-in-tree', RENDER, { reviewed: 3 }],
  ['kustomize-service-patch', {}, { left: [/kustomization is not applied/, /patch is not a whole/], reviewed: 2 }],
  ['kustomize-service-patch', RENDER, { reviewed: 2 }],
  ['kustomize-probe-patch', {}, { left: [/kustomization is not applied/, /patch is not a whole/], reviewed: 1 }],
  ['kustomize-probe-patch', RENDER, { reviewed: 1 }],
  ['flux-helmrelease-values', {}, { left: [/: 2 HelmReleases /], reviewed: 1 }],
  ['test-fixture-in-tree', {}, { errors: 1, reviewed: 1 }],
  ['test-fixture-in-tree', { exclude: ['tests'] }, { left: [/^tests: Excluded/], reviewed: 1 }],
  ['unused-v1beta1-file', {}, { errors: 1, reviewed: 1 }],
  ['unused-v1beta1-file', { exclude: ['old-*'] }, { left: [/^old-ingress.yaml: Excluded/], reviewed: 1 }],
  ['unused-v1beta1-file', RENDER, { left: [/^old-ingress.yaml: No kustomization lists/], reviewed: 1 }],
]

for (const [name, flags, { found = [], left = [], errors = 0, reviewed }] of TREES)
  t.test(`${name} with ${JSON.stringify(flags)}`, TOOLS, async t => {
    const report = await check(tree(name), flags)
    t.match(report, { found, left })
    t.strictSame(
      [report.found.length, report.left.length, report.errors.length, report.reviewed.length],
      [found.length, left.length, errors, reviewed],
    )
  })

t.test('routes of Gateway API clash beside other kinds, and those of an unknown kind are counted', async t => {
  const { found, left, reviewed } = await check(tree('only-other-route-kinds'))
  t.ok(found.includes('warn duplicate-route team-b.yaml'))
  t.strictSame([left, reviewed.filter(({ object }) => object.kind === 'IngressRoute').length], [[], 1])
  const unknown = treeWith({ 'a.yaml': [manifest('getambassador.io/v3alpha1', 'Mapping', 'a/shop', {}, {})] })
  t.match((await check(unknown)).left, [/^a.yaml: 1 Mapping /])
})

t.test('a monorepo: each overlay alone, findings at their source, and nothing written', TOOLS, async t => {
  const files = () => readdirSync(tree('monorepo'), { recursive: true })
  const before = files()
  const { routes, findings } = await check(tree('monorepo'), RENDER)
  t.strictSame(
    routes.map(route => route.split(':')[0]),
    ['apps/blog/overlays/prod', ...['dev', 'prod', 'staging'].map(name => `apps/shop/overlays/${name}`), 'eks-prod'],
  )
  const denied = findings.filter(({ severity }) => severity === 'deny').map(({ position }) => position)
  t.strictSame(denied.map(position => `${position?.file}:${position?.line}`).sort(), [
    'apps/shop/overlays/prod/ingress-patch.yaml:6',
    'charts/api/templates/ingress.yaml:5',
  ])
  t.strictSame(files(), before)
})

const site = (key: string, options = {}) => ingress(key, { className: 'nginx', ...options })
const at = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]))
const chart = (folder: string, values = 'host: shop.example.com', template = ROUTE): Files =>
  at(folder, {
    'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'values.yaml': values,
    'templates/objects.yaml': template,
  })
const ROUTE = toYaml([site('x/NAME', { host: 'HOST' })])
  .replace('NAME', '{{ .Release.Name }}')
  .replace('HOST', '{{ required "a host is needed" .Values.host }}')
  .replace(/.*namespace.*\n/, '')
const application = (name: string, source: object, destination: object = {}) =>
  manifest(
    'argoproj.io/v1alpha1',
    'Application',
    `argocd/${name}`,
    {},
    {
      spec: {
        source: { repoURL: 'https://git.example.com/deploy.git', ...source },
        destination: { namespace: name, server: 'https://kubernetes.default.svc', ...destination },
      },
    },
  )
const SHOP = { path: 'shop' }
const twoApps = (first: string, second: string, destinations: object[] = []): Files => ({
  ...chart('shop'),
  [first]: [application('a', SHOP, destinations[0])],
  [second]: [application('b', SHOP, destinations[1])],
})
const overlay = (folder: string, namespace: string): Files => ({
  [`${folder}/kustomization.yaml`]: `namespace: ${namespace}\nresources: [../base]\n`,
  'base/kustomization.yaml': 'resources: [site.yaml]\n',
  'base/site.yaml': [site('x/shop')],
})
const CLASH = [/^deny duplicate-route /]

const REPOSITORIES: [string, Files, { routes: string[]; found?: RegExp[]; left?: RegExp[] }][] = [
  [
    'the apps of two teams on one cluster conflict',
    twoApps('teams/a.yaml', 'teams/b.yaml'),
    { routes: ['in-cluster: a/a', 'in-cluster: b/b'], found: CLASH },
  ],
  [
    'apps for two clusters do not',
    twoApps('a.yaml', 'b.yaml', [{ name: 'east' }, { name: 'west' }]),
    { routes: ['east: a/a', 'west: b/b'] },
  ],
  [
    'nor do those in the folders of two environments',
    twoApps('apps/staging/a.yaml', 'apps/prod/b.yaml'),
    { routes: ['prod: b/b', 'staging: a/a'] },
  ],
  [
    'the config says that two destinations are one cluster',
    {
      ...twoApps('a.yaml', 'b.yaml', [{ name: 'east' }, { server: 'https://east.example.com' }]),
      '.ingress-guard.yaml': 'targets: {east: {destinations: [east, "https://east.example.com"]}}',
    },
    { routes: ['east: a/a', 'east: b/b'], found: CLASH },
  ],
  [
    'overlays are judged alone, and their base not at all',
    { ...overlay('one', 'a'), ...overlay('two', 'b') },
    { routes: ['one: a/shop', 'two: b/shop'] },
  ],
  [
    'the config joins overlays',
    { ...overlay('one', 'a'), ...overlay('two', 'b'), '.ingress-guard.yaml': 'targets: {live: {paths: [one, two]}}' },
    { routes: ['live: a/shop', 'live: b/shop'], found: CLASH },
  ],
  [
    'the config names a release that no file declares',
    {
      ...chart('shop', ''),
      'live.yaml': 'host: live.example.com',
      '.ingress-guard.yaml':
        'targets: {live: {charts: [{path: shop, values: [live.yaml], release: web, namespace: a}]}}',
    },
    { routes: ['live: a/web'] },
  ],
  [
    'an app of apps is followed, and may deploy itself',
    {
      ...chart('shop'),
      'apps/root.yaml': [application('root', { path: 'apps' })],
      'apps/a.yaml': [application('a', SHOP)],
    },
    { routes: ['in-cluster: a/a'] },
  ],
  [
    "a chart's defaults need not be complete beside values files, which are its own only",
    { ...chart('shop', ''), 'shop/values-prod.yaml': 'host: a.example.com', 'other/web-values.yaml': 'host: "-"' },
    { routes: ['shop (values-prod.yaml): default/shop'] },
  ],
  [
    'values files are layered by their names',
    {
      ...chart('shop', ''),
      ...at('shop', { 'values-prod.yaml': 'host: a.example.com', 'values-prod-eu.yaml': 'a: 1' }),
      'shop/values-common.yaml': 'a: 2',
    },
    {
      routes: [
        'shop (values-common.yaml, values-prod.yaml): default/shop',
        'shop (values-common.yaml, values-prod.yaml, values-prod-eu.yaml): default/shop',
      ],
    },
  ],
  [
    'values that no app uses are named',
    { ...chart('shop'), 'shop/values-old.yaml': 'a: 1', 'a.yaml': [application('a', SHOP)] },
    { routes: ['in-cluster: a/a'], left: [/^shop\/values-old.yaml: Apps deploy the chart, but none with these/] },
  ],
  [
    'so is a chart whose routes are switched off',
    chart('shop', 'on: false', `${toYaml([service('a/web')])}\n---\n{{ if .Values.enabled }}\n${ROUTE}{{ end }}`),
    { routes: [], left: [/^shop: These charts print none of their routes/] },
  ],
  [
    'what cannot be built is listed with its cause, and the rest is reviewed',
    { ...chart('shop', ''), ...overlay('one', 'a') },
    { routes: ['one: a/shop'], left: [/^shop: Cannot be built: .*a host is needed/] },
  ],
  [
    'a template of an app is left out, and is no error',
    { ...overlay('one', 'a'), 'app.yaml': toYaml([application('NAME', SHOP)]).replace('NAME', '{{ .name }}') },
    { routes: ['one: a/shop'], left: [/^app.yaml: An unrendered template/] },
  ],
  [
    'what a plugin is given only warns, in its bases too, and other folders still deny',
    {
      ...overlay('one', 'a'),
      'base/site.yaml': [site('x/shop', { annotations: { [RANGE]: '<path:vault/ranges#office>' } })],
      'plain/site.yaml': [site('b/blog', { annotations: { [RANGE]: '<office>' } })],
      'a.yaml': [application('a', { path: 'one', plugin: { name: 'vault' } })],
    },
    {
      routes: ['-: b/blog', 'one: a/shop'],
      found: [/^deny \S+ plain\/site.yaml/, /^warn \S+ base\/site.yaml/],
      left: [/built by a plugin/],
    },
  ],
  [
    'a field that a missing dependency would fill is no error',
    {
      ...chart(
        'shop',
        'host: a.example.com\ndb: {}',
        ROUTE.replace(/(service:\s+name:).*/, '$1 {{ .Values.db.name }}'),
      ),
      'shop/Chart.yaml':
        'apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: db, version: 1.0.0, repository: "https://charts.example.com"}]',
    },
    { routes: [], left: [/^shop\/templates\/objects.yaml: Cannot be read, maybe for a value/, /built without them/] },
  ],
]

for (const [name, files, { routes, found = [], left = [] }] of REPOSITORIES)
  t.test(name, TOOLS, async t => {
    const report = await check(treeWith(files), RENDER)
    t.strictSame([report.routes, report.errors], [routes, []])
    t.match(report, { found, left })
    t.strictSame([report.found.length, report.left.length], [found.length, left.length], report.left.join('\n'))
  })

t.test('a link to a values file does not hide it', TOOLS, async t => {
  const folder = treeWith({ ...chart('shop', ''), 'shop/values-prod.yaml': 'host: a.example.com', 'shop/ci/a.txt': '' })
  symlinkSync('../values-prod.yaml', join(folder, 'shop/ci/prod-values.yaml'))
  t.strictSame((await check(folder, RENDER)).routes, ['shop (values-prod.yaml): default/shop'])
})

t.test('a run that could review nothing fails, with one message', async t => {
  const cwd = treeWith({ ...chart('one'), ...chart('two') })
  const [plain, withoutHelm] = await Promise.all([
    cli(['check', '.'], { cwd }),
    cli(['check', '.', '--render'], { cwd, env: { PATH: treeWith({}) } }),
  ])
  t.match(plain, { code: 2, stderr: /^\.: nothing but unrendered templates.*--render.*\n$/ })
  t.match(withoutHelm, { code: 2, stdout: /helm is not on the PATH/, stderr: /^\.: nothing could be built.*\n$/ })
})

t.test('an error in a file that was only found says how to get past it', async t => {
  const { code, stderr } = await cli(['check', '.'], { cwd: tree('test-fixture-in-tree') })
  t.match({ code, stderr }, { code: 2, stderr: /leave it out with --exclude/ })
})

t.test('a long run shows progress on a terminal only, and a slow tool is ended', async t => {
  const tools = treeWith({ helm: '#!/bin/sh\nexec /bin/sleep 60\n' })
  await run('chmod', ['+x', join(tools, 'helm')])
  const options = { cwd: treeWith(chart('shop')), env: { PATH: tools } }
  const args = [MAIN, 'check', '.', '--render', '--render-timeout', '1']
  const [piped, onTerminal] = await Promise.all([
    run(process.execPath, args, options),
    run(process.execPath, ['--import', 'data:text/javascript,process.stderr.isTTY=true', ...args], options),
  ])
  t.match(piped.stdout, /helm took more than 1 s/)
  t.notMatch(piped.stderr, /Rendering/)
  t.ok(onTerminal.stderr.includes('Rendering: 1 of 1\r\u001b[K'), 'and the line is removed')
})
