import assert from 'node:assert/strict'
import { resolve } from 'node:path'
import fc from 'fast-check'
import { XMLParser, XMLValidator } from 'fast-xml-parser'
import t from 'tap'
import { formatAuditJson } from '../../src/cli/formats/audit-json.js'
import { formatAuditMarkdown } from '../../src/cli/formats/audit-markdown.js'
import { formatAuditText } from '../../src/cli/formats/audit-text.js'
import { excerptOf } from '../../src/cli/formats/excerpt.js'
import { formats } from '../../src/cli/formats/index.js'
import { buildProgram } from '../../src/cli/program.js'
import { wantsColour } from '../../src/cli/terminal.js'
import { InputError } from '../../src/input/input-error.js'
import { DEFAULT_TIMING } from '../../src/kube/timing.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { asAudit, at, denial, PLAIN } from '../support/report.js'
import { isSarif } from '../support/sarif.js'

const parseXml = xml => new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites

const finding = { ...denial, position: at(resolve('my app/b,1.yaml')), otherPosition: at('a.yaml', 7) }
const report = {
  catalogue: builtInCatalogue,
  findings: [finding],
  waived: [{ ...denial, subject: 'another' }],
  reviewed: [{ object: denial.other }, { object: denial.object }],
  errors: [new InputError('bad.yaml', 2, 'cause')],
}

t.test('text', async t => {
  t.match(formats.text(report, PLAIN), '  a/shop is at a.yaml:7:5\n     7 |   - path: /\n       |     ^\n  Fix: ')
  t.match(formats.text({ ...report, findings: [] }, PLAIN), /^Incomplete: 1 error/)
  t.match(
    formats.text({ ...report, findings: [], waived: [], reviewed: [], errors: [] }, PLAIN),
    /^Nothing was reviewed/,
  )
  for (const format of [formats.text, formatAuditText])
    t.match(format(asAudit(report), { ...PLAIN, colour: true }), '\u001b[31mdeny')
})

t.test('the marker stays under its place', async t => {
  for (const before of ['', '\t\t', '\u001b: ', 'x'.repeat(5000)]) {
    const { text, indent } = excerptOf({
      ...at('a'),
      source: `${before}@${'y'.repeat(500)}`,
      column: before.length + 1,
    })
    t.equal(text[indent], '@')
    t.ok(text.length < 120)
  }
  t.equal(excerptOf({ ...at('a'), source: '日本: @' }).indent, 6)
})

t.test('when to colour', async t => {
  const settings = [{}, { NO_COLOR: '1' }, { TERM: 'dumb' }, { FORCE_COLOR: '0' }, { FORCE_COLOR: '1' }]
  t.strictSame(
    settings.map(env => wantsColour(true, env)),
    [true, false, false, false, true],
  )
  t.strictSame(
    settings.map(env => wantsColour(false, env)),
    [false, false, false, false, true],
  )
})

t.test('SARIF', async t => {
  const log = JSON.parse(formats.sarif(report))
  t.ok(isSarif(log), 'valid', { errors: isSarif.errors })
  const [run] = log.runs
  t.match(run, {
    tool: { driver: { rules: [{ id: 'duplicate-route', help: { text: /rules duplicate-route/ } }] } },
    invocations: [{ executionSuccessful: false, toolExecutionNotifications: [{ message: { text: 'bad.yaml:2' } }] }],
    results: [
      {
        level: 'error',
        locations: [{ physicalLocation: { artifactLocation: { uri: /^my%20app\/b%2C1.yaml$/ } } }],
        relatedLocations: [{ physicalLocation: { region: { startLine: 7 } } }],
      },
    ],
    properties: { waived: [{ rule: 'duplicate-route', object: { namespace: 'b', name: 'shop' } }] },
  })
  t.equal(run.results.length, 1, 'what is waived is no result')
  const moved = JSON.parse(formats.sarif({ ...report, findings: [{ ...finding, position: at('c.yaml', 90) }] }))
  t.strictSame(moved.runs[0].results[0].partialFingerprints, run.results[0].partialFingerprints)
  t.not(run.properties.waived[0].fingerprint, run.results[0].partialFingerprints['ingressGuardFinding/v1'])
  run.results[0].level = 'deny'
  t.notOk(isSarif(log), 'a damaged report is not valid')
})

