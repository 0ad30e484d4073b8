import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command } from 'commander'
import { XMLParser } from 'fast-xml-parser'
import t from 'tap'
import { formats } from '../../src/cli/formats/index.js'
import { printReport, reportOptions } from '../../src/cli/reporting.js'
import { InputError } from '../../src/input/input-error.js'
import { folderWith } from '../support/folder.js'
import { at, denial, PLAIN, reportWith } from '../support/report.js'

const sarif = report => JSON.parse(formats.sarif(report)).runs[0]
const json = report => JSON.parse(formats.json(report))
const junit = report =>
  new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', isArray: name => name === 'testcase' }).parse(
    formats.junit(report, PLAIN),
  ).testsuites.testsuite
const text = report => formats.text(report, PLAIN)
const summary = report => text(report).trimEnd().split('\n').at(-1)
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const inNamespace = (namespace, name = 'shop') => ({ ...denial.object, namespace, name, key: `${namespace}/${name}` })

const charts = { reason: 'Charts need --render.', paths: numbered(6, index => `charts/${index}`) }
const error = new InputError('bad.yaml', 2, 'cause')

t.test('the summary', async t => {
  const rows = [
    [{}, 'No findings in 1 Ingress and 0 Services.'],
    [{ notReviewed: [charts] }, /^Partly reviewed: 6 paths were left out\. The rest has no findings in 1 Ingress/],
    [{ notReviewed: [charts], errors: [error] }, /^Incomplete: 1 error in the input, and 6 paths were left out\./],
    [{ notReviewed: [charts], reviewed: [] }, /^Nothing was reviewed: 6 paths were left out, and the rest has no /],
    [{ reviewed: [] }, /^Nothing was reviewed: there is no Ingress, Service, .*Gateway.*HTTPRoute/],
    [{ reviewed: [], namespaces: ['a*'] }, / in namespace "a\*"\.$/],
    [{ reviewed: [], findings: [denial] }, /^1 denial and 0 warnings\.$/],
    [
      { base: { ref: 'main', oldFindings: 3 } },
      /^No new findings in .* Only findings that are new since "main" are shown; 3 old findings are not\.$/,
    ],
  ]
  for (const [parts, expected] of rows) t.match(summary(reportWith(parts)), expected)
  t.match(formats.text(reportWith({ notReviewed: [charts] }), { colour: true, strict: false }), '\u001b[33mPartly')
})

t.test('every format says what was not reviewed', async t => {
  const notReviewed = [charts, ...numbered(11, index => ({ reason: `Reason ${index}.`, paths: [`app-${index}`] }))]
  const report = reportWith({ notReviewed })
  t.match(text(report), 'Not reviewed\n  Charts need --render.\n    charts/0, charts/1, charts/2 and 3 more\n')
  t.match(text(report), '    app-8\n  And 2 more reasons, for 2 paths: --format json lists all.\n')
  t.strictSame(json(report), { findings: [], reviewed: { Ingress: 1 }, notReviewed })
  t.strictSame(json(reportWith({})).notReviewed, [])
  const notifications = sarif(report).invocations[0].toolExecutionNotifications
  t.equal(notifications.length, 12)
  t.match(notifications[0], { level: 'warning', message: { text: charts.reason }, locations: { length: 6 } })
  t.match(junit(report), { tests: '13', skipped: '12' })
  t.match(junit(report).testcase[1].skipped, { message: charts.reason, '#text': charts.paths.join('\n') })
  t.equal(formats.github(report).match(/^::notice title=Not reviewed::/gm).length, 5)
})

t.test('every format says that old findings are left out', async t => {
  const base = { ref: 'main', oldFindings: 3 }
  t.strictSame(json(reportWith({ base })).base, base)
  for (const [name, format] of Object.entries(formats))
    if (name !== 'json') t.match(format(reportWith({ base }), PLAIN), '3 old findings are not', name)
})

t.test('a fault in the base of three overlays', async t => {
  const findings = ['staging', 'dev', 'prod'].map(target => ({
    ...denial,
    target,
    position: at('base/ingress.yaml'),
    object: inNamespace(target === 'prod' ? 'live' : 'test'),
    message: `Service ${target === 'prod' ? 'live' : 'test'}/web has no such port.`,
  }))
  const report = reportWith({ findings, reviewed: findings })
  t.match(text(report), '\n  Targets: dev, prod (as Ingress live/shop) and staging\n')
  t.equal(summary(report), '1 denial and 0 warnings in 3 Ingresses and 0 Services, in 3 targets.')
  for (const name of ['text', 'github', 'markdown', 'sarif'])
    t.equal(formats[name](report, PLAIN).match(/no such port|Targets: dev/g).length, 2, name)
  t.match(sarif(report).results, [{ properties: { targets: ['dev', 'prod', 'staging'] } }])
  t.strictSame(sarif({ ...report, findings: findings.toReversed() }).results, sarif(report).results)

  const listed = json(report).findings
  t.match(listed, [{ target: 'staging' }, { target: 'dev' }, { target: 'prod' }])
  t.not(listed[0].fingerprint, listed[1].fingerprint)
  t.equal(listed[1].fingerprint, sarif(report).results[0].partialFingerprints['ingressGuardFinding/v1'])
  t.match(junit(report), { failures: '3', testcase: [{ name: 'Ingress test/shop in staging' }] })
})

