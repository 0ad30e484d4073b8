import { readFileSync } from 'node:fs'
import t from 'tap'
import { DEFAULT_POLICY } from '../../src/model/policy.js'
import { Metrics } from '../../src/server/metrics.js'
import { render } from '../support/helm.js'
import { needsOnly } from '../support/tools.js'

const MONITORED = {
  serviceMonitor: { enabled: true, labels: { release: 'prometheus' } },
  prometheusRule: { enabled: true, labels: { release: 'prometheus' } },
}

const alertsIn = objects => objects.find(({ kind }) => kind === 'PrometheusRule').spec.groups[0].rules

function exportedNames() {
  const metrics = new Metrics()
  metrics.watchViewAge(() => new Map())
  metrics.watchForbidden(() => [])
  metrics.watchViewSize(() => new Map())
  metrics.watchOverrides(() => DEFAULT_POLICY)
  return metrics.registry.getMetricsAsArray().map(({ name, type }) => (type === 'histogram' ? `${name}_bucket` : name))
}

t.test('monitoring', needsOnly('helm'), async t => {
  const objects = await render(MONITORED)
  const alerts = alertsIn(objects)
  const [monitor, service] = ['ServiceMonitor', 'Service'].map(kind => objects.find(object => object.kind === kind))

  t.has(service.metadata.labels, monitor.spec.selector.matchLabels, 'the monitor selects the Service')
  t.ok(service.spec.ports.some(({ name }) => name === monitor.spec.endpoints[0].port))
  t.has(monitor.metadata.labels, { release: 'prometheus' })

  const known = ['up', ...exportedNames()]
  for (const { alert, expr } of alerts) {
    const named = expr.match(/\w+(?=\{)|ingress_guard_\w+/g)
    t.strictSame(
      named.filter(name => !known.includes(name)),
      [],
      `${alert} names only metrics that exist`,
    )
  }

  const entries = readFileSync('docs/runbook.md', 'utf8').match(/(?<=^### )IngressGuard\w+/gm)
  t.strictSame(
    entries,
    alerts.map(({ alert }) => alert),
    'each has an entry in the runbook',
  )

  const unaudited = alertsIn(await render({ ...MONITORED, extraArgs: ['--audit-interval=0'] }))
  t.notOk(unaudited.some(({ alert }) => alert === 'IngressGuardNoAuditLeader'))
})