t.test('JUnit', async t => {
  const { testsuite } = parseXml(formats.junit(report, PLAIN))
  t.match(testsuite, { tests: '3', failures: '1', errors: '1' })
  t.strictSame(testsuite.testcase[0], { classname: 'a', name: 'Ingress a/shop' })
  t.match(testsuite.testcase.slice(1), [{ failure: { type: 'duplicate-route' } }, { error: { message: 'cause' } }])
  const warned = { ...report, findings: [{ ...finding, severity: 'warn' }] }
  t.equal(parseXml(formats.junit(warned, PLAIN)).failures, '0')
  t.equal(parseXml(formats.junit(warned, { ...PLAIN, strict: true })).failures, '1')
})

t.test('GitHub', async t => {
  const lines = formats.github({ ...report, findings: [{ ...finding, fix: '5%0A' }] }).split('\n')
  t.equal(lines[0], '::error file=bad.yaml,line=2,title=Unreadable input::bad.yaml:2: cause')
  t.match(lines[1], /^::error file=my app\/b%2C1.yaml,line=3,col=5,title=duplicate-route::Ingress .*%0AFix: 5%250A/)
})

t.test('hostile text stays text in every format', async t => {
  const pieces = [
    ...'\n\r\t\0\u001b\u0085\u202e\u2028\uffff %,:"\'<&\\#😀',
    '\ud800',
    '::error::',
    '##[error]',
    ']]>',
    '[a](1)',
    '{0}',
  ]
  const hostile = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 })
  const holds = (text): void => {
    const object = { ...denial.object, name: text, namespace: text, key: text }
    const position = { ...at(text), source: text }
    const bad = {
      ...finding,
      object,
      other: object,
      field: text,
      message: text,
      fix: text,
      target: text,
      position,
      otherPosition: position,
    }
    const input = {
      findings: [bad],
      waived: [bad],
      catalogue: builtInCatalogue,
      reviewed: [{ object, position, target: text }],
      errors: [new InputError(text, 1, text)],
      notReviewed: [{ reason: text, paths: [text] }],
      base: { ref: text, oldFindings: 1 },
    }
    const all = Object.entries({ ...formats, formatAuditText, formatAuditMarkdown, formatAuditJson })
    const out = Object.fromEntries(all.map(([name, format]) => [name, format(asAudit(input, text), PLAIN)]))
    for (const [name, output] of Object.entries(out)) {
      assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}]/u, name)
      if (name !== 'github') assert.doesNotMatch(output, /^\s*::|##\[/m, name)
    }
    assert.equal(JSON.parse(out.json).findings[0].message, text)
    const log = JSON.parse(out.sarif)
    assert.ok(isSarif(log))
    assert.doesNotMatch(log.runs[0].results[0].message.text, /\[a\]\(1\)|(?<!\{)\{0/)
    assert.equal(XMLValidator.validate(out.junit), true)
    assert.doesNotMatch(out.junit, /\]\]>|\uffff/)
    assert.equal(parseXml(out.junit).testsuite.testcase.length, 3)
    assert.match(
      out.github,
      /^(::error file=[^:,\n]+(,(line|col|title)=[\w -]+)+::.*\n|::notice title=Not reviewed::.*\n){3}Incomplete.*\n$/,
    )
  }
  t.doesNotThrow(() => fc.assert(fc.property(hostile, holds), { seed: 1, numRuns: 300 }))
})

t.test("every help has examples, in the program's name as it was started", async t => {
  t.intercept(process, 'argv', { value: ['node', '/bin/kubectl-ingress_guard'] })
  const program = buildProgram({ catalogue: builtInCatalogue, timing: DEFAULT_TIMING })
  for (const command of [program, ...program.commands]) {
    const write = t.capture(process.stdout, 'write', () => true)
    command.outputHelp()
    const help = write()
      .map(({ args }) => args[0])
      .join('')
    write.restore()
    t.match(help, /^Usage: kubectl ingress-guard [^]*\nExamples:\n.*kubectl ingress-guard /, command.name())
  }
})
