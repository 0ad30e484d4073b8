import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { clientFor } from '../support/client.js'
import { namespaces } from '../support/control-plane.js'
import { folderWith } from '../support/folder.js'
import { installManifests, register, startGuard } from '../support/guard.js'
import { cli, eventually } from '../support/process.js'
import { toYaml } from '../support/review.js'
import { sharedControlPlane } from '../support/shared-plane.js'
import { needs } from '../support/tools.js'

const ALLOCATED = ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy', 'nodePort', 'healthCheckNodePort']
const TAGS = { labels: { z: '1', a: '2' }, annotations: { 'example.com/snippet': 'kept whole' } }
const OBJECTS = [
  service('ruled/web', {
    ...TAGS,
    ports: [{ name: '', port: 80 }],
    spec: { externalIPs: [], publishNotReadyAddresses: false, selector: { a: '' } },
  }),
  service('ruled/sticky', { ...TAGS, type: 'NodePort', spec: { sessionAffinity: 'ClientIP' } }),
  service('ruled/balanced', { ...TAGS, type: 'LoadBalancer', spec: { externalTrafficPolicy: 'Local' } }),
  service('ruled/alias', { ...TAGS, type: 'ExternalName', spec: { externalName: 'example.com', selector: {} } }),
  ingress('ruled/classless', { ...TAGS, spec: { tls: [], defaultBackend: null } }),
  ingress('ruled/hostless', { ...TAGS, className: 'nginx', host: '', spec: { tls: [{ secretName: 'tls' }] } }),
]

/** It finds fault only if it reads exactly what the API server has stored. */
function mirrorOf({ kind, metadata: { name }, spec }) {
  const stored = JSON.stringify(spec, (key, value) => (ALLOCATED.includes(key) ? undefined : value))
  const all = [
    `object.spec == ${stored}`,
    `object.metadata.annotations == ${JSON.stringify(TAGS.annotations)}`,
    'object.metadata.labels.map(key, key) == ["a", "z"]',
    'namespaceObject.metadata.labels == {"kubernetes.io/metadata.name": "ruled"}',
  ]
  const when = `object.metadata.name == "${name}"`
  return { id: `same-${name}`, kinds: [kind], when, expression: `!(${all.join(' && ')})`, message: 'It reads alike.' }
}

t.test('custom rules behind a real API server', needs(), async t => {
  const plane = await sharedControlPlane()
  const { registration, kubeconfig } = await installManifests(plane)
  const given = [...namespaces('ruled'), ingressClass('nginx', 'k8s.io/ingress-nginx', { isDefault: true })]
  await plane.seed(given)
  await plane.seed(OBJECTS)
  const { items } = await plane.get('services,ingresses', '-n', 'ruled')
  const failing = { id: 'failing', kinds: ['Ingress'], expression: 'object.metadata.labels.team != ""', message: '-' }
  const customRules = [...items.map(mirrorOf), failing]
  const wanted = OBJECTS.map(({ metadata }) => `same-${metadata.name}`).sort()

  const folder = folderWith({ 'policy.yaml': '{}', 'given.yaml': toYaml(given), 'objects.yaml': toYaml(OBJECTS) })
  const [policy, state, files] = ['policy', 'given', 'objects'].map(name => join(folder, `${name}.yaml`))
  const guard = await startGuard(t, plane.tls, [
    `--kubeconfig=${kubeconfig}`,
    `--policy=${policy}`,
    '--audit-interval=1',
  ])
  await guard.ready()
  await register(plane, registration, guard.url, [guard])
  await eventually('the first audit', () => guard.metric('audit_timestamp_seconds'))
  writeFileSync(policy, JSON.stringify({ customRules }))

  await t.test('a reload that brings the first rule reaches the stored objects', async t => {
    await eventually('an audit with the rules', () => guard.metric('audit_findings{rule="same-'))
    for (const id of wanted) t.equal(await guard.metric(`audit_findings{rule="${id}",severity="deny"}`), 1, id)
    const reasons = async () => JSON.stringify(await plane.get('events', '-n', 'ruled'))
    t.ok(await eventually('an Event', async () => /It reads alike/.test(await reasons())))
  })

  await t.test('check and audit agree', async t => {
    const runs = {
      audit: ['audit', `--kubeconfig=${kubeconfig}`],
      'audit of files': ['audit', `--state=${state}`, `--state=${files}`],
      check: ['check', files, `--state=${state}`],
    }
    for (const [name, args] of Object.entries(runs)) {
      const { findings } = JSON.parse((await cli([...args, `--policy=${policy}`, '--format=json'])).stdout)
      const denied = findings.filter(({ severity }) => severity === 'deny').map(({ rule }) => rule)
      t.strictSame(denied.sort(), wanted, name)
      const failed = findings.filter(({ rule }) => rule === 'failing')
      t.match(failed, Array(2).fill({ severity: 'warn', message: 'field not found: team' }))
    }
  })

  await t.test('admission agrees', async t => {
    const client = await clientFor(plane)
    for (const stored of items) {
      const id = `[same-${stored.metadata.name}]`
      t.match(await client.replace(stored, { dryRun: 'All' }), { ok: true, warnings: id }, 'an old fault warns')
      await client.remove(stored)
      const manifest = OBJECTS.find(({ metadata }) => metadata.name === stored.metadata.name)
      t.match(await plane.apply([manifest]), { code: 1, stderr: id }, 'a new one is denied')
    }
    const before = await guard.metric('rule_errors_total{rule="failing"}')
    const reply = await client.create(ingress('ruled/other', { host: 'other.example.com' }))
    t.match(reply, { ok: true, warnings: /Custom rule failing could not be evaluated.*field not found: team/ })
    t.equal(await guard.metric('rule_errors_total{rule="failing"}'), before + 1)
  })

  await t.test('reports describe the rule', async t => {
    const { stdout } = await cli(['check', files, `--state=${state}`, `--policy=${policy}`, '--format=sarif'])
    const { tool, results } = JSON.parse(stdout).runs[0]
    t.ok(results.every(({ ruleId, ruleIndex }) => tool.driver.rules[ruleIndex].id === ruleId))
    t.match((await cli(['rules', `--policy=${policy}`])).stdout, /Custom rules\n {2}same-/)
  })
})
