import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { startBalancer } from '../support/balancer.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { dryRunUntil, startGuard } from '../support/guard.js'
import { CHART, helm, render } from '../support/helm.js'
import { cli, eventually } from '../support/process.js'
import { firstReleaseChart, firstReleaseMain, whyNoFirstRelease } from '../support/release.js'
import { needs } from '../support/tools.js'

const NAME = 'ingress-guard'
const OWN = ['-n', NAME]
const VALUES = {
  image: { repository: 'registry.example.com/guard' },
  replicas: 3,
  policy: { rules: { 'tls-host-unused': 'off' }, hosts: [{ match: 'pay.example.com', namespaces: ['a'] }] },
  webhook: { failurePolicy: { services: 'Fail' }, timeoutSeconds: 20, excludeNamespaces: ['legacy'] },
}

t.test(
  'Helm upgrades the first release, and rolls it back',
  { ...needs('helm'), ...(whyNoFirstRelease() && { skip: whyNoFirstRelease() }) },
  async t => {
    const plane = await startControlPlane(t)
    const mustHelm = async ([verb, ...args], values?) => {
      const { code, stderr } = await helm([verb, NAME, ...args, ...OWN, `--kubeconfig=${plane.kubeconfig}`], values)
      if (code !== 0) throw new Error(stderr)
    }
    const webhooks = async () => (await plane.get('validatingwebhookconfiguration', NAME)).webhooks
    const rights = async () => (await plane.get('clusterrole', NAME)).rules
    const deployment = () => plane.get('deployment', NAME, ...OWN)
    const policy = async () => (await plane.get('configmap', `${NAME}-policy`, ...OWN)).data['policy.yaml']
    const kept = async () => {
      const { data, metadata } = await plane.get('secret', `${NAME}-ca`, ...OWN)
      const { replicas, template } = (await deployment()).spec
      return {
        ca: { data, uid: metadata.uid },
        policy: await policy(),
        replicas,
        repository: template.spec.containers[0].image.split(':')[0],
        webhooks: (await webhooks()).slice(0, 2).map(webhook => ({ ...webhook, matchConditions: undefined })),
      }
    }
    // There is no kubelet, so the test stands in for it: it mounts the policy and starts the pods' command.
    const startReplica = async (options = {}) => {
      const policyFile = join(plane.folder, 'policy.yaml')
      writeFileSync(policyFile, await policy())
      const kubeconfig = plane.kubeconfigFor({ token: (await plane.must(['create', 'token', NAME, ...OWN])).trim() })
      const { args } = (await deployment()).spec.template.spec.containers[0]
      const flags = args.slice(1).filter(argument => !/^--(ops-)?port=/.test(argument))
      flags.push(`--policy=${policyFile}`, `--kubeconfig=${kubeconfig}`)
      const replica = await startGuard(t, undefined, flags, options)
      await replica.ready()
      return replica
    }

    await plane.seed([...namespaces('a', 'b', NAME), ingressClass('nginx', 'k8s.io/ingress-nginx'), service('b/web')])
    await plane.seed([ingress('b/stored', { className: 'nginx', host: 'pay.example.com', path: '/stored' })])
    await mustHelm(['install', firstReleaseChart()], VALUES)
    const old = await startReplica({ main: firstReleaseMain() })
    const first = { kept: await kept(), webhooks: await webhooks(), rights: await rights() }
    const wanted = await render(VALUES)
    const wantedOf = kind => wanted.find(object => object.kind === kind && object.metadata.name === NAME)

    const upgrade = async (t, ...flags) => {
      await mustHelm(['upgrade', CHART, ...flags])
      const { caBundle } = first.webhooks[0].clientConfig
      await eventually('the old replica to give the new webhooks their caBundle', async () =>
        (await webhooks()).every(({ clientConfig }) => clientConfig.caBundle === caBundle),
      )
      t.strictSame(await kept(), first.kept, 'the CA, the policy and the settings are kept')
      const settings = ({ name, failurePolicy, timeoutSeconds }) => [name, failurePolicy, timeoutSeconds]
      t.strictSame((await webhooks()).map(settings), wantedOf('ValidatingWebhookConfiguration').webhooks.map(settings))
      t.strictSame(await rights(), wantedOf('ClusterRole').rules)
    }

    await t.test('beforehand, audit finds the policy of the first release', async t => {
      const audit = await cli(['audit', '--installed-policy', '--group-by=rule', `--kubeconfig=${plane.kubeconfig}`])
      t.match(audit, { code: 1, stdout: /host-not-allowed[^]*b\/stored/ })
    })

    for (const flags of [[], ['--reuse-values'], ['--reset-then-reuse-values']]) {
      await t.test(flags[0] ?? 'without a flag', async t => {
        await upgrade(t, ...flags)
        const { resources } = (await deployment()).spec.template.spec.containers[0]
        const isOld = resources.requests.memory === '256Mi'
        t.equal(isOld, flags[0] === '--reuse-values', 'only --reuse-values keeps the old defaults')

        await mustHelm(['rollback', '1'])
        t.strictSame({ kept: await kept(), webhooks: await webhooks(), rights: await rights() }, first, 'rolled back')
      })
    }

    await t.test('both releases enforce the kept policy, under the kept CA', async t => {
      await upgrade(t, '--reuse-values')
      const current = await startReplica()
      const balancer = await startBalancer(t, [])
      const value = Number(new URL(balancer.url).port)
      const path = '/webhooks/0/clientConfig/service/port'
      const patch = JSON.stringify([{ op: 'add', path, value }])
      await plane.must(['patch', 'validatingwebhookconfiguration', NAME, '--type=json', '-p', patch])
      await plane.must(['delete', 'service', NAME, ...OWN])
      await plane.must(['create', 'service', 'externalname', NAME, '--external-name=localhost', ...OWN])

      for (const replica of [old, current]) {
        balancer.replicas = [replica]
        await balancer.closeGently()
        await dryRunUntil(
          plane,
          [ingress('b/pay', { className: 'nginx', host: 'pay.example.com' })],
          /host-not-allowed/,
        )
        t.ok(await eventually('its log', () => replica.logged().some(({ object }) => object === 'b/pay')))
      }
      t.strictSame(
        current.logged().filter(({ level, reason }) => level === 'error' || reason === 'not permitted'),
        [],
        'the new one lacks no right',
      )
    })
  },
)
