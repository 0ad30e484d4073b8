import { readFileSync } from 'node:fs'
import t from 'tap'
import { parseAllDocuments } from 'yaml'
import { audit, InvalidInputError, listRules, review } from '../../src/index.js'

const state = readFileSync('examples/cluster.yaml', 'utf8')
const rival = JSON.parse(readFileSync('examples/duplicate-review.json', 'utf8')).request.object
const duplicates = ({ findings }) => findings.filter(({ rule }) => rule === 'duplicate-route')

t.test('data and text get one verdict, and only text has lines', async t => {
  const before = structuredClone(rival)
  const ofData = review(rival, { state: parseAllDocuments(state).map(document => document.toJS()) })
  const ofText = review({ file: 'rival.json', text: JSON.stringify(rival) }, { state })
  t.equal(ofData.allowed, false)
  t.match(duplicates(ofText), [{ file: 'rival.json', line: 1, other: { namespace: 'team-a', name: 'shop' } }])
  t.strictSame(
    ofData.findings,
    JSON.parse(
      JSON.stringify(ofText.findings.map(finding => ({ ...finding, file: null, line: null, column: undefined }))),
    ),
  )
  t.strictSame(rival, before)
  t.strictSame(duplicates(review(rival)), [], 'a call leaves nothing behind')
})

t.test('the namespace and the policy apply', async t => {
  const bare = { ...rival, metadata: { name: 'rival' } }
  t.match(duplicates(review(bare, { state, namespace: 'team-c' })), [{ object: { namespace: 'team-c' } }])
  for (const policy of ['rules: {duplicate-route: warn}', { rules: { 'duplicate-route': 'warn' } }]) {
    t.match(duplicates(review(rival, { state, policy })), [{ severity: 'warn' }])
    t.match(duplicates(audit([state, rival], { policy })), [{ severity: 'warn' }])
  }
})

t.test('the rules are listed', async t => {
  t.match(
    listRules().find(({ id }) => id === 'duplicate-route'),
    { severity: 'deny', summary: /\w/ },
  )
})

t.test('bad input throws a typed error that names its place', async t => {
  const circular = { kind: 'Service' }
  circular.self = circular
  const rows = [
    [() => review({ file: 'a.yaml', text: 'a: [' }), /^a\.yaml:\d: /],
    [() => review([rival, { name: 'x' }]), /^manifests\[1\]: not a Kubernetes object/],
    [() => review(undefined), /^manifests: expected text/],
    [() => review(Buffer.from(state)), /^manifests: expected text/],
    [() => review(circular), /^manifests: .*circular/],
    [() => review(rival, { state: Promise.resolve(state) }), /^state: expected text/],
    [() => review(rival, { policy: { mode: 'loud' } }), /^policy: .*mode/],
    [() => review(rival, { policy: 'a: [' }), /^policy:\d: /],
    [() => review(rival, { polcy: '' }), /^options: .*polcy/],
    [() => audit('hello'), /^state:1: /],
  ]
  for (const [call, message] of rows) {
    t.throws(call, InvalidInputError)
    t.throws(call, { problems: [message] })
  }
})
