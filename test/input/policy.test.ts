import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import t from 'tap'
import { policySchemaText, SCHEMA_FILE } from '../../src/cli/dev/reference.js'
import { InputError } from '../../src/input/input-error.js'
import { parsePolicy } from '../../src/input/policy.js'
import { DEFAULT_POLICY } from '../../src/model/policy.js'
import { builtInCatalogue } from '../../src/plugins.js'

const parse = text => parsePolicy('p.yaml', text, builtInCatalogue)

t.test('what it accepts', async t => {
  for (const text of ['', '# nothing\n', '---\n', '{}', 'mode:\nrules:\noverrides:\nhosts:\n'])
    t.same(parse(text), DEFAULT_POLICY, JSON.stringify(text))
  for (const off of ['off', '"off"', 'false'])
    t.equal(parse(`rules: {duplicate-route: ${off}}`).rules.get('duplicate-route'), 'off', off)
  t.strictSame(parse('overrides: [{namespaces: [no, on]}]').overrides[0].namespaces, ['no', 'on'])
  t.equal(parse('overrides: [{expires: 2027-01-31}]').overrides[0].expires, Date.parse('2027-02-01T00:00:00Z'))
  t.equal(parse('hosts: [{match: "*.Pay.Example.com.", namespaces: []}]').hosts[0].match, '*.pay.example.com')
})

t.test('what it refuses, with file, line and cause', async t => {
  const rows = [
    ['mode: warn\nrule: {}', 'p.yaml:2: unknown key "rule". Did you mean "rules"?'],
    [
      'rules:\n  duplicate-routes: warn',
      'p.yaml:2: unknown rule "duplicate-routes" in rules. Did you mean "duplicate-route"?',
    ],
    [
      'overrides:\n  - mode: warn\n    namespace: [a]',
      'p.yaml:3: unknown key "namespace" in overrides[0]. Did you mean "namespaces"?',
    ],
    ['overrides:\n  - rules:\n      nothing-like-it: warn', 'p.yaml:3: unknown rule "nothing-like-it"'],
    ['mode: enforced', 'p.yaml:1: mode: expected enforce, warn or audit. Did you mean "enforce"?'],
    ['rules: {duplicate-route: true}', 'expected deny, warn or off'],
    ['overrides: [{namespaces: a}]', 'overrides[0].namespaces: expected array'],
    ['overrides: [{expires: 31/01/2027}]', 'expected a date such as'],
    ['overrides:\n  - namespaces:\n    mode: warn', 'p.yaml:2: overrides[0].namespaces'],
    ['hosts:\n  - match: a.example.com', 'p.yaml:2: hosts[0]: needs namespaces'],
    ['hosts: [{match: "https://a.example.com", namespaces: [a]}]', 'expected a host'],
    ['classes: {edge: {controller: ingres-nginx}}', 'Did you mean "ingress-nginx"?'],
    ['mode: warn\nmode: audit', 'p.yaml:2: Map keys must be unique'],
    ['mode: warn\n---\nmode: audit', 'p.yaml:3: a policy is one YAML document'],
    ['- mode: warn', 'the policy: expected object'],
  ]
  for (const [text, message] of rows) t.throws(() => parse(text), { message }, message)
})

t.test('any JSON is a policy or a clear error', async t => {
  const key = fc.constantFrom(
    'mode',
    'rules',
    'overrides',
    'hosts',
    'match',
    'namespaces',
    'guardrails',
    'classes',
    'x',
  )
  const property = fc.property(fc.anything({ key, maxDepth: 3 }), value => {
    try {
      return parse(JSON.stringify(value) ?? '').mode !== undefined
    } catch (error) {
      return (error.errors ?? [error]).every(cause => cause instanceof InputError)
    }
  })
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 300 }))
})

t.test('the shipped policies, and those in the manual, are valid', async t => {
  const inDocs = ['policy.md', 'custom-rules.md', 'rollout.md'].flatMap(page =>
    [...readFileSync(`docs/${page}`, 'utf8').matchAll(/```yaml\n(?!metadata|policy:|# kustomization)([^`]+)/g)].map(
      match => match[1],
    ),
  )
  const files = readdirSync('examples')
    .filter(name => name.startsWith('policy'))
    .map(name => `examples/${name}`)
  t.ok(inDocs.length > 5)
  for (const text of [...inDocs, ...files.map(file => readFileSync(file, 'utf8'))])
    t.doesNotThrow(() => parse(text), text.split('\n')[0].replace('#', ''))
  t.ok(readFileSync(SCHEMA_FILE, 'utf8') === policySchemaText(), 'run "npm run docs" if the schema is stale')
})
