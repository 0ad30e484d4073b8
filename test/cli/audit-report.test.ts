import t from 'tap'
import { reviewCluster } from '../../src/cli/audit/review-cluster.js'
import { formatAuditJson } from '../../src/cli/formats/audit-json.js'
import { formatAuditMarkdown } from '../../src/cli/formats/audit-markdown.js'
import { caveatsOf } from '../../src/cli/formats/audit-report.js'
import { formatAuditText } from '../../src/cli/formats/audit-text.js'
import { albClass, groupMember } from '../../src/controllers/aws-alb/examples.js'
import { ingress, service } from '../../src/toolkit/examples.js'
import { fortyTeams } from '../support/forty-teams.js'
import { PLAIN } from '../support/report.js'
import { policyOf, storeWith } from '../support/review.js'

const NOW = Date.parse('2027-03-01')
const messy = storeWith(fortyTeams())
const audit = (choice = {}, store = messy) => ({ ...reviewCluster(store, choice, NOW), policy: {} })
const json = (...args) => JSON.parse(formatAuditJson(audit(...args)))
const key = ({ namespace, name }) => `${namespace}/${name}`
const ELEVEN = Array.from({ length: 11 }, (_, index) => `team-${30 + index}/public`)
const BY_UNIT = { by: 'label', key: 'unit' }

t.test('the worst comes first', async t => {
  t.strictSame(
    json().findings.map(({ impact, severity, rule }) => `${impact} ${severity} ${rule}`),
    [
      'frozen deny alb-group-conflict',
      'frozen warn backend-port-missing',
      'no-traffic deny nginx-incomplete-auth',
      'no-traffic deny duplicate-route',
      'no-traffic warn backend-service-missing',
      'no-traffic warn ingress-class-unknown',
      'unprotected warn foreign-protection',
      'other warn nginx-snippet-disabled',
      'other warn nginx-unknown-annotation',
    ],
  )
})

t.test('a frozen ALB is one headline, in every grouping and format', async t => {
  for (const groupBy of [undefined, { by: 'namespace' }, { by: 'rule' }, BY_UNIT]) {
    const report = audit({ groupBy })
    const [headline] = formatAuditText(report, PLAIN).split('\n\n')
    t.match(headline, /^The load balancer of ALB group edge is frozen.*\n {2}Cause: Ingress team-35\/public/)
    t.match(headline, `Stuck: ${ELEVEN.join(', ')}`)
    t.match(formatAuditMarkdown(report).split('\n## ')[1], /^The load balancer of ALB group edge[^]*`team-40\/public`/)
    t.equal(report.groups[0].findings[0].rule, 'alb-group-conflict')
  }
  const [edge, small, ...rest] = json().frozenBalancers
  t.strictSame(
    [edge.certain, edge.causes.map(({ object }) => key(object)), edge.stuck.map(key)],
    [true, ['team-35/public'], ELEVEN],
  )
  t.strictSame([small.balancer, small.certain, rest], ['ALB group small', false, []])
})

t.test('a team that is only stuck is told why', async t => {
  const report = audit({ namespace: ['team-31'] })
  t.strictSame(report.findings, [])
  t.match(formatAuditText(report, PLAIN), /Cause: Ingress team-35\/public[^]*1 Ingress is on a frozen load balancer/)
  t.strictSame(audit({ namespace: ['team-12'] }).frozen, [])
})

t.test('what freezes nothing gets no headline', async t => {
  const rows = {
    'a missing Service of an ALB': [groupMember('a/one'), groupMember('a/two', {}, { service: 'gone' })],
    'a missing port behind nginx': ['/a', '/b'].map(path =>
      ingress(`a${path}`, { className: 'nginx', path, port: 81 }),
    ),
    'a fault in another group': [
      groupMember('a/one'),
      groupMember('a/two'),
      groupMember('a/alone', { 'group.name': 'other', scheme: 'wrong' }),
    ],
  }
  for (const [name, manifests] of Object.entries(rows)) {
    const { frozen, findings } = audit({}, storeWith([albClass(), service('a/web'), ...manifests]))
    t.strictSame([frozen, findings.length > 0], [[], true], name)
  }
})

