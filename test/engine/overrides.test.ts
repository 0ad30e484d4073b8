import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { reviewStored } from '../../src/engine/review-stored.js'
import { review } from '../../src/engine/review.js'
import * as library from '../../src/index.js'
import { checkOverrides } from '../../src/kube/doctor/overrides.js'
import { auditInBackground } from '../../src/server/background-audit.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { decode, policyOf, storeWith, toYaml, verdicts } from '../support/review.js'
import { webhookOver } from '../support/webhook.js'

const NOW = Date.parse('2027-03-20T12:00:00Z')
const [PAST, SOON, SOONER, FAR] = ['2027-03-19', '2027-03-31', '2027-03-25', '2027-06-30']

const cluster = [ingressClass('nginx', 'k8s.io/ingress-nginx'), service('legacy/web')]
const plain = name => ingress(`legacy/${name}`, { className: 'nginx', host: `${name}.example.com` })
const policyWith = (...overrides) => ({ guardrails: [{ requireTls: true }], overrides })
const lenient = more => ({ rules: { 'tls-required': 'warn' }, ...more })

function findingsUnder(policy, stored?) {
  const request = { object: decode(plain('old-shop')), stored, requester: { now: NOW, user: 'ada' } }
  return review(request, storeWith(cluster, policy)).findings
}

t.test('names choose the same objects everywhere', async t => {
  const rows = [
    [{ names: ['old-*'] }, 'warn'],
    [{ names: ['other', 'old-shop'] }, 'warn'],
    [{ names: ['old-sho?'], namespaces: ['legacy'] }, 'warn'],
    [{ names: ['old'] }, 'deny'],
    [{ names: ['legacy'] }, 'deny'],
    [{ names: [] }, 'deny'],
    [{ names: ['old-*'], namespaces: ['other'] }, 'deny'],
  ]
  for (const [scope, severity] of rows) {
    const [policy, object] = [policyWith(lenient(scope)), plain('old-shop')]
    const found = {
      admission: findingsUnder(policy),
      stored: reviewStored(decode(object), storeWith([...cluster, object], policy), NOW).findings,
      check: library.review([object], { state: cluster, policy }).findings,
      audit: library.audit([...cluster, object], { policy }).findings,
    }
    for (const [where, findings] of Object.entries(found))
      t.strictSame(
        verdicts(findings.filter(({ rule }) => rule === 'tls-required')),
        [`${severity} tls-required`],
        `${where}: ${JSON.stringify(scope)}`,
      )
  }
})

t.test('a glob over a generateName holds in files and at admission', async t => {
  const policy = policyWith(lenient({ names: ['preview-*'] }))
  const unnamed = host => ({ ...plain(host), metadata: { namespace: 'legacy', generateName: 'preview-' } })
  const { findings } = library.review(toYaml([unnamed('a'), unnamed('b')]), { state: cluster, policy })
  t.strictSame(verdicts(findings), ['warn tls-required', 'warn tls-required'])

  const { admit, store } = webhookOver(cluster)
  store.setPolicy(policyOf(policy))
  t.equal((await admit(plain('preview-x7k2p'))).allowed, true)
  t.equal((await admit(plain('shop'))).allowed, false)
})

t.test('a name that no object can have is reported', async t => {
  const warningsFor = name => policyOf(policyWith(lenient({ names: [name] }))).warnings
  for (const name of ['legacy/shop', 'Shop', 'a, b', '^old', 'preview-'])
    t.match(warningsFor(name), [/overrides\[0\]\.names\[0\]: .* can match no object/], name)
  for (const name of ['shop.example.com', 'old-*', '*', 'v?']) t.strictSame(warningsFor(name), [], name)
})

