import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { valuesSchemaText } from '../chart/values-schema.js'
import { newClientCa } from '../support/client-certificates.js'
import { clientFor } from '../support/client.js'
import { namespaces } from '../support/control-plane.js'
import { folderWith } from '../support/folder.js'
import { installManifests, register, startGuard } from '../support/guard.js'
import { CHART, render } from '../support/helm.js'
import { eventually } from '../support/process.js'
import { startPrometheus } from '../support/prometheus.js'
import { toYaml } from '../support/review.js'
import { sharedControlPlane } from '../support/shared-plane.js'
import { needs } from '../support/tools.js'

const timing = { watchSeconds: 0.5, firstRetryMs: 10, longestRetryMs: 100, unavailableRetryMs: 200 }
const inDays = days => new Date(Date.now() + days * 86_400_000).toISOString()
const POLICY = {
  overrides: [
    { namespaces: ['trial'], mode: 'warn', expires: inDays(3) },
    { namespaces: ['gone'], mode: 'warn', expires: inDays(-3) },
  ],
}
const VARIABLES = { job: 'ingress-guard', namespace: 'ingress-guard', __range: '1h', __rate_interval: '1m' }

const filled = expr => expr.replace(/\$(\w+)/g, (text, name) => VARIABLES[name] ?? text)
const site = (key, host, options = {}) => ingress(key, { className: 'nginx', host: `${host}.example.com`, ...options })

async function renderMonitoring() {
  const chart = folderWith({})
  cpSync(CHART, chart, { recursive: true })
  writeFileSync(join(chart, 'values.schema.json'), valuesSchemaText())
  const values = { prometheusRule: { enabled: true }, grafanaDashboard: { enabled: true } }
  const objects = await render(values, ['ingress-guard', chart, '--namespace=ingress-guard'])
  const { data } = objects.find(({ metadata }) => metadata.labels.grafana_dashboard === '1')
  const { groups } = objects.find(({ kind }) => kind === 'PrometheusRule').spec
  return { groups, dashboard: JSON.parse(data['ingress-guard.json']) }
}

/** Does something for each series that exists only once it has happened. */
async function keepBusy(plane, guard) {
  const client = await clientFor(plane)
  const dryRun = { dryRun: 'All' }
  for (const name of ['one', 'two']) await client.create(site(`shop/${name}`, 'taken'))
  for (const name of ['one', 'two', 'three']) await client.create(site(`shop/${name}`, 'taken'), dryRun)
  await client.create(site('trial/one', 'taken'), dryRun)
  await client.create(site('trial/one', 'taken'))
  await client.create(site('shop/lost', 'lost', { service: 'absent' }))
  const annotations = { 'ingress-guard/ignore': 'backend-service-missing' }
  await client.create(site('shop/waived', 'waived', { service: 'absent', annotations }))
  await client.create(site('shop/cursed', 'cursed'))

  await plane.must(['delete', 'rolebinding', 'ingress-guard', '-n', 'ingress-guard'])
  let count = 0
  await eventually('a reservation to fail', async () => {
    await client.create(site(`shop/late-${++count}`, `late-${count}`))
    return guard.metric('degraded_decisions_total')
  })
  await plane.must(['delete', 'clusterrolebinding', 'ingress-guard'])
  await eventually('a kind to be forbidden', () => guard.metric('view_forbidden'))
}

