import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join, relative } from 'node:path'
import t from 'tap'
import { buildChart } from '../../src/render/helm/build.js'
import { causeOf } from '../../src/render/helm/run.js'
import { Repository } from '../../src/render/repository.js'
import { Workspace } from '../../src/render/workspace.js'
import { folderWith } from '../support/folder.js'
import { findTool, needsOnly } from '../support/tools.js'

const service = (name, rest = '') => `apiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\n${rest}`
const OWN = { 'service.yaml': service('{{ .Chart.Name }}') }
const printing = expression => ({ 'service.yaml': service('shop', `printed: {{ ${expression} | toJson }}`) })

function chart(name, { version = '1.0.0', needs = [], templates = OWN, ...files } = {}) {
  const dependencies = needs.map(need => `- {${need}}\n`).join('')
  return {
    'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: ${version}\ndependencies:\n${dependencies}`,
    templates,
    ...files,
  }
}

/** A repository, with a file and a chart beside it. */
function checkout(t, files, offline = true) {
  const root = join(folderWith({ repo: files, 'other.yaml': 'a: 1', other: chart('other') }), 'repo')
  const list = () => readdirSync(root, { recursive: true, encoding: 'utf8' }).sort()
  const charts = list()
    .filter(path => path.endsWith('Chart.yaml'))
    .map(path => join(root, dirname(path)))
  const workspace = new Workspace(new Repository(root, [], charts), { offline, timeoutSeconds: 120 })
  workspace.findTool = findTool
  t.teardown(() => workspace.close())
  const build = (more = {}) =>
    buildChart(
      { type: 'chart', chart: join(root, 'shop'), release: 'web', namespace: 'prod', values: [], ...more },
      workspace,
    )
  const places = ({ objects }) =>
    Object.fromEntries(
      objects.map(({ value, locate }) => {
        const { file, line } = locate(['metadata', 'name'])
        return [value.metadata.name, `${file.startsWith(root) ? relative(root, file) : file}:${line}`]
      }),
    )
  return { root, list, build, places }
}

const helm = needsOnly('helm')

t.test('helm gets the values in order, and the APIs of a current cluster', helm, async t => {
  const asks = ['networking.k8s.io/v1/Ingress', 'gateway.networking.k8s.io/v1', 'example.com/v1']
    .map(api => `(.Capabilities.APIVersions.Has "${api}")`)
    .join(' ')
  const templates = {
    ...printing(
      `list .Values .Release.Name .Release.Namespace (semverCompare ">=1.30" .Capabilities.KubeVersion.Version) ${asks}`,
    ),
    'test.yaml': service('test', '  annotations: {helm.sh/hook: test}'),
  }
  const { root, build } = checkout(t, {
    shop: chart('shop', { templates }),
    'a,"b".yaml': 'a: file\nb: file\nc: file',
    'x,y': 'text',
  })
  const values = [
    { set: 'c', value: 'one,d=two', as: 'guessed' },
    { file: join(root, 'a,"b".yaml') },
    { data: { b: 'no' } },
    { set: 'list', value: '{1,2}', as: 'guessed' },
    { set: '--string', value: '1', as: 'string' },
    { set: 'read', value: join(root, 'x,y'), as: 'file' },
  ]
  const { objects } = await build({ values, apiVersions: ['example.com/v1'] })
  const expected = { a: 'file', b: 'no', c: 'one,d=two', list: [1, 2], '--string': '1', read: 'text' }
  t.strictSame(
    objects.map(({ value }) => value.printed),
    [[expected, 'web', 'prod', true, true, true, true]],
  )
})

