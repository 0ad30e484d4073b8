import t from 'tap'
import { ingressNginx } from '../../src/controllers/ingress-nginx/index.js'
import { deployment, ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { admissionReview, webhookOver } from '../support/webhook.js'

const nginx = (key, options = {}) => ingress(key, { className: 'nginx', ...options })
const manyPaths = count => ({ paths: Array.from({ length: count }, (_, n) => ({ path: `/p${n}` })) })
const clusterWith = holder => [
  ingressClass('nginx', 'k8s.io/ingress-nginx'),
  service('a/web'),
  service('b/web'),
  holder,
]
const cluster = clusterWith(nginx('a/shop', manyPaths(60)))

t.test('a denial is a 403 that lists every finding with its fix', async t => {
  const { admit } = webhookOver(cluster)
  const response = await admit(nginx('b/shop', manyPaths(2)))
  t.match(response, { uid: 'request-1', allowed: false, status: { code: 403, reason: 'Forbidden' } })
  t.strictSame(response.auditAnnotations, { denied: 'duplicate-route' })
  t.match(
    response.status.message,
    /2 faults:\n- \[duplicate-route\] spec.rules\[0\].http.paths\[0\]: .*\/p0 .*a\/shop.*\n {2}Fix: .*\n- .*\/p1 .*\n {2}Fix: /,
  )
  t.strictSame(await admit(nginx('b/shop', manyPaths(2)), null, { dryRun: true }), response, 'a dry run gets the same')
})

t.test('a good object gets silence', async t => {
  t.strictSame(await webhookOver(cluster).admit(nginx('b/shop')), { uid: 'request-1', allowed: true })
})

t.test("warnings keep within the API server's limits", async t => {
  const old = nginx('b/shop', manyPaths(60))
  const { allowed, warnings } = await webhookOver(cluster).admit(old, old)
  t.ok(allowed)
  t.ok(warnings.every(line => [...line].length <= 256))
  t.ok(warnings.join('').length < 4096)
  const shown = warnings.filter(line => line.includes('is also claimed')).length
  t.match(warnings.at(-1), `${60 - shown} more warnings`)
})

t.test("users' text stays text", async t => {
  const odd = { path: '/a\n\u001b[31m\u0085', pathType: 'ImplementationSpecific' }
  const { admit } = webhookOver(clusterWith(nginx('a/shop', odd)))
  const { warnings } = await admit(nginx('b/shop', odd), nginx('b/shop', odd))
  t.notMatch(warnings.join(''), /\p{Cc}/u)
  t.match(warnings.join(''), '/a\\n\\u{1b}[31m')
  t.notMatch((await admit(nginx('b/shop', odd))).status.message.replace(/\n(- \[| {2}Fix)/g, ''), /\p{Cc}/u)
})

t.test('one log line a decision, without the body', async t => {
  const { admit, logged, metrics } = webhookOver(cluster)
  await admit(nginx('b/shop', { path: '/p1', annotations: { token: 'hunter2' } }))
  t.equal(logged.length, 1)
  t.match(logged[0], { msg: 'decision', object: 'b/shop', user: 'ada', result: 'denied', denied: ['duplicate-route'] })
  t.notMatch(JSON.stringify(logged), /hunter2|p1/)
  t.match(await metrics.registry.metrics(), 'ingress_guard_reviews_total{kind="Ingress",result="denied"} 1')
})

t.test('what is not ours is admitted', async t => {
  const { admit } = webhookOver(cluster)
  const duplicate = nginx('b/shop', { path: '/p1' })
  const silence = { uid: 'request-1', allowed: true }
  t.strictSame(await admit(deployment('a/web')), silence)
  t.strictSame(await admit({ ...service('a/web'), apiVersion: 'serving.knative.dev/v1', spec: { ports: 1 } }), silence)
  t.strictSame(await admit(duplicate, duplicate, { operation: 'DELETE', object: null }), silence)
  t.strictSame(await admit(duplicate, nginx('b/shop'), { subResource: 'status' }), silence)
})

t.test('a body that is no AdmissionReview gets a 400 with the cause', async t => {
  const { post } = webhookOver(cluster)
  const good = admissionReview(nginx('b/shop'))
  const rows = [
    ['{"a": hunter2', /not JSON$/],
    ['', /not JSON$/],
    ['[]', /the body: expected object/],
    [{ ...good, apiVersion: 'admission.k8s.io/v1beta1' }, /apiVersion: expected "admission.k8s.io\/v1"/],
    [{ ...good, request: undefined }, /request: expected object/],
    [{ ...good, request: { ...good.request, uid: undefined } }, /request.uid/],
    [{ ...good, request: { ...good.request, object: null } }, /request.object is required for CREATE/],
  ]
  for (const [body, message] of rows) {
    const reply = await post(body)
    t.match({ code: reply.statusCode, ...reply.json() }, { code: 400, message })
  }
})

t.test('two large objects fit in a review', async t => {
  const large = nginx('b/shop', { annotations: { note: 'x'.repeat(3_000_000) } })
  t.ok((await webhookOver(cluster).admit(large, large)).allowed)
})

t.test('our own trouble never denies', async t => {
  const { admit, logged, metrics } = webhookOver(cluster)
  t.match(await admit(nginx('b/shop', { spec: { rules: 'many' } })), {
    allowed: true,
    warnings: [/spec.rules: expected array/],
  })

  t.capture(ingressNginx.routing, 'clash', () => {
    throw new Error('boom')
  })
  t.match(await admit(nginx('b/shop', { path: '/p1' })), {
    allowed: true,
    warnings: [/internal error: duplicate-route/],
  })
  t.match(
    logged.find(({ rule }) => rule),
    { rule: 'duplicate-route', err: { message: 'boom' } },
  )
  t.match(await metrics.registry.metrics(), 'ingress_guard_rule_errors_total{rule="duplicate-route"} 1')
})

t.test('an Ingress with thousands of equal paths is reviewed in full', async t => {
  const paths = Array.from({ length: 5000 }, (_, n) => ({ path: '/p1', service: n === 0 ? 'web' : 'next' }))
  const response = await webhookOver(cluster).admit(nginx('b/shop', { paths }))
  t.match(response, {
    allowed: false,
    status: { message: /duplicate-route.*a\/shop/ },
  })
})

t.test('no verdict before the first list', async t => {
  const reply = await webhookOver([], { isSynced: () => false }).post(admissionReview(nginx('b/shop')))
  t.equal(reply.statusCode, 503)
})
