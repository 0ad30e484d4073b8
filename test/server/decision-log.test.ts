import t from 'tap'
import { gateway, gatewayClass, HTTP, route } from '../../src/addons/gateway-api/examples.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { policyOf } from '../support/review.js'
import { webhookOver } from '../support/webhook.js'

const nginx = (key, options = {}) => ingress(key, { className: 'nginx', ...options })
const cluster = [
  ingressClass('nginx', 'k8s.io/ingress-nginx'),
  gatewayClass(),
  gateway('infra/public', { listeners: [{ ...HTTP, hostname: 'pay.example.com' }] }),
  ...['a', 'b'].map(namespace => service(`${namespace}/web`)),
  nginx('a/shop', { paths: [{}, { path: '/cart' }] }),
]
const OWNED = { hosts: [{ match: 'pay.example.com', namespaces: ['a'] }] }

function under(policy) {
  const webhook = webhookOver(cluster)
  webhook.store.setPolicy(policyOf(policy))
  return webhook
}

t.test('a denial names its hosts', async t => {
  const pay = { hostnames: ['pay.example.com'] }
  const alias = { 'nginx.ingress.kubernetes.io/server-alias': 'pay.example.com' }
  const rows = [
    ['denied', {}, nginx('b/shop', { paths: [{}, { path: '/cart' }] }), ['shop.example.com']],
    ['in warn mode', { mode: 'warn' }, nginx('b/shop'), ['shop.example.com']],
    ['in audit mode', { mode: 'audit' }, nginx('b/shop'), ['shop.example.com']],
    ['every host', { guardrails: [{ allowHostless: false }] }, nginx('b/all', { host: '' }), ['*']],
    [
      'an alias',
      OWNED,
      nginx('b/x', { host: 'x.example.com', annotations: alias }),
      ['pay.example.com', 'x.example.com'],
    ],
    ['an HTTPRoute', OWNED, route('b/pay', pay), ['pay.example.com']],
    ['a GRPCRoute', OWNED, route('b/pay', pay, { kind: 'GRPCRoute' }), ['pay.example.com']],
    ["a listener's host", OWNED, route('b/pay', { hostnames: undefined }), ['pay.example.com']],
  ] as const
  for (const [name, policy, object, hosts] of rows) {
    const { admit, logged } = under(policy)
    await admit(object)
    t.strictSame(
      logged.map(line => line.hosts),
      [hosts],
      name,
    )
  }
})

t.test('other decisions name none', async t => {
  const { admit, logged } = under({ guardrails: [{ allowNodePort: false }] })
  await admit(nginx('b/fine', { host: 'fine.example.com' }))
  await admit(nginx('b/lost', { host: 'lost.example.com', service: 'absent' }))
  await admit({ ...service('b/open'), spec: { type: 'NodePort', ports: [{ port: 80 }] } })
  t.strictSame(
    logged.map(({ result, hosts }) => [result, hosts]),
    ['allowed', 'warned', 'denied'].map(result => [result, undefined]),
  )
})

t.test('of many hosts, the one at fault comes first and the rest are counted', async t => {
  const { admit, logged } = under({})
  const paths = Array.from({ length: 30 }, (_, n) => ({ host: n === 25 ? 'shop.example.com' : `h${n}.example.com` }))
  await admit(nginx('b/many', { paths }))
  t.match(logged[0], { hosts: { length: 10, 0: 'shop.example.com', 1: 'h0.example.com' }, moreHosts: 20 })
})

t.test('dry runs are counted apart, and in the old series as before', async t => {
  const { admit, metrics } = under({ overrides: [{ names: ['trial'], mode: 'audit' }] })
  const twice = { paths: [{}, { path: '/cart' }] }
  await admit(nginx('b/shop', twice))
  for (const name of ['shop', 'shop', 'trial']) await admit(nginx(`b/${name}`, twice), undefined, { dryRun: true })
  const lines = (await metrics.registry.metrics()).replaceAll('ingress_guard_', '').split('\n')
  t.strictSame(
    lines.filter(line => /^(reviews|findings|would_deny|decisions|denials)_total.* [1-9]/.test(line)).sort(),
    [
      'decisions_total{outcome="denied",dry_run="false"} 1',
      'decisions_total{outcome="denied",dry_run="true"} 2',
      'decisions_total{outcome="would-deny",dry_run="true"} 1',
      'denials_total{rule="duplicate-route",outcome="denied",dry_run="false"} 1',
      'denials_total{rule="duplicate-route",outcome="denied",dry_run="true"} 2',
      'denials_total{rule="duplicate-route",outcome="would-deny",dry_run="true"} 1',
      'findings_total{rule="duplicate-route",severity="deny"} 6',
      'findings_total{rule="duplicate-route",severity="warn"} 2',
      'reviews_total{kind="Ingress",result="allowed"} 1',
      'reviews_total{kind="Ingress",result="denied"} 3',
      'would_deny_total{rule="duplicate-route"} 2',
    ],
  )
  t.ok(
    lines.includes('decisions_total{outcome="warned",dry_run="false"} 0'),
    'a series exists before its first request',
  )
})
