import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { namespaces } from '../support/control-plane.js'
import { folderWith } from '../support/folder.js'
import { CHART, render } from '../support/helm.js'
import { cli } from '../support/process.js'
import { toYaml } from '../support/review.js'
import { sharedControlPlane } from '../support/shared-plane.js'
import { needs } from '../support/tools.js'

const rules = { 'route-takeover': 'off' }
const customRules = [
  { id: 'needs-team', expression: "'team' in object.metadata.labels", message: 'No team.', fix: 'Add it.' },
]
const policy = { mode: 'warn', rules, customRules, guardrails: [{ requireTls: true }] }
const cwd = folderWith({
  'same.yaml': `guardrails: [{requireTls: true}]\nrules: {route-takeover: off}\ncustomRules: ${JSON.stringify(customRules)}`,
  'other.yaml': 'rules: {route-takeover: deny}',
  'new.yaml': toYaml([ingress('a/new', { className: 'nginx', path: '/new' })]),
})

t.test('the installed policy', needs('helm'), async t => {
  const plane = await sharedControlPlane()
  const as =
    kubeconfig =>
    (...args) =>
      cli([...args, `--kubeconfig=${kubeconfig}`], { cwd })
  const run = as(plane.kubeconfig)
  /** No pod runs here, so the registration selects nothing and is never called. */
  const install = async (release, namespace, values, change = webhook => webhook) => {
    const objects = await render(values, [release, CHART, `--namespace=${namespace}`])
    const registration = objects.find(({ kind }) => kind === 'ValidatingWebhookConfiguration')
    const objectSelector = { matchLabels: { never: 'set' } }
    await plane.seed([
      ...objects.filter(({ kind }) => kind === 'Deployment' || kind === 'ConfigMap'),
      { ...registration, webhooks: registration.webhooks.map(webhook => change({ ...webhook, objectSelector })) },
    ])
  }
  const fails = async cause =>
    t.match(await run('audit', '--installed-policy'), { code: 2, stdout: /^$/, stderr: cause })
  await plane.seed([
    ...namespaces('a', 'platform', 'second'),
    ingressClass('nginx', 'k8s.io/ingress-nginx'),
    service('a/web'),
    ingress('a/plain', { className: 'nginx' }),
  ])
  await fails(/cannot read the installed policy: no ValidatingWebhookConfiguration/)

  await install('edge', 'platform', {})
  t.match(await run('audit'), { code: 0, stderr: /^$/ }, 'the shipped policy audits like the default')

  await install('edge', 'platform', { policy })
  const origin = 'ConfigMap platform/edge-ingress-guard-policy'
  t.match(await run('audit'), { code: 0, stderr: `not using the installed policy (${origin}) but the default policy` })
  t.match(await run('audit', '--policy=other.yaml'), { stderr: /not using the installed policy .* but other.yaml/ })
  t.match(await run('audit', '--policy=same.yaml'), { code: 1, stderr: /^$/ })
  const { stdout, stderr } = await run('audit', '--installed-policy', '--rule=needs-team', '--format=json')
  t.match(
    [JSON.parse(stdout), stderr],
    [{ findings: [{ rule: 'needs-team', impact: 'policy' }], policy: { inUse: origin } }, /^$/],
  )

  await t.test('other commands take it', async t => {
    t.match((await run('explain', 'ingress/plain', '-n', 'a', '--installed-policy')).stdout, 'tls-required')
    const check = (...more) => run('check', 'new.yaml', '--cluster', '--installed-policy', ...more)
    t.match(await check(), { code: 0, stdout: /warn \[tls-required\]/ })
    t.match(await check('--mode=enforce'), { code: 1, stdout: /deny \[tls-required\]/ })
  })

  await t.test('without the right to read it', async t => {
    const resources = 'ingresses,ingressclasses,services,validatingwebhookconfigurations'
    await plane.must(['create', 'serviceaccount', 'lister', '-n', 'a'])
    await plane.must(['create', 'clusterrole', 'lister', '--verb=list', `--resource=${resources}`])
    await plane.must(['create', 'clusterrolebinding', 'lister', '--clusterrole=lister', '--serviceaccount=a:lister'])
    const lister = as(
      plane.kubeconfigFor({ token: (await plane.must(['create', 'token', 'lister', '-n', 'a'])).trim() }),
    )
    t.match(await lister('audit'), { code: 0, stderr: /^Not permitted to list .*\n$/ })
    t.match(await lister('audit', '--installed-policy'), {
      code: 2,
      stderr: /^error: cannot read the installed policy: .*cannot get resource "deployments"/,
    })
  })

  await install('next', 'second', {}, webhook => ({
    ...webhook,
    clientConfig: { url: 'https://127.0.0.1:1/validate' },
  }))
  await fails(`different policies: ${origin} and ConfigMap second/next-ingress-guard-policy`)
  await plane.must(['delete', 'validatingwebhookconfiguration', 'next-ingress-guard'])

  const configMap = ['configmap', 'edge-ingress-guard-policy', '-n', 'platform']
  await plane.must(['patch', ...configMap, '-p', JSON.stringify({ data: { 'policy.yaml': 'mode: warn\nhost: []' } })])
  await fails(`${origin}:2: `)
  t.match(await run('audit'), { code: 0, stderr: /not using the installed policy/ })
  await plane.must(['delete', ...configMap])
  await fails(`there is no ${origin} with the key "policy.yaml"`)
})
