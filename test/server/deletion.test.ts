import t from 'tap'
import { gateway, gatewayClass, HTTP, listenerSet, route } from '../../src/addons/gateway-api/examples.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { policyOf } from '../support/review.js'
import { webhookOver } from '../support/webhook.js'

const nginxClass = ingressClass('nginx', 'k8s.io/ingress-nginx')
const nginx = (key, options = {}) => ingress(key, { className: 'nginx', ...options })
const leaving = { deletionTimestamp: '2024-01-01T00:00:00Z' }
const web = service('a/web')
const SILENCE = { uid: 'request-1', allowed: true }

// Reading it would be a live read or a reservation.
const confirm = new Proxy({}, { get: (_, key) => (key === 'timing' ? undefined : t.fail(`read ${String(key)}`)) })

function over(state, options = {}) {
  const webhook = webhookOver(state, { confirm, ...options })
  const remove = (object, more = {}) => webhook.admit(object, object, { operation: 'DELETE', object: null, ...more })
  return { ...webhook, remove }
}

t.test('which deletions get a warning', async t => {
  const open = gateway('infra/public', { allowedListeners: { namespaces: { from: 'All' } } })
  const onSet = [
    listenerSet('a/more', { listeners: [{ ...HTTP, port: 81 }] }),
    route('a/shop', { parentRefs: [{ kind: 'ListenerSet', name: 'more' }] }),
  ]
  const crowd = Array.from({ length: 25 }, (_, n) => nginx(`a/s${n}`, { path: `/${n}` }))
  for (const [name, gone, others, said] of [
    ['a used Service', web, [nginx('a/shop')], /Deleting Service a\/web breaks 1 route: Ingress a\/shop\./],
    ['an unused one', web, [nginx('b/shop')]],
    ['one of a terminating route', web, [nginx('a/shop', { metadata: leaving })]],
    [
      'one in a terminating namespace',
      web,
      [nginx('a/shop'), { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'a', ...leaving } }],
    ],
    ['one that is terminating already', service('a/web', { metadata: leaving }), [nginx('a/shop')]],
    ['one of an HTTPRoute', web, [gateway(), route('a/shop')], /HTTPRoute a\/shop/],
    ['one of a TCPRoute', web, [route('a/db', { hostnames: undefined }, { kind: 'TCPRoute' })], /TCPRoute a\/db/],
    ['a Gateway', gateway(), [route('a/shop')], /Gateway infra\/public breaks 1 route: HTTPRoute a\/shop/],
    [
      'one that does not admit the route',
      gateway('infra/public', { listeners: [{ ...HTTP, allowedRoutes: {} }] }),
      [route('a/shop')],
    ],
    ['one with routes on a ListenerSet', open, onSet, /1 route: HTTPRoute a\/shop/],
    ['a GatewayClass', gatewayClass(), [gateway(), route('a/shop')], /GatewayClass main breaks 1 route: HTTPRoute/],
    ['one whose Gateway has no routes', gatewayClass(), [gateway()]],
    ['an IngressClass', nginxClass, crowd, /IngressClass nginx breaks 25 routes: .* and 23 more/],
    ['a Service of many', web, crowd, /breaks 20 routes, and perhaps 5 more routes: /],
    [
      'one that an annotation does without',
      nginxClass,
      [ingress('a/shop', { annotations: { 'kubernetes.io/ingress.class': 'nginx' } })],
    ],
    ['a route', nginx('a/shop'), [web]],
  ]) {
    const response = await over([nginxClass, gone, ...others]).remove(gone)
    if (said) t.match(response, { allowed: true, status: undefined, warnings: [said] }, name)
    else t.strictSame(response, SILENCE, name)
  }
})

t.test('nothing refuses a deletion', async t => {
  const state = [nginxClass, web, nginx('a/shop')]
  const { remove, store, logged, metrics } = over(state)
  store.setPolicy(policyOf({ mode: 'enforce', rules: { 'backend-service-missing': 'deny' } }))
  t.match(await remove(web, { name: '' }), { allowed: true, warnings: [/a\/web/] }, 'a policy that denies')
  store.setPolicy(policyOf({ overrides: [{ namespaces: ['a'], mode: 'audit' }] }))
  t.strictSame(await remove(web), SILENCE, 'audit mode')
  t.strictSame(await remove(web, { oldObject: null }), SILENCE, 'no stored object')
  store.withChanges = () => {
    throw new Error('a bug')
  }
  t.strictSame(await remove(web), SILENCE, 'an internal error')
  t.match(logged, [
    { msg: 'deletion', object: 'a/web', result: 'warned' },
    { result: 'muted' },
    { result: 'unchecked' },
    { result: 'unchecked', err: { message: 'a bug' } },
  ])
  t.match(await metrics.registry.metrics(), 'deletions_total{kind="Service",result="unchecked"} 2')
  t.strictSame(await over(state, { isSynced: () => false }).remove(web), SILENCE, 'a replica that is loading')
})
