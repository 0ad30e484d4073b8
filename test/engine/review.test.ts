import t from 'tap'
import { albIngress, albService } from '../../src/controllers/aws-alb/examples.js'
import { effectivePolicyOf } from '../../src/engine/effective-policy.js'
import { recheckDependents } from '../../src/engine/recheck-dependents.js'
import { RuleRunner } from '../../src/engine/run-rules.js'
import { StoreView } from '../../src/store/store-view.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { check, decode, decodeAll, table } from '../support/review.js'
import { storeFromState } from '../support/store.js'

const nginx = (key, options = {}) => ingress(key, { className: 'nginx', ...options })
const nginxClass = ingressClass('nginx', 'k8s.io/ingress-nginx', { isDefault: true })
const cluster = [nginxClass, service('a/web'), service('b/web')]
const deleted = { metadata: { deletionTimestamp: '2025-01-01T00:00:00Z' } }
const where = findings =>
  findings.filter(({ rule }) => rule === 'duplicate-route').map(({ severity, object }) => `${severity} ${object.key}`)

t.test('the stored version', async t => {
  const holder = nginx('a/x', { paths: [{ path: '/one' }, { path: '/two' }] })
  const loser = nginx('b/x', { path: '/one' })
  const mismatch = { 'healthcheck-protocol': 'HTTPS' }
  table(t, [
    [
      'an old fault at a new position',
      [holder, loser, nginx('b/x', { paths: [{ path: '/new' }, { path: '/one' }] })],
      ['warn duplicate-route'],
    ],
    [
      'an old fault does not cover a new one',
      [holder, loser, nginx('b/x', { paths: [{ path: '/one' }, { path: '/two' }] })],
      ['warn duplicate-route', 'deny duplicate-route'],
    ],
    [
      'an old fault with a renamed backend',
      [albIngress('a/x', mismatch), albIngress('a/x', mismatch, { service: 'new' })],
      ['warn alb-health-check-tls'],
    ],
    [
      'a terminating Ingress cannot take a route',
      [holder, nginx('b/x', deleted), nginx('b/x', { ...deleted, path: '/two' })],
      ['deny duplicate-route'],
    ],
  ])
})

t.test('one apply', async t => {
  const release = { annotations: { 'meta.helm.sh/release-name': 'shop' } }
  const handOver = { annotations: { 'ingress-guard/hand-over-to': 'b' } }
  const rows = [
    ['a new pair is reported once', [nginx('a/x'), nginx('b/x')], undefined, ['deny b/x']],
    ['on the newcomer, whatever the order', [nginx('b/x'), nginx('a/x')], [...cluster, nginx('a/x')], ['deny b/x']],
    ['two of one release are no rename', [nginx('a/x', release), nginx('a/y', release)], undefined, ['deny a/y']],
    ['a hand-over', [nginx('b/x'), nginx('a/x', handOver)], undefined, ['warn b/x']],
    ['a route that moves between two', [nginx('b/x'), nginx('a/x', { path: '/old' })], [...cluster, nginx('a/x')], []],
    ['a later copy hides nothing', [nginx('a/x'), nginx('b/x'), nginx('b/x', { path: '/b' })], undefined, ['deny b/x']],
    ['a default class from the same apply', [ingress('b/x'), nginx('a/x'), nginxClass], undefined, ['deny a/x']],
    [
      'a defaulted class survives an apply',
      [ingress('b/x', { path: '/a' })],
      [...cluster, nginx('a/x', { path: '/a' }), ingress('b/x')],
      ['deny b/x'],
    ],
    [
      'a default class adopts no stored Ingress',
      [nginx('b/x')],
      [...cluster, ingress('a/x', { metadata: { uid: '1' } })],
      [],
    ],
    [
      "one Ingress shows that the class is F5's",
      [nginx('a/x', { annotations: { 'nginx.org/hsts': 'true' } }), nginx('b/x', { path: '/b' })],
      undefined,
      ['deny b/x'],
    ],
  ]
  for (const [name, manifests, state, want] of rows) t.strictSame(where(check(manifests, state)), want, name)
})

t.test('the dependents of an object are checked against its deletion too', async t => {
  const web = albService('a/web', { 'backend-protocol': 'HTTPS' })
  const store = storeFromState(decodeAll([web, albIngress('a/x', { 'healthcheck-protocol': 'HTTPS' })]))
  const runner = new RuleRunner(
    store,
    effectivePolicyOf({ namespace: 'a', name: 'x' }, { now: 0 }, new StoreView(store)),
  )
  const [object, plain] = [decode(web), decode(service('a/web'))]
  const found = after => recheckDependents({ object, before: object, after }, runner).map(({ other }) => other.key)
  t.strictSame([found(object), found(plain), found(undefined)], [[], ['a/x'], ['a/x']])
  t.ok(store.find('Service a/web').annotations.size > 0)
})
