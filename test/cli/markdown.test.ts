import assert from 'node:assert/strict'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import t from 'tap'
import { inert } from '../../src/cli/formats/escape.js'
import { formatMarkdown } from '../../src/cli/formats/markdown.js'
import { code, listItem, prose, table } from '../../src/cli/formats/markup.js'
import { InputError } from '../../src/input/input-error.js'
import { at, denial, PLAIN, reportWith } from '../support/report.js'

const parser = new MarkdownIt({ html: true, linkify: true })
const tokensOf = text => parser.parse(text, {}).flatMap(token => token.children ?? token)
const contentOf = (text, ...types) =>
  tokensOf(text)
    .filter(({ type }) => types.includes(type))
    .map(({ content }) => content)
const shapeOf = text =>
  tokensOf(text)
    .filter(({ type }) => type !== 'text' && type !== 'code_inline')
    .map(({ type, content }) => type + content)
const markdown = (parts, style = PLAIN) => formatMarkdown(reportWith(parts), style)
const copies = (length, finding) => Array.from({ length }, () => ({ ...finding }))
const warning = { ...denial, severity: 'warn', message: 'It may fail.' }
const notReviewed = [{ reason: 'Charts need --render.', paths: ['chart'] }]
const errors = [new InputError('bad.yaml', 2, 'cause')]

t.test('the marker and the verdict come first', async t => {
  const rows = [
    [{}, 'passed'],
    [{ findings: [warning] }, 'passed with warnings'],
    [{ findings: [warning] }, 'failed', { ...PLAIN, strict: true }],
    [{ findings: [denial], notReviewed }, 'failed'],
    [{ notReviewed }, 'partly reviewed'],
    [{ errors }, 'unreadable input'],
    [{ reviewed: [] }, 'nothing was reviewed'],
  ]
  for (const [parts, verdict, style] of rows)
    t.strictSame(markdown(parts, style).split('\n\n', 2), ['<!-- ingress-guard -->', `### ingress-guard: ${verdict}`])
})

t.test('denials come before warnings, and long lists are folded', async t => {
  const findings = [...copies(12, warning), { ...denial, position: at('shop.yaml') }]
  const html = parser.render(markdown({ findings, notReviewed, waived: [denial] }))
  t.strictSame(html.match(/(?<=<h4>|<summary>)[^<]+/g), [
    'Denials (1)',
    'Warnings (12)',
    '7 more',
    'Not reviewed (1)',
    'Waived (1)',
    'Show 1',
  ])
  t.match(html, /<li><code>shop.yaml:3:5<\/code>: .*<br>\n.* is also claimed by .*<br>\n<strong>Fix:<\/strong> Use /)
  t.match(html, '<td><code>duplicate-route</code></td>\n<td>1</td>\n<td>12</td>')
})

t.test('a long report fits a comment, and counts what was cut', async t => {
  for (const message of ['It fails.', '日本語'.repeat(100), '`'.repeat(100_000)]) {
    const many = finding => copies(600, { ...finding, message })
    const text = markdown({ findings: [...many(warning), ...many(denial)], notReviewed, errors })
    t.ok(Buffer.byteLength(text) <= 65_000 && Buffer.byteLength(text) > 55_000)
    const shown = tokensOf(text).filter(({ type }) => type === 'list_item_open').length
    t.match(text, `${1202 - shown} not shown`)
    t.match(text, /Denials \(600\)[^]*Unreadable input \(1\)[^]*Warnings \(600\)[^]*Charts need/)
    t.equal(text.split('<details>').length, text.split('</details>').length)
  }
})

const pieces = [
  ...'\n\r\t\u00a0 `\\|*_~$#>-+=!"()[]<&:.,;a1é',
  ...['```', '    ', '1. ', '- ', '---', '@octocat', '@org/team', '#12', 'GH-12', 'a/b#1', 'deadbeef', ':tada:'],
  ...['https://example.com', 'www.example.com', 'a@example.com', '[a](b)', '![a](b)', '[a]: b', '[^1]', '[ ] '],
  ...['<img src=x>', '</details>', '<!--', '-->', '&#64;', '[!NOTE]'],
]
const hostile = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 }).filter(text => text.trim())
// What GitHub makes of text after parsing: mentions, references, commits, emoji, mathematics and links.
const ACTIVE = /[@#$]|GH-\d|[\da-f]{7}|:\w+:|:\/\/|www\.\w/

t.test("users' text stays text", async t => {
  const everywhere = text => {
    const object = { ...denial.object, key: text }
    const [position, otherPosition] = [at(text), at(text)]
    const words = { field: text, message: text, fix: text, target: text, rule: text }
    const bad = { ...denial, ...words, object, other: object, position, otherPosition }
    return markdown({
      findings: [bad],
      waived: [bad],
      errors: [new InputError(text, 1, text)],
      notReviewed: [{ reason: text, paths: [text] }],
      base: { ref: text, oldFindings: 1 },
    })
  }
  const expected = shapeOf(everywhere('word'))
  const holds = text => {
    const output = everywhere(text)
    assert.deepEqual(shapeOf(output), expected)
    assert.doesNotMatch(contentOf(output, 'text').join(' '), ACTIVE)
    assert.equal(contentOf(listItem([prose(text)]), 'text', 'code_inline').join(''), inert(text).trim())
    assert.deepEqual(contentOf(code(text), 'code_inline'), [inert(text)])
    const cells = table(['a', 'b'], [[code(text), 'end']])
    assert.deepEqual(contentOf(cells, 'text', 'code_inline'), ['a', 'b', inert(text), 'end'])
  }
  t.doesNotThrow(() => fc.assert(fc.property(hostile, holds), { seed: 1, numRuns: 300 }))
})
