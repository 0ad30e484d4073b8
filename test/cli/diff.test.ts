import { delimiter, dirname } from 'node:path'
import t from 'tap'
import { ingress, ingressClass, manifest, service } from '../../src/toolkit/examples.js'
import { cli } from '../support/process.js'
import { edit, repositoryWith, treeWith } from '../support/repository.js'
import { toYaml } from '../support/review.js'
import { findTool, needsOnly } from '../support/tools.js'

const NGINX = 'nginx.ingress.kubernetes.io/'
const site = (options = {}, key = 'shop/site') => ingress(key, { className: 'nginx', ...options })
const guarded = site({ annotations: { [`${NGINX}whitelist-source-range`]: '10.0.0.0/8' } })
const snippet = text => site({ annotations: { [`${NGINX}configuration-snippet`]: text } })
const cwd = treeWith({
  'guarded.yaml': [guarded],
  'open/site.yaml': [site({ service: 'api' })],
  'windows.yaml': `\uFEFF${toYaml([guarded]).replaceAll('\n', '\r\n')}`,
  'snippet-a.yaml': [snippet('set $key "secret-a";')],
  'snippet-b.yaml': [snippet('set $key "secret-b";')],
  'odd.yaml': [site({ annotations: { [`${NGINX}permanent-redirect`]: 'https://example.org/@all<img>\u001b[2J' } })],
  'broken.yaml': 'kind: Ingress\n  spec: [',
  'none.yaml': [service('shop/web')],
  'state.yaml': [ingressClass('nginx', 'k8s.io/ingress-nginx'), service('shop/web'), guarded],
})
const run = (...args) => cli(['diff', ...args], { cwd })
const json = async (folder, ...args) => {
  const { code, stdout, stderr } = await cli(['diff', ...args, '--format=json'], { cwd: folder })
  return { code, stderr, ...(stdout && JSON.parse(stdout)) }
}

t.test('text: lost protection first, each change with a URL', async t => {
  const { code, stdout, stderr } = await run('guarded.yaml', 'open')
  t.strictSame({ code, stderr }, { code: 1, stderr: '' })
  t.match(
    stdout,
    /^Protection lost\n {2}\[access\] allow-list \(10\.0\.0\.0\/8\) → no allow-list\n {6}https:\/\/shop\.example\.com\/ {2}Ingress shop\/site\n\nChanged\n/,
  )
  t.match(stdout, /\n2 changes in \d+ requests tried; protection is lost in 1\.\n$/)
})

t.test('JSON', async t => {
  const { changes, unknown } = await json(cwd, 'guarded.yaml', 'open')
  t.strictSame(unknown, [])
  t.hasStrict(changes[0], {
    url: 'https://shop.example.com/',
    method: 'GET',
    headers: {},
    aspect: 'access',
    before: 'allow-list (10.0.0.0/8)',
    after: 'no allow-list',
    effect: 'loses-protection',
    group: 0,
  })
})

t.test('the same behaviour is status 0, also from standard input and a file saved on Windows', async t => {
  const { code, stdout } = await cli(['diff', '-', 'windows.yaml'], { cwd, input: toYaml([guarded]) })
  t.strictSame({ code, stdout }, { code: 0, stdout: 'No change.\n' })
  t.match(await run('none.yaml', 'none.yaml'), { code: 0, stdout: /^Nothing was compared/ })
})

t.test('a snippet that differs is status 1, and its text is never printed', async t => {
  const { code, changes, unknown } = await json(cwd, 'snippet-a.yaml', 'snippet-b.yaml')
  t.strictSame({ code, changes }, { code: 1, changes: [] })
  t.match(unknown, [{ url: 'https://shop.example.com/', reason: /configuration-snippet/, differs: true }])
  t.notMatch(JSON.stringify(unknown), /secret-/)
  t.match(await run('snippet-a.yaml', 'snippet-a.yaml'), {
    code: 0,
    stdout: /^No change in what can be modelled.* --all/,
  })
})