t.test('dependencies come from the repository, which stays as it is', helm, async t => {
  const local = 'name: db, version: 1.x, repository: "file://../lib/db"'
  const { list, build, places } = checkout(t, {
    shop: chart('shop', {
      needs: [`${local}, alias: first`, `${local}, alias: second`],
      charts: { 'any-folder': chart('vendored') },
    }),
    lib: {
      db: chart('db', {
        templates: { 'db.yaml': service('{{ include "name" . }}') },
        'requirements.yaml': 'dependencies: [{name: common, version: ">=2.0, <3", repository: "oci://charts.invalid"}]',
      }),
      common: chart('common', {
        version: '2.1.0',
        templates: { '_name.tpl': '{{ define "name" }}{{ .Chart.Name }}{{ end }}' },
      }),
      newer: chart('common', { version: '3.0.0' }),
    },
  })
  const before = list()
  const built = await build()
  t.strictSame(places(built), {
    shop: 'shop/templates/service.yaml:4',
    vendored: 'shop/charts/any-folder/templates/service.yaml:4',
    first: 'lib/db/templates/db.yaml:4',
    second: 'lib/db/templates/db.yaml:4',
  })
  t.match(built.objects[0].locate(['kind']), { source: 'kind: Service', isTemplate: true })
  t.strictSame([built.omissions, list()], [[], before])
})

t.test('offline, what is remote is named unless it is switched off', helm, async t => {
  const from = 'repository: "https://user:secret@charts.invalid"'
  const { root, build, places } = checkout(t, {
    shop: chart('shop', {
      needs: [
        `name: shop, alias: upstream, version: "*", ${from}`,
        `name: db, alias: store, version: ~2.3, condition: store.enabled, ${from}`,
        `name: cache, version: v1.0.0-rc.1, tags: [extras], ${from}`,
      ],
      'values.yaml': 'store: {enabled: false}\ntags: {extras: false}',
    }),
    leaning: chart('leaning', {
      needs: [`name: db, version: 1.0.0, ${from}`],
      templates: printing('include "db.host" .'),
    }),
  })
  const named = ({ omissions }) =>
    omissions.map(({ path }) => relative(root, path.replace(' from https://charts.invalid', '')))
  const built = await build()
  t.strictSame([Object.keys(places(built)), named(built)], [['shop'], ['shop (shop *)']])
  t.match(built.omissions[0].reason, 'helm dependency build')
  const values = [{ data: { store: { enabled: true }, tags: { extras: true } } }]
  t.strictSame(named(await build({ values })), ['shop (shop *)', 'shop (db ~2.3)', 'shop (cache v1.0.0-rc.1)'])
  await t.rejects(build({ chart: join(root, 'leaning') }), {
    message:
      /^it depends on db, which cannot be downloaded with --offline, and helm then says: .*no template "db.host"/,
    isFailure: false,
  })
  t.match(await build({ chart: { repository: 'oci://charts.invalid', name: 'db', version: '1.x' } }), {
    objects: { length: 0 },
    omissions: [{ reason: /--offline/, path: 'db 1.x from oci://charts.invalid' }],
  })
})

