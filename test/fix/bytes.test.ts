import { deepStrictEqual, equal } from 'node:assert'
import { chmodSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { parse, stringify } from 'yaml'
import { annotated, fixIn, NGINX, site } from '../support/fix.js'
import { folderWith } from '../support/folder.js'

t.test('only the slip changes', async t => {
  const rows = [
    ['proxy-body-sise:   8m   # sise', 'proxy-body-size:   8m   # sise'],
    ['ssl-redirect: ture', 'ssl-redirect: "true"'],
    ["ssl-redirect: 'ture' # 😀", "ssl-redirect: 'true' # 😀"],
    ['ssl-redirect: !!str ture', 'ssl-redirect: !!str "true"'],
    ['ssl-redirect: &unused ture', 'ssl-redirect: &unused "true"'],
    ['ssl-redirect: >-\n      ture', 'ssl-redirect: >-\n      true'],
    ['ssl-redirect:\n      # why\n      "ture"', 'ssl-redirect:\n      # why\n      "true"'],
    ['proxy-read-timeout: 600s', 'proxy-read-timeout: "600"'],
    ['proxy-body-size: 50MB', 'proxy-body-size: 50m'],
    ['proxy-body-sise: &size 8m\n    note: *size', 'proxy-body-size: &size 8m\n    note: *size'],
  ]
  for (const [before, after] of rows) {
    const { read, report } = await fixIn(folderWith({ 'a.yaml': annotated(before) }))
    t.strictSame([read('a.yaml'), report.findings], [annotated(after), []], before)
  }
})

t.test('it says what it changed, and what it only offers', async t => {
  const files = { 'a.yaml': annotated('ssl-redirect: ture'), 'b.yaml': annotated('ssl-redirect: "no"', 'b') }
  const { said, read } = await fixIn(folderWith(files))
  t.strictSame(said.split('\n'), [
    'a.yaml:6: fixed [nginx-ignored-value] ture -> "true"',
    '--fix made 1 change in 1 file. 1 patch is not certain, and only offered: see --format json.',
  ])
  t.equal(read('b.yaml'), files['b.yaml'])
})

t.test('the mode and the links of a file stay', async t => {
  const folder = folderWith({ 'real.txt': annotated('proxy-body-size: 50MB') })
  const [real, soft, hard] = ['real.txt', 'soft.yaml', 'hard.txt'].map(name => join(folder, name))
  chmodSync(real, 0o750)
  symlinkSync('real.txt', soft)
  linkSync(real, hard)
  const { read } = await fixIn(folder)
  t.equal(read('hard.txt'), annotated('proxy-body-size: 50m'))
  t.strictSame([statSync(real).mode & 0o777, lstatSync(soft).isSymbolicLink()], [0o750, true])
})

const SLIPS = [
  { wrong: ['proxy-body-sise', '8m'], right: ['proxy-body-size', '8m'] },
  { wrong: ['ssl-redirect', 'ture'], right: ['ssl-redirect', 'true'] },
  { wrong: ['proxy-read-timeout', '600s'], right: ['proxy-read-timeout', '600'] },
  { wrong: ['enable-cors', 'false'], right: ['enable-cors', 'false'] },
]
const yaml = options => value => stringify(value, { lineWidth: 0, version: '1.1', ...options })
const WRITERS = [
  yaml({}),
  yaml({ indent: 4, indentSeq: false, defaultStringType: 'QUOTE_SINGLE', defaultKeyType: 'PLAIN' }),
  yaml({ defaultStringType: 'QUOTE_DOUBLE' }),
  value => `# sise, ture\n${yaml({ collectionStyle: 'flow' })(value)}`,
  value => yaml({})(value).replaceAll('\n', '  # é😀 ture\n\n'),
  value => `${JSON.stringify(value)}\n`,
  value => `${JSON.stringify(value, null, '\t')}\n`,
]
const ENCODERS = [
  text => Buffer.from(text),
  text => Buffer.from(`\uFEFF${text}`),
  text => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  text => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
]

t.test('however a file is written, the result is the file that had no slip', async t => {
  const forms = fc.record({
    objects: fc.array(fc.shuffledSubarray(SLIPS, { minLength: 1 }), { minLength: 1, maxLength: 3 }),
    note: fc.constantFrom('plain', 'é😀', 'ture', 'a: b # c'),
    write: fc.constantFrom(...WRITERS),
    encode: fc.constantFrom(...ENCODERS),
    lineEnds: fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1, maxLength: 3 }),
    isList: fc.boolean(),
    endsInNewline: fc.boolean(),
  })
  const bytesOf = ({ objects, note, write, encode, lineEnds, isList, endsInNewline }, side) => {
    const items = objects.map((slips, index) => {
      const annotations = { note, ...Object.fromEntries(slips.map(slip => [NGINX + slip[side][0], slip[side][1]])) }
      return parse(site(` ${JSON.stringify(annotations)}`, `site-${index}`))
    })
    const documents = (isList ? [{ apiVersion: 'v1', kind: 'List', items }] : items).map(write)
    const text = documents.join(/^\{\s*"/.test(documents[0]) ? '' : '---\n')
    let line = 0
    return encode((endsInNewline ? text : text.trimEnd()).replace(/\n/g, () => lineEnds[line++ % lineEnds.length]))
  }
  const folder = folderWith()
  const file = join(folder, 'a.yaml')
  const property = fc.asyncProperty(forms, async form => {
    writeFileSync(file, bytesOf(form, 'wrong'))
    const { report } = await fixIn(folder)
    deepStrictEqual([report.errors, report.findings], [[], []])
    equal(readFileSync(file, 'latin1'), bytesOf(form, 'right').toString('latin1'))
    equal((await fixIn(folder)).said, '--fix changed nothing.')
  })
  await t.resolves(fc.assert(property, { seed: 1, numRuns: 60 }))
})