t.test("users' text stays text", async t => {
  const [text, markdown] = await Promise.all([
    run('guarded.yaml', 'odd.yaml'),
    run('guarded.yaml', 'odd.yaml', '-o', 'markdown'),
  ])
  t.match(markdown.stdout, /^<!-- ingress-guard diff -->\n\n### ingress-guard diff: traffic changes/)
  t.match(markdown.stdout, /@all<img>/)
  t.notMatch(markdown.stdout.replace(/`[^`]*`/g, ''), /@all|<img/)
  t.notOk((text.stdout + markdown.stdout).includes('\u001b'))
})

t.test('one path is compared with the state', async t => {
  const { changes } = await json(cwd, '--state', 'state.yaml', 'open')
  t.match(changes[0], { aspect: 'backend', after: '503, as Service shop/api does not exist' })
})

t.test('bad usage and unreadable input are status 2, with no report', async t => {
  const rows = [
    [['guarded.yaml'], /needs two paths/],
    [['-', '-'], /only one side/],
    [['--base', 'main'], /needs a path/],
    [['guarded.yaml', 'broken.yaml'], /broken\.yaml:/],
    [['absent', 'guarded.yaml'], /absent: no such file/],
  ] as const
  for (const [args, cause] of rows) {
    const { code, stdout, stderr } = await run(...args)
    t.strictSame({ code, stdout }, { code: 2, stdout: '' })
    t.match(stderr, cause)
  }
})

t.test('--base: a changed environment meets its own copies', async t => {
  const environment = (name, options = {}) => [site({ host: `${name}.example.com`, ...options })]
  const folder = repositoryWith({ 'dev/site.yaml': environment('dev'), 'prod/site.yaml': environment('prod') })
  edit(folder, { 'dev/site.yaml': environment('dev', { service: 'api' }) })
  const { code, changes } = await json(folder, '--base', 'main', '.')
  t.equal(code, 1)
  t.strictSame([...new Set(changes.map(({ url }) => new URL(url).host))], ['dev.example.com'])
})

t.test('--base: a kind of route that is not known is never called equal once it changes', async t => {
  const mapping = name => [
    manifest('getambassador.io/v3alpha1', 'Mapping', 'shop/web', {}, { spec: { service: name } }),
  ]
  const folder = repositoryWith({ 'site.yaml': [site()], 'mapping.yaml': mapping('a') })
  t.match(await json(folder, '--base', 'main', '.'), { code: 0, unknown: [{ object: 'mapping.yaml', differs: false }] })
  edit(folder, { 'mapping.yaml': mapping('b') })
  t.match(await json(folder, '--base', 'main', '.'), { code: 1, unknown: [{ reason: /1 Mapping/, differs: true }] })
})

t.test('--base --render: each overlay is a target', needsOnly('kustomize'), async t => {
  const overlay = (name, service) =>
    `resources: [../../base]\nnamespace: ${name}\npatches:\n- target: {kind: Ingress}\n  patch: '[{"op": "replace", "path": "/spec/rules/0/host", "value": "${name}.example.com"}, {"op": "replace", "path": "/spec/rules/0/http/paths/0/backend/service/name", "value": "${service}"}]'\n`
  const folder = repositoryWith({
    'base/site.yaml': [site()],
    'base/kustomization.yaml': 'resources: [site.yaml]\n',
    'overlays/dev/kustomization.yaml': overlay('dev', 'web'),
    'overlays/prod/kustomization.yaml': overlay('prod', 'web'),
  })
  edit(folder, { 'overlays/prod/kustomization.yaml': overlay('prod', 'api') })
  const env = { PATH: [dirname(findTool('kustomize')), process.env.PATH].join(delimiter) }
  const args = ['diff', '--base', 'main', '--render', '--offline', '--format=json', '.']
  const { changes, unknown } = JSON.parse((await cli(args, { cwd: folder, env })).stdout)
  t.strictSame(unknown, [])
  t.strictSame(
    [...new Set(changes.map(({ target, before, after }) => `${target}: ${before} → ${after}`))],
    ['overlays/prod: Service prod/web:80 → Service prod/api:80'],
  )
})