t.test('the dashboard and the alerts, on a real Prometheus', needs('helm', 'prometheus'), async t => {
  const [plane, { groups, dashboard }] = await Promise.all([sharedControlPlane(), renderMonitoring()])
  const { registration, kubeconfig } = await installManifests(plane)
  const nginx = ingressClass('nginx', 'k8s.io/ingress-nginx')
  const teams = ['owner', 'shop', 'trial']
  const stored = [site('owner/site', 'taken'), site('owner/twin', 'twin'), site('shop/twin', 'twin')]
  await plane.seed([...namespaces(...teams), nginx, ...teams.map(team => service(`${team}/web`)), ...stored])
  await plane.seed([site('owner/lost', 'old', { service: 'absent' })])

  const { pem } = await newClientCa()
  const folder = folderWith({ 'policy.yaml': JSON.stringify(POLICY), 'ca.crt': pem, 'state.yaml': toYaml([nginx]) })
  const [guard, withClientCa] = await Promise.all([
    startGuard(t, plane.tls, [`--kubeconfig=${kubeconfig}`, `--policy=${join(folder, 'policy.yaml')}`], {
      timing: { ...timing, leaderLeaseMs: 600_000 },
      main: ['test/support/failing-main.js'],
    }),
    startGuard(t, plane.tls, [`--state=${join(folder, 'state.yaml')}`, `--client-ca-file=${join(folder, 'ca.crt')}`]),
  ])
  const targets = [guard, withClientCa].map(({ logged }) => new URL(logged().find(({ ops }) => ops).ops).host)
  const { api, query, unknownIn } = await startPrometheus(t, targets, groups)
  await guard.ready()
  await register(plane, registration, guard.url, [guard])
  await eventually('an audit', () => guard.metric('audit_findings'))
  await eventually('a first scrape', async () => (await query('ingress_guard_policy_valid')).length === 2)
  await keepBusy(plane, guard)
  await eventually('the last scrape', async () => (await query('ingress_guard_view_forbidden')).length > 0)

  await t.test('every panel shows something', async t => {
    const shown = {}
    for (const { title, targets = [] } of dashboard.panels) {
      for (const { expr, legendFormat } of targets) {
        t.strictSame(await unknownIn(filled(expr)), [], `${title} names only what exists`)
        const rows = await query(filled(expr))
        t.ok(rows.length > 0, `${title} has data`)
        const named = rows.map(({ metric, value }) => [
          legendFormat.replace(/\{\{(\w+)\}\}/g, (_, label) => metric[label]),
          Number(value[1]),
        ])
        t.notMatch(named.join(), /undefined|NaN/, `${title} has names and numbers`)
        shown[title] = Object.fromEntries(named)
      }
    }
    t.has(shown, {
      'Writes denied': { writes: 2 },
      'Dry runs denied': { 'dry runs': 3 },
      'Writes denied, by rule': { 'duplicate-route': 2 },
      'Dry runs denied, by rule': { 'duplicate-route': 3 },
      'Writes that would be denied, by rule': { 'duplicate-route': 1 },
      'Dry runs that would be denied, by rule': { 'duplicate-route': 1 },
      'Findings waived, by rule': { 'backend-service-missing': 1 },
      Overrides: { permanent: 0, current: 0, expiring: 1, expired: 1 },
      'Replicas up': { replicas: 2 },
      'Rule errors': { errors: 1 },
    })
    t.strictSame(Object.keys(shown['Time left of each override']), ['overrides[0]'])
  })

  await t.test('the variables have values', async t => {
    for (const { name, query } of dashboard.templating.list.filter(({ type }) => type === 'query')) {
      const [, selector, label] = /^label_values\((.+), (\w+)\)$/.exec(filled(query))
      t.strictSame(await api(`label/${label}/values`, { 'match[]': selector }), [VARIABLES[name]], name)
    }
  })

  await t.test('the alerts name what exists, and those that should begin do', async t => {
    for (const { alert, expr } of groups[0].rules) t.strictSame(await unknownIn(expr), [], alert)
    const due = ['ViewForbidden', 'DegradedDecisions', 'RuleErrors', 'OverrideExpiring', 'OverrideExpired']
    const begun = await eventually('the alerts', async () => {
      const { alerts } = await api('alerts')
      const names = alerts.map(({ labels }) => labels.alertname.replace('IngressGuard', ''))
      return due.every(name => names.includes(name)) && names
    })
    for (const name of ['Down', 'ReplicaDown', 'CallersRefused', 'PolicyInvalid', 'PolicyIneffective'])
      t.notOk(begun.includes(name), `${name} is quiet`)
  })

  await t.test('a slip in a query is found', async t => {
    const slips = [
      'ingress_guard_denial_total{job="ingress-guard"}',
      'sum(ingress_guard_denial_total)',
      'ingress_guard_denials_total{dryrun="true"}',
      'ingress_guard_denials_total{dryrun!="true"}',
      'ingress_guard_denials_total{outcome="deny"}',
      'sum by (rules) (ingress_guard_denials_total{job="ingress-guard"})',
    ]
    for (const expr of slips) t.equal((await unknownIn(expr)).length, 1, expr)
  })

  await t.test('the manual lists every metric', async t => {
    const listed = new Set(readFileSync('docs/monitoring.md', 'utf8').match(/ingress_guard_\w+/g))
    const exported = (await guard.ops('/metrics')).text.match(/(?<=^# TYPE )ingress_guard_\w+/gm)
    t.strictSame([...listed].sort(), exported.sort())
  })
})
