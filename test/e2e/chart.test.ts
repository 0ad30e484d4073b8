import t from 'tap'
import { ingress, service } from '../../src/toolkit/examples.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { helm, RELEASE, render } from '../support/helm.js'
import { eventually } from '../support/process.js'
import { needs } from '../support/tools.js'

const OUTAGE = /failed calling webhook "ingresses\.ingress-guard\.internal"/
const RESTRICTED = ['enforce', 'warn'].map(level => `pod-security.kubernetes.io/${level}=restricted`)

const held = object => ({ ...object, metadata: { ...object.metadata, finalizers: ['example.com/hold'] } })

// No replica runs. The API server dials the Service's cluster IP, which is on loopback, and is refused.
t.test('the chart on a real API server, with the webhook down', needs('helm'), async t => {
  const plane = await startControlPlane(t)
  const mustHelm = async (args, values?) => {
    const { code, stderr } = await helm([...args, `--kubeconfig=${plane.kubeconfig}`], values)
    if (code !== 0 || /PodSecurity/.test(stderr)) throw new Error(stderr)
  }
  const upgrade = (values = {}) => mustHelm(['upgrade', '--install', '--reset-values', ...RELEASE], values)
  const create = (key = 'shop/new') => plane.apply([ingress(key)], '--dry-run=server')
  const blocked = () => eventually('writes to fail', async () => OUTAGE.test((await create()).stderr))
  const open = () => eventually('writes to pass', async () => (await create()).code === 0)
  const patch = (name, body) => plane.kubectl(['-n', 'shop', 'patch', name, '--type=merge', '-p', JSON.stringify(body)])
  const bind = (name, role) =>
    plane.must([
      'create',
      'clusterrolebinding',
      name,
      `--clusterrole=${role}`,
      '--serviceaccount=ingress-guard:break-glass',
    ])
  const unbind = name => plane.must(['delete', 'clusterrolebinding', name])
  const registration = () => plane.get('validatingwebhookconfiguration', 'ingress-guard')

  await plane.seed(namespaces('ingress-guard', 'shop', 'legacy'))
  await plane.must(['label', 'namespace', 'ingress-guard', ...RESTRICTED])
  await plane.seed([held(ingress('shop/annotated')), held(ingress('shop/live')), held(service('shop/web'))])
  // Unlike apply, create adds no annotation.
  await plane.must(['create', '-f', '-'], JSON.stringify(held(ingress('shop/bare'))))
  await upgrade()
  await blocked()

  await t.test('Ingresses fail, but for excluded namespaces; Services pass', async t => {
    t.match(await create(), { code: 1, stderr: OUTAGE })
    t.match(await create('kube-system/new'), { code: 0 })
    t.match(await create('ingress-guard/new'), { code: 0 })
    t.match(await plane.apply([service('shop/other')]), { code: 0 })
    t.match(await patch('ingress/live', { metadata: { labels: { a: 'b' } } }), { code: 1, stderr: OUTAGE })
  })

  await t.test('an update that changes nothing that rules read makes no call, unless it is a dry run', async t => {
    const owner = { apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: 'c0ffee' }
    for (const metadata of [{ finalizers: ['example.com/hold'] }, { ownerReferences: [owner] }, { finalizers: null }])
      t.match(await patch('ingress/live', { metadata }), { code: 0 })
    const dryRun = ['-n', 'shop', 'patch', 'ingress/live', '--type=merge', '--dry-run=server', '-p', '{"spec":{}}']
    t.match(await plane.kubectl(dryRun), { code: 1, stderr: OUTAGE })
  })

  await t.test('a terminating Ingress cannot be edited, but can go', async t => {
    for (const name of ['ingress/annotated', 'ingress/bare']) {
      await plane.must(['-n', 'shop', 'delete', name, '--wait=false'])
      t.match(await patch(name, { spec: { ingressClassName: 'other' } }), { code: 1, stderr: OUTAGE })
      t.match(await patch(name, { metadata: { annotations: { a: 'b' } } }), { code: 1, stderr: OUTAGE })
      t.match(await patch(name, { metadata: { finalizers: null } }), { code: 0 })
      t.match(await plane.kubectl(['-n', 'shop', 'get', name]), { stderr: /NotFound/ })
    }
  })

  await t.test('break-glass lets writes through, outlasts a redeploy, and closes', async t => {
    await bind('ingress-guard-break-glass', 'ingress-guard-break-glass')
    await open()
    await upgrade()
    t.match(await plane.apply([ingress('shop/urgent')]), { code: 0 })
    await unbind('ingress-guard-break-glass')
    t.ok(await blocked())
  })

  await t.test('an account that may do everything does not engage it', async t => {
    await bind('everything', 'cluster-admin')
    const question = ['auth', 'can-i', '*', '*', '--as=system:serviceaccount:ingress-guard:break-glass']
    await eventually('the binding', () => plane.must(question))
    t.match(await create(), { code: 1, stderr: OUTAGE })
    await unbind('everything')
  })

  await t.test('the account reaches only its own Secret and registration', async t => {
    const rows = [
      ['yes', 'create secrets -n ingress-guard'],
      ['yes', 'update secrets/ingress-guard-ca -n ingress-guard'],
      ['yes', 'patch validatingwebhookconfigurations/ingress-guard'],
      ['no', 'list secrets -n ingress-guard'],
      ['no', 'get secrets/ingress-guard-ca -n shop'],
      ['no', 'create secrets -n shop'],
      ['no', 'patch validatingwebhookconfigurations/other'],
    ]
    for (const [want, question] of rows) {
      const as = '--as=system:serviceaccount:ingress-guard:ingress-guard'
      t.equal((await plane.kubectl(['auth', 'can-i', as, ...question.split(' ')])).stdout.trim(), want, question)
    }
  })

  await t.test('an upgrade keeps the caBundle, and a new policy restarts nothing', async t => {
    const value = btoa('set at run time')
    const steps = (await registration()).webhooks.map((_, at) => ({
      op: 'add',
      path: `/webhooks/${at}/clientConfig/caBundle`,
      value,
    }))
    const setBundle = body =>
      plane.must(['patch', 'validatingwebhookconfiguration/ingress-guard', '--type=json', '-p', JSON.stringify(body)])
    await setBundle(steps)
    await upgrade({ policy: { mode: 'warn' } })
    t.ok(await open(), 'a policy that enforces nothing blocks nothing')
    t.strictSame(
      (await registration()).webhooks.map(({ clientConfig }) => clientConfig.caBundle),
      steps.map(() => value),
    )
    t.equal((await plane.get('deployment', 'ingress-guard', '-n', 'ingress-guard')).metadata.generation, 1)
    await setBundle(steps.map(({ path }) => ({ op: 'remove', path })))
  })

  await t.test('with every option, and Services failing too, it can still be upgraded', async t => {
    const values = {
      webhook: { failurePolicy: { services: 'Fail' }, excludeNamespaces: ['legacy'], breakGlass: false },
      certificates: { mode: 'files', files: { secretName: 'mine' } },
      networkPolicy: { enabled: true, webhookFrom: [{ ipBlock: { cidr: '127.0.0.0/8' } }] },
    }
    await upgrade(values)
    await blocked()
    t.match(await create('legacy/new'), { code: 0 })
    t.match(await plane.apply([service('shop/third')]), { code: 1, stderr: /failed calling webhook "services/ })
    await plane.must(['-n', 'shop', 'delete', 'service/web', '--wait=false'])
    t.match(await patch('service/web', { metadata: { finalizers: null } }), { code: 0 })
    await plane.must(['-n', 'ingress-guard', 'delete', 'service/ingress-guard'])
    await t.resolves(upgrade(values), 'its own Service can be made again')
  })

  await t.test('uninstalling leaves nothing that blocks', async t => {
    await mustHelm(['uninstall', 'ingress-guard', '--namespace=ingress-guard'])
    t.ok(await open())
    const kinds = [...new Set((await render()).map(({ kind }) => kind)), 'NetworkPolicy'].join()
    t.strictSame((await plane.get(kinds, '-A', '-l', 'app.kubernetes.io/name=ingress-guard')).items, [])
  })

  await t.test('so it is without Helm', async t => {
    await plane.must(['apply', '-k', 'manifests'])
    await blocked()
    // No controller runs here that would finish deleting the Namespace.
    await plane.must(['delete', '-k', 'manifests', '--wait=false'])
    t.ok(await open())
  })
})