t.test('a remote chart is downloaded once, and its schema downloads nothing', helm, async t => {
  const asked = []
  const server = createServer(({ url }, response) => {
    asked.push(url)
    if (existsSync(join(served, url))) response.end(readFileSync(join(served, url)))
    else response.writeHead(404).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => server.close())
  const repository = `http://127.0.0.1:${server.address().port}`
  const entry = version => ({ apiVersion: 'v2', name: 'db', version, urls: [`db-${version}.tgz`] })
  const served = folderWith({
    db: chart('db', { 'values.schema.json': JSON.stringify({ $ref: `${repository}/schema.json` }) }),
    'index.yaml': JSON.stringify({ apiVersion: 'v1', entries: { db: [entry('1.1.0'), entry('1.0.0')] } }),
  })
  execFileSync(findTool('helm'), ['package', 'db'], { cwd: served })
  const from = `version: 1.x, repository: "${repository}"`
  const shop = chart('shop', {
    needs: [`name: gone, ${from}`, `name: db, ${from}`],
    'Chart.lock': 'dependencies: [{name: db, version: 1.0.0}]',
  })
  const packaged = chart('packaged', {
    needs: [`name: db, ${from}`],
    charts: { 'db-1.0.0.tgz': readFileSync(join(served, 'db-1.0.0.tgz')) },
  })
  const { root, build, places } = checkout(t, { shop, packaged }, false)
  const [parent, remote, vendored] = await Promise.all([
    build(),
    build({ chart: { repository, name: 'db', version: '1.0.0' } }),
    build({ chart: join(root, 'packaged') }),
  ])
  t.strictSame(places(parent), { db: 'shop/Chart.yaml:6', shop: 'shop/templates/service.yaml:4' })
  t.match(parent.omissions, { length: 1, 0: { reason: /could not be downloaded/, path: /chart "gone".* not found/ } })
  t.strictSame(places(remote), { db: 'db/templates/service.yaml:1' })
  t.equal(places(vendored).db, 'packaged/Chart.yaml:5')
  t.strictSame(
    asked.filter(url => url !== '/index.yaml'),
    ['/db-1.0.0.tgz'],
  )
})

t.test('a document that only helm can read is named, and the others are kept', helm, async t => {
  const { build } = checkout(t, {
    shop: chart('shop', { templates: { ...OWN, 'odd.yaml': service('odd', 'args:\n  -\n  |\n    text') } }),
  })
  t.match(await build(), {
    objects: { length: 1 },
    omissions: [{ reason: /cannot be read/, path: 'shop/templates/odd.yaml' }],
  })
})

t.test('what cannot be built has a short cause', helm, async t => {
  const needing = (name, folder, version = '1.0.0') => [
    `name: ${name}, version: ${version}, repository: "file://${folder}"`,
  ]
  const { root, build } = checkout(t, {
    shop: chart('shop'),
    strict: chart('strict', {
      needs: needing('shop', '../shop'),
      templates: printing('required "Set a host." .Values.host'),
    }),
    nil: chart('nil', {
      templates: { ...printing('include "a" .'), '_a.tpl': '{{ define "a" }}{{ .Values.a.b }}{{ end }}' },
    }),
    far: chart('far', { needs: needing('other', '../../other') }),
    stale: chart('stale', { needs: needing('shop', '../shop', '2.x') }),
    hen: chart('hen', { needs: needing('egg', '../egg') }),
    egg: chart('egg', { needs: needing('hen', '../hen') }),
    linked: chart('linked'),
    broken: { 'Chart.yaml': 'name: [' },
  })
  const outside = join(root, '../other.yaml')
  symlinkSync(outside, join(root, 'linked/values.yaml'))
  const at = folder => ({ chart: join(root, folder) })
  const rows = [
    [at('strict'), /^execution error at \(strict\/templates\/service.yaml:5:\d+\): Set a host$/],
    [at('nil'), /^nil\/templates\/service.yaml:5:\d+: at <.Values.a.b>: nil pointer evaluating interface \{\}.b$/],
    [at('far'), /"file:\/\/..\/..\/other" is no chart in the repository/],
    [at('stale'), /needs version "2.x" of shop, but .*shop has 1.0.0/],
    [at('hen'), /hen lead back to it/],
    [at('egg'), /lead back to it/],
    [at('linked'), /values.yaml is a link that leaves the repository/],
    [at('broken'), /cannot load Chart.yaml/],
    [at('absent'), /Chart.yaml does not exist/],
    [at('../other'), /other is outside the repository/],
    [{ values: [{ file: outside }] }, /other.yaml is outside the repository/],
    [{ values: [{ set: 'a', value: outside, as: 'file' }] }, /other.yaml is outside the repository/],
    [
      { values: [{ set: `a=${outside},b`, value: join(root, 'shop/Chart.yaml'), as: 'file' }] },
      /not the name of a value/,
    ],
    [{ release: '--help' }, /invalid release name/],
  ]
  for (const [source, message] of rows) await t.rejects(build(source), { message }, String(message))
})

t.test("helm's complaint loses its noise", async t => {
  const complaint = [
    'walk.go:75: found symbolic link in path: /tmp/ingress-guard-a1b2c3/build-d4e5f6/templates',
    'Error: cannot load /tmp/ingress-guard-a1b2c3/build-d4e5f6/values.yaml:',
    '- line 2',
    '',
    'Use --debug flag to render out invalid YAML',
  ]
  t.equal(causeOf(complaint.join('\n')), 'cannot load values.yaml: - line 2')
})