t.test('findings that only look alike stay apart', async t => {
  const first = { ...denial, target: 'dev', position: at('a.yaml') }
  const rows = {
    'another line': { target: 'prod', position: at('a.yaml', 9) },
    'another message': { target: 'prod', message: 'Another value.' },
    'another severity': { target: 'prod', severity: 'warn' },
    'another object of one template': { object: inNamespace('b', 'cart') },
  }
  for (const [name, change] of Object.entries(rows))
    t.equal(sarif(reportWith({ findings: [first, { ...first, ...change }] })).results.length, 2, name)
})

t.test('copies of one object are test cases of their own', async t => {
  const places = [at('staging.yaml'), at('prod.yaml', 4), at('prod.yaml', 40)]
  const reviewed = places.map(position => ({ object: { ...denial.object }, position }))
  const failed = findings =>
    junit(reportWith({ findings, reviewed }))
      .testcase.filter(({ failure }) => failure)
      .map(({ name }) => name)
  const rows = [
    [{ position: at('staging.yaml', 12) }, 'Ingress b/shop (staging.yaml)'],
    [{ position: at('prod.yaml', 35) }, 'Ingress b/shop (prod.yaml:4)'],
    [{ position: at('prod.yaml', 38), field: 'metadata.annotations[a]' }, 'Ingress b/shop (prod.yaml:40)'],
    [{ position: at('prod.yaml', 50) }, 'Ingress b/shop (prod.yaml:40)'],
    [{ object: inNamespace('deleted') }, 'Ingress deleted/shop'],
  ]
  for (const [change, name] of rows) t.strictSame(failed([{ ...denial, ...change }]), [name])
})

t.test('in SARIF, what has no file is at the root of the checkout', async t => {
  const findings = [denial, { ...denial, position: at('<stdin>'), otherPosition: at('<stdin>', 9) }]
  const run = sarif(reportWith({ findings, errors: [new InputError('<stdin>', 1, 'cause')] }))
  for (const { locations, relatedLocations } of run.results)
    for (const { physicalLocation } of [...locations, ...relatedLocations])
      t.strictSame(physicalLocation, { artifactLocation: { uri: '.' }, region: { startLine: 1 } })
  t.match(run.results[1].message.text, 'At <stdin>:3:5')
  t.notMatch(JSON.stringify(run), '%3C')
})

function printed(t, report, args = []) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined })
  for (const option of reportOptions()) command.addOption(option)
  const options = command.parse(args, { from: 'user' }).opts()
  const writes = [process.stdout, process.stderr].map(stream => t.capture(stream, 'write', () => true))
  try {
    printReport(report, options)
    const [stdout, stderr] = writes.map(calls => calls().reduce((all, call) => all + call.args[0], ''))
    return { stdout, stderr }
  } finally {
    for (const write of writes) write.restore()
  }
}

t.test('many errors with one cause are said once', async t => {
  const errors = [...numbered(1007, index => new InputError(`${index}.yaml`, 1, 'a: b')), error, error]
  const { stdout, stderr } = printed(t, reportWith({ errors }), ['--format=json'])
  t.strictSame(stderr.split('\n'), [
    '0.yaml:1: a: b',
    '  This error is in 1007 places: 0.yaml:1, 1.yaml:1, 2.yaml:1 and 1004 more.',
    'bad.yaml:2: cause',
    'bad.yaml:2: cause',
    '',
  ])
  t.equal(JSON.parse(stdout).errors.length, 1009)
})

t.test('every format says once that there was nothing to review', async t => {
  for (const name of Object.keys(formats)) {
    const { stdout, stderr } = printed(t, reportWith({ reviewed: [] }), [`--format=${name}`])
    t.equal((stdout + stderr).match(/there is no Ingress/g).length, 1, name)
  }
})

t.test('--also', async t => {
  const folder = folderWith()
  const report = reportWith({ findings: [denial] })
  const files = { sarif: join(folder, 'new/a=b.sarif'), markdown: join(folder, 'a.md') }
  const args = Object.entries(files).map(([name, file]) => `--also=${name}=${file}`)
  t.equal(printed(t, report, ['--format=github', ...args]).stdout, formats.github(report))
  for (const [name, file] of Object.entries(files)) t.equal(readFileSync(file, 'utf8'), formats[name](report, PLAIN))
  for (const bad of ['sarif', 'sarif=', 'pdf=a', 'constructor=a'])
    t.throws(() => printed(t, report, ['--also', bad]), /Use FORMAT=FILE, where FORMAT is text, /)
  t.throws(() => printed(t, report, [`--also=json=${folder}`]), /--also cannot write .*EISDIR/)
})