t.test('a finding names the override whose end decides it', async t => {
  const expired = index => `The exception (overrides[${index}]) expired after ${PAST}.`
  const expiring = index => `The exception (overrides[${index}]) expires after ${SOON}. From then on this is denied.`
  const [past, soon] = [lenient({ expires: PAST }), lenient({ expires: SOON })]
  const rows = [
    ['an expired level', [past], 'deny', expired(0)],
    ['an expired off', [{ rules: { 'tls-required': 'off' }, expires: PAST }], 'deny', expired(0)],
    ['an expired mode', [{ mode: 'audit', expires: PAST }], 'deny', expired(0)],
    ['the last to expire', [past, lenient({ expires: '2026-01-01' })], 'deny', expired(0)],
    [
      'not its peer for another rule',
      [past, { rules: { 'duplicate-route': 'off' }, expires: PAST }],
      'deny',
      expired(0),
    ],
    ['for another rule', [{ rules: { 'duplicate-route': 'warn' }, expires: PAST }], 'deny'],
    ['for another name', [{ ...past, names: ['new-*'] }], 'deny'],
    ['for another namespace', [{ ...past, namespaces: ['shop'] }], 'deny'],
    ['for another user', [{ ...past, users: ['bob'] }], 'deny'],
    ['outranked all along', [past, { rules: { 'tls-required': 'deny' } }], 'deny'],
    ['renewed', [past, lenient({ expires: FAR })], 'warn'],
    ['an expiring level', [soon], 'warn', expiring(0)],
    ['an expiring mode', [{ mode: 'warn', expires: SOON }], 'warn', expiring(0)],
    ['the last to hold', [soon, lenient({ expires: SOONER })], 'warn', expiring(0)],
    ['far from its end', [lenient({ expires: FAR })], 'warn'],
    ['another goes on', [{ mode: 'warn' }, soon], 'warn'],
  ] as const
  for (const [name, overrides, severity, note] of rows) {
    const findings = findingsUnder(policyWith(...overrides))
    t.strictSame(verdicts(findings), [`${severity} tls-required`], name)
    t.equal(findings[0].message.match(/The exception.*/)?.[0], note, name)
  }

  const [old] = findingsUnder(policyWith(soon), decode(plain('old-shop')))
  t.notMatch(old.message, /exception/, 'a stored fault will still only warn')
  const [taken] = findingsUnder({
    hosts: [{ match: '*.example.com', namespaces: ['shop'] }],
    overrides: [{ mode: 'warn', expires: PAST }],
  })
  t.match(taken, { rule: 'host-not-allowed', severity: 'deny' })
  t.notMatch(taken.message, /exception/, 'a mode never softened ownership')
})

t.test('doctor lists what has ended or soon will', async t => {
  const overrides = [FAR, SOON, undefined, PAST].map(expires => lenient({ expires, reason: 'Move' }))
  t.strictSame(
    checkOverrides(policyOf({ overrides }), NOW).map(({ status, message }) => `${status} ${message}`),
    [
      `warn The exception (overrides[3]: Move) expired after ${PAST}.`,
      `warn The exception (overrides[1]: Move) expires after ${SOON}.`,
    ],
  )
})

t.test('the metrics and the background audit notice an expiry in a cluster at rest', async t => {
  const { store, log, metrics } = webhookOver([...cluster, plain('old-shop')])
  const expires = new Date(Date.now() + 3_600_000).toISOString()
  store.setPolicy(policyOf(policyWith({}, lenient({ expires }))))
  metrics.watchOverrides(() => store.policy)
  const stop = new AbortController()
  const audit = auditInBackground(
    { store, log, metrics, intervalMs: 5, publishers: [], isOnDuty: () => true },
    stop.signal,
  )
  t.teardown(() => (stop.abort(), audit))
  const onceAuditedAs = async severity => {
    for (let tries = 0; tries < 1000; tries++) {
      const text = await metrics.registry.metrics()
      if (text.includes(`audit_findings{rule="tls-required",severity="${severity}"} 1`)) return text
      await sleep(20)
    }
    throw new Error(`the audit never said ${severity}`)
  }

  const before = await onceAuditedAs('warn')
  t.match(before, 'ingress_guard_overrides{state="expiring"} 1')
  t.match(before, 'ingress_guard_overrides{state="permanent"} 1')
  t.match(before, `ingress_guard_override_expiry_timestamp_seconds{override="1"} ${Date.parse(expires) / 1000}`)

  const { now } = Date
  t.teardown(() => void (Date.now = now))
  Date.now = () => Date.parse(expires)
  const after = await onceAuditedAs('deny')
  t.match(after, 'ingress_guard_overrides{state="expiring"} 0')
  t.match(after, 'ingress_guard_overrides{state="expired"} 1')
})
