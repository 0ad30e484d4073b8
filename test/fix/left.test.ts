import { chmodSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { annotated, fixIn, NGINX, site } from '../support/fix.js'
import { folderWith } from '../support/folder.js'
import { cli } from '../support/process.js'

const SLIP = annotated('ssl-redirect: ture')

t.test('what is left stays as it is, with the reason', async t => {
  const rows = [
    ['a.yaml', annotated('ssl-redirect: ture\n    note: "{{ .Values.note }}"'), /a template/],
    ['a.yaml', `${SLIP}---\n{{ include "more" . }}\n`, /a template/],
    ['a.yaml.j2', SLIP, /a template/],
    ['chart/templates/a.yaml', SLIP, /a template/],
    ['a.yaml', `# Source: shop/templates/a.yaml\n${SLIP}`, /helm printed/],
    ['a.yaml', annotated('ssl-redirect: &it ture\n    note: *it'), /anchor/],
    ['a.yaml', site(`\n    note: &it ture\n    ${NGINX}ssl-redirect: *it`), /alias/],
    ['a.yaml', site(` &all\n    ${NGINX}ssl-redirect: ture\n  labels: *all`), /anchor/],
    ['a.yaml', site(`\n    <<: {${NGINX}ssl-redirect: ture}`), /alias/],
    ['a.yaml', annotated('permanent-redirct: nowhere'), /a new finding, \[redirect-cycle\]/],
    ['a.yaml', annotated(`proxy-body-sise: 1m\n    ${NGINX}proxy-bdoy-size: 2m`), /the same field/],
    [
      'a.yaml',
      annotated('ssl-redirect: ture\n    ingress-guard/ignore: nginx-ignored-value'),
      /^--fix changed nothing.$/,
    ],
  ] as const
  for (const [name, text, reason] of rows) {
    const { said, read } = await fixIn(folderWith({ [name]: text, 'chart/Chart.yaml': 'name: shop\n' }), {
      paths: [name],
    })
    t.match(said, reason)
    t.equal(read(name), text, said)
  }
})

t.test('a harmful patch does not hold up the others', async t => {
  const harmful = annotated('permanent-redirct: nowhere', 'b')
  const { read } = await fixIn(folderWith({ 'a.yaml': `${SLIP}---\n${harmful}` }))
  t.equal(read('a.yaml'), `${SLIP.replace('ture', '"true"')}---\n${harmful}`)
})

t.test('a read-only file, and one that a link leads out to', async t => {
  const folder = folderWith({ 'deploy/a.yaml': SLIP, 'other/b.yaml': annotated('ssl-redirect: ture', 'b') })
  chmodSync(join(folder, 'deploy/a.yaml'), 0o444)
  symlinkSync('../other', join(folder, 'deploy/link'))
  const { said } = await fixIn(folder, { paths: ['deploy'] })
  t.match(said, /^deploy\/a.yaml:6: not fixed .* read-only\n.* outside the given paths\n--fix changed nothing. 2 /)
})

t.test('standard input is only reviewed, and the report stays JSON', async t => {
  const cwd = folderWith({ 'b.yaml': annotated('ssl-redirect: ture', 'b') })
  const { code, stdout, stderr } = await cli(['check', '--fix', '--strict', '-ojson', '-', 'b.yaml'], {
    cwd,
    input: SLIP,
  })
  t.equal(code, 1)
  t.match(stderr, /^b.yaml:6: fixed .*\n<stdin>:6: not fixed .* standard input/)
  t.match(JSON.parse(stdout).findings, [{ file: '<stdin>', patch: { safe: true, ops: [{ value: 'true' }] } }])
})
