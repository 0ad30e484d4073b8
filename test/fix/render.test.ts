import { rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import t from 'tap'
import { annotated, NGINX } from '../support/fix.js'
import { folderWith } from '../support/folder.js'
import { gitIn } from '../support/git.js'
import { cli } from '../support/process.js'
import { findTool, needsOnly } from '../support/tools.js'

const TOOLS = ['helm', 'kustomize']
const env = { PATH: [...TOOLS.map(tool => dirname(findTool(tool) ?? '')), process.env.PATH].join(delimiter) }
const withTools = needsOnly(...TOOLS)

const BASE = { 'base/kustomization.yaml': 'resources: [a.yaml]\n', 'base/a.yaml': annotated('proxy-body-sise: 8m') }
const overlay = (name, patch) => ({
  [`${name}/kustomization.yaml`]: `namespace: ${name}\nresources: [../base]\npatches:\n  - ${patch}\n`,
})
const merging = (name, pair) => ({
  ...overlay(name, 'path: patch.yaml'),
  [`${name}/patch.yaml`]: annotated(pair).replace(/^spec:[^]*/m, ''),
})
const operating = (name, operation) =>
  overlay(name, `target: {kind: Ingress}\n    patch: |-\n      - ${operation.join('\n        ')}`)
const pointer = key => `path: /metadata/annotations/${NGINX.replace('/', '~1')}${key}`

function repository(files) {
  const cwd = folderWith(files)
  for (const args of [['init'], ['add', '.'], ['commit', '-mstart']]) gitIn(cwd, ...args)
  return cwd
}

async function fix(cwd, ...args) {
  const { stderr } = await cli(['check', '--render', '--offline', '--fix', ...args], { cwd, env })
  return { stderr, added: gitIn(cwd, 'diff', '-U0').match(/(?<=^\+ +)\S.*/gm) ?? [] }
}

t.test('a base and a patch are mended once, and a chart never', withTools, async t => {
  const { stderr, added } = await fix(
    repository({
      ...BASE,
      ...merging('prod', 'ssl-redirect: ture'),
      ...merging('test', 'enable-cors: "false"'),
      'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
      'shop/templates/a.yaml': annotated('ssl-redirect: ture', 'chart'),
    }),
    '.',
  )
  t.strictSame(added, [`${NGINX}proxy-body-size: 8m`, `${NGINX}ssl-redirect: "true"`])
  t.match(stderr, /shop\/templates\/a.yaml:6: not fixed .* template.*\n--fix made 2 changes in 2 files/)
})

t.test('a base is left if an overlay would suffer, or if it was not given', withTools, async t => {
  const sound = { ...BASE, ...merging('test', 'enable-cors: "false"') }
  const rows = [
    [operating('prod', ['op: remove', pointer('proxy-body-sise')]), ['.'], /a build or a review would fail/],
    [merging('prod', 'proxy-body-sise: null'), ['.'], /also change a copy of Ingress prod\/site/],
    [{}, ['test'], /outside the given paths/],
  ] as const
  for (const [files, args, reason] of rows) {
    const { stderr, added } = await fix(repository({ ...sound, ...files }), ...args)
    t.match(stderr, reason)
    t.strictSame(added, [])
  }
})

t.test('with --base only what is new is mended, and a path may be gone', withTools, async t => {
  const sound = annotated('ssl-redirect: "true"', 'new')
  const cwd = repository({ 'old.yaml': annotated('ssl-redirect: ture'), 'new.yaml': sound, 'gone.yaml': '' })
  writeFileSync(join(cwd, 'new.yaml'), sound.replace('"true"', 'flase'))
  rmSync(join(cwd, 'gone.yaml'))
  const { stderr, added } = await fix(cwd, '--base=HEAD', 'old.yaml', 'new.yaml', 'gone.yaml')
  t.strictSame(added, [`${NGINX}ssl-redirect: "false"`])
  t.match(stderr, /^new.yaml:6: fixed .*\n--fix made 1 change in 1 file.\n$/)
})
