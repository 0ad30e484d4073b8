import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { json } from 'node:stream/consumers'
import t from 'tap'
import { gateway, gatewayClass, route } from '../../src/addons/gateway-api/examples.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { GATEWAY_CRDS } from '../support/gateway-crds.js'
import { installManifests, register, registerGuard, startGuard } from '../support/guard.js'
import { render } from '../support/helm.js'
import { cli, eventually } from '../support/process.js'
import { firstReleaseMain, whyNoFirstRelease } from '../support/release.js'
import { needs } from '../support/tools.js'

const CLEANERS = [
  'system:serviceaccount:kube-system:namespace-controller',
  'system:serviceaccount:kube-system:generic-garbage-collector',
  'system:kube-controller-manager',
]

t.test('the warning on DELETE, behind a real API server', needs('helm'), async t => {
  const plane = await startControlPlane(t)
  const registrationWith = async values =>
    (await render(values)).find(({ kind }) => kind === 'ValidatingWebhookConfiguration')
  const remove = (...args) => plane.kubectl(['delete', '--wait=false', ...args])
  const tryRemove = (...args) => remove('--dry-run=server', ...args)
  const removeAllIn = (namespace, ...args) =>
    plane.kubectl(['delete', `--raw=/api/v1/namespaces/${namespace}/services`, ...args])
  const site = team => [
    service(`${team}/web`),
    ingress(`${team}/shop`, { className: 'nginx', host: `${team}.example.com` }),
  ]

  await plane.seed([...GATEWAY_CRDS, ...namespaces('a', 'b', 'c', 'infra')])
  await plane.must(['wait', '--for=condition=Established', 'crd', '--all'])
  await plane.seed([
    ingressClass('nginx', 'k8s.io/ingress-nginx'),
    gatewayClass(),
    gateway(),
    route('a/shop'),
    service('a/idle'),
    ...['a', 'b', 'c'].flatMap(site),
  ])
  const { kubeconfig } = await installManifests(plane)
  const registration = await registrationWith({ webhook: { warnOnDelete: true } })
  const guard = await registerGuard(t, plane, { registration, kubeconfig })

  await t.test('the value adds one entry, and changes no other', async t => {
    t.strictSame(registration.webhooks.slice(0, -1), (await registrationWith({})).webhooks)
    t.match(registration.webhooks.at(-1), { failurePolicy: 'Ignore', timeoutSeconds: 2, sideEffects: 'None' })
  })

  await t.test('it warns, and the object goes', async t => {
    t.match(await tryRemove('service/idle', '-n', 'a'), { code: 0, stderr: /^$/ })
    t.match(await tryRemove('ingressclass/nginx'), { code: 0, stderr: /in-use.*breaks 3 routes/ })
    for (const target of ['gateway/public', 'gatewayclass/main'])
      t.match(await tryRemove(target, '-n', 'infra'), { code: 0, stderr: /breaks 1 route: HTTPRoute a\/shop/ })
    t.match(await remove('service/web', '-n', 'b'), {
      code: 0,
      stderr: /Service b\/web breaks 1 route: Ingress b\/shop/,
    })
    t.match(await removeAllIn('c'), { code: 0, stderr: /Service c\/web breaks/ }, 'in a collection')
    t.strictSame((await plane.get('services,leases', '-n', 'b')).items, [])
    t.equal(await guard.metric('claims_total'), 0)
  })

  await t.test('explain reads the cluster', async t => {
    const { stdout } = await cli(['explain', 'service/web', '-n', 'a', '--delete', `--kubeconfig=${plane.kubeconfig}`])
    t.match(stdout, /Would stop working: 2 URLs[^]*Hurt: 2 objects in 1 namespace/)
  })

  await t.test('doctor, and the upkeep of the caBundle', async t => {
    const doctor = async () => (await cli(['doctor', `--kubeconfig=${plane.kubeconfig}`])).stdout
    const patchEntry = (field, value) => {
      const patch = [{ op: 'replace', path: `/webhooks/${registration.webhooks.length - 1}/${field}`, value }]
      return plane.must([
        'patch',
        'validatingwebhookconfiguration',
        'ingress-guard',
        '--type=json',
        '-p',
        JSON.stringify(patch),
      ])
    }
    t.match(await doctor(), /ok +registration .*also told of deletions[^]*ok +dry run +The webhook reviewed a Service/)
    await patchEntry('failurePolicy', 'Fail')
    t.match(await doctor(), /warn +registration .*an outage blocks deletions/)
    await patchEntry('failurePolicy', 'Ignore')

    await patchEntry('clientConfig/caBundle', '')
    const keeper = await startGuard(t, undefined, [`--kubeconfig=${kubeconfig}`])
    const bundles = await eventually('the new entry to get a bundle', async () => {
      const { webhooks } = await plane.get('validatingwebhookconfiguration', 'ingress-guard')
      return webhooks.at(-1).clientConfig.caBundle && webhooks.map(({ clientConfig }) => clientConfig.caBundle)
    })
    t.equal(new Set(bundles).size, 1)
    await keeper.stop()
  })

  await t.test('the first release admits it in silence', { skip: whyNoFirstRelease() }, async t => {
    const old = await startGuard(t, plane.tls, [`--kubeconfig=${kubeconfig}`], { main: firstReleaseMain() })
    await old.ready()
    await register(plane, registration, old.url, [old])
    t.match(await tryRemove('service/web', '-n', 'a'), { code: 0, stderr: /^$/ })
    t.match(await tryRemove('gatewayclass/main'), { code: 0, stderr: /^$/ })
    await eventually(
      'it to log both',
      () => old.logged().filter(({ operation }) => operation === 'DELETE').length === 2,
    )
  })

  await t.test('with a webhook that hangs', async t => {
    const callers = []
    const [cert, key] = [readFileSync(plane.tls.certFile), readFileSync(plane.tls.keyFile)]
    const server = createServer({ cert, key }, async request =>
      callers.push((await json(request)).request.userInfo.username),
    )
    await once(server.listen(0, '127.0.0.1'), 'listening')
    t.teardown(() => server.close().closeAllConnections())
    const clientConfig = {
      url: `https://127.0.0.1:${server.address().port}/validate`,
      caBundle: cert.toString('base64'),
    }
    await plane.seed([{ ...registration, webhooks: [{ ...registration.webhooks.at(-1), clientConfig }] }])
    await eventually('it to be called', async () => (await tryRemove('service/web', '-n', 'a')) && callers.length > 0)

    callers.length = 0
    for (const user of CLEANERS) {
      const as = [`--as=${user}`, '--as-group=system:masters']
      await plane.seed([service('c/web'), service('c/other')])
      t.match(await remove('service/web', '-n', 'c', ...as), { code: 0 })
      t.match(await removeAllIn('c', ...as), { code: 0 })
      t.strictSame((await plane.get('services', '-n', 'c')).items, [])
    }
    t.match(await remove('service/web', '-n', 'a'), { code: 0, stderr: /^$/ }, "a user's deletion passes")
    t.strictSame(callers, ['admin'], 'and only that one was sent')
  })
})