t.test("groups by the object's label, else its Namespace's", async t => {
  const { groupBy, groups } = json({ groupBy: BY_UNIT, namespace: ['team-0*'] })
  t.equal(groupBy, 'label:unit')
  t.strictSame(
    groups.map(({ name, findings }) => [name, findings.map(({ object }) => key(object))]),
    [
      ['payments', ['team-06/site', 'team-02/admin']],
      [null, ['team-04/admin']],
      ['data', ['team-03/api']],
      ['platform', ['team-05/api']],
      ['retail', ['team-01/admin']],
    ],
  )
  t.match(caveatsOf(audit({ groupBy: { by: 'label', key: 'unti' } })), [/No reviewed object has the label "unti"/])
})

t.test('a group that was asked for is whole in itself', async t => {
  const { findings, groups } = json({ groupBy: { by: 'namespace' }, namespace: ['team-1?', 'team-31'] })
  t.match(findings, [{ object: { namespace: 'team-10' }, alsoAffects: [{ namespace: 'team-11' }] }])
  t.strictSame(
    groups.map(({ name, counts, stuck }) => [name, counts.warn, stuck.map(key)]),
    [
      ['team-31', 0, ['team-31/public']],
      ['team-10', 1, []],
      ['team-11', 1, []],
    ],
  )
})

t.test('what a filter hides is counted', async t => {
  t.strictSame(json({ severity: 'deny' }).filteredOut, { deny: 0, warn: 6, info: 0, frozenBalancers: 1 })
  t.equal(json({ severity: 'warn' }).findings.length, 9)
  t.match(
    formatAuditText(audit({ severity: 'deny', namespace: ['team-29'] }), PLAIN),
    /No findings in .* Filtered out: 1 warning and 1 frozen load balancer\.\n$/,
  )
})

t.test('each pattern that selects nothing is said', async t => {
  t.strictSame(caveatsOf(audit({ namespace: ['team-01', 'team-7', 'taem-2*', 'emp*', 'zzz', '*-99'] })), [
    '--namespace "team-7" matches no namespace. Did you mean team-07?',
    '--namespace "taem-2*" matches no namespace. Did you mean team-20?',
    '--namespace "emp*" matches only namespaces that have nothing to review.',
    '--namespace "zzz" matches no namespace.',
    '--namespace "*-99" matches no namespace.',
  ])
})

t.test('overrides that lapse are shown to those whom they concern', async t => {
  const store = storeWith(fortyTeams())
  const override = (team, expires) => ({ namespaces: [team], mode: 'warn', reason: team, expires })
  const overrides = [
    override('team-01', '2027-03-05'),
    override('team-02', '2027-02-01'),
    override('team-03', '2028-01-01'),
  ]
  store.setPolicy(policyOf({ overrides }))
  const states = choice => json(choice, store).lapsingOverrides.map(({ override, state }) => `${override} ${state}`)
  t.strictSame(states({}), ['overrides[1]: team-02 expired', 'overrides[0]: team-01 expiring'])
  t.strictSame(states({ namespace: ['team-01'] }), ['overrides[0]: team-01 expiring'])
  for (const format of [formatAuditText, formatAuditMarkdown])
    t.match(format(audit({}, store), PLAIN), /Exceptions that lapse[^]*expired after `?2027-02-01/)
})

t.test('Markdown is never cut', async t => {
  const names = Array.from({ length: 400 }, (_, index) => `a/site-${index}`)
  const manifests = names.map(name => ingress(name, { className: 'nginx', path: `/${name}`, service: 'gone' }))
  const markdown = formatAuditMarkdown(audit({}, storeWith([service('a/web'), ...manifests])))
  t.ok(markdown.length > 65_536)
  t.strictSame(
    names.filter(name => !markdown.includes(`\`Ingress ${name}\``)),
    [],
  )
})
