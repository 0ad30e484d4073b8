import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { certificatesIn, fromBase64, toBase64 } from '../../src/kube/certificates/pem.js'
import { newAuthority, validFor } from '../../src/kube/certificates/signing.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { startBalancer } from '../support/balancer.js'
import { clientFor, rounds } from '../support/client.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { dryRunUntil, startGuard } from '../support/guard.js'
import { helm, RELEASE } from '../support/helm.js'
import { cli, eventually } from '../support/process.js'
import { needs } from '../support/tools.js'

const NAME = 'ingress-guard'
const OWN = ['-n', NAME]
const nginx = (key, options = {}) => ingress(key, { className: 'nginx', ...options })

t.test('the chart, installed with Helm', needs('helm'), async t => {
  const plane = await startControlPlane(t)
  await plane.seed([
    ...namespaces('a', 'b', NAME),
    ingressClass('nginx', 'k8s.io/ingress-nginx'),
    service('a/web'),
    service('b/web'),
    nginx('a/shop'),
  ])
  await plane.must([
    'label',
    'namespace',
    NAME,
    ...['enforce', 'warn'].map(mode => `pod-security.kubernetes.io/${mode}=restricted`),
  ])
  const release = verb => helm([verb, ...RELEASE, `--kubeconfig=${plane.kubeconfig}`])
  t.match(await release('install'), { code: 0, stderr: /^$/ }, 'Pod Security warns of nothing')

  // There is no kubelet, so the test stands in for it: it mounts the policy and starts the pods' command.
  const { serviceAccountName, containers } = (await plane.get('deployment', NAME, ...OWN)).spec.template.spec
  const policyFile = join(plane.folder, 'policy.yaml')
  writeFileSync(policyFile, (await plane.get('configmap', `${NAME}-policy`, ...OWN)).data['policy.yaml'])
  const kubeconfig = plane.kubeconfigFor({
    token: (await plane.must(['create', 'token', serviceAccountName, ...OWN])).trim(),
  })
  const rendered = containers[0].args.slice(1).filter(argument => !/^--(ops-)?port=/.test(argument))
  const startReplica = async () => {
    const replica = await startGuard(t, undefined, [
      ...rendered,
      `--policy=${policyFile}`,
      `--kubeconfig=${kubeconfig}`,
    ])
    await replica.ready()
    return replica
  }
  const replicas = await Promise.all([startReplica(), startReplica()])
  const balancer = await startBalancer(t, replicas)

  const registration = () => plane.get('validatingwebhookconfiguration', NAME)
  const patchEntries = async (path, value) => {
    const operations = (await registration()).webhooks.map((_, index) => ({
      op: 'add',
      path: `/webhooks/${index}/${path}`,
      value,
    }))
    return plane.must([
      'patch',
      'validatingwebhookconfiguration',
      NAME,
      '--type=json',
      '-p',
      JSON.stringify(operations),
    ])
  }
  const bundles = async () =>
    (await registration()).webhooks.map(({ clientConfig }) => fromBase64(clientConfig.caBundle))
  const secretCa = async () => fromBase64((await plane.get('secret', `${NAME}-ca`, ...OWN)).data['ca.crt'])
  const doctor = () => cli(['doctor', `--kubeconfig=${plane.kubeconfig}`])
  const logged = () => replicas.flatMap(replica => replica.logged())

  await t.test('the replicas agree on a CA, which an upgrade leaves alone', async t => {
    t.strictSame([...new Set(await bundles())], [await secretCa()])
    const before = (await registration()).metadata.generation
    t.match(await release('upgrade'), { code: 0, stderr: /^$/ })
    t.equal((await registration()).metadata.generation, before)
  })

  await t.test('doctor: a Service without ready pods', async t => {
    await patchEntries('clientConfig/service/port', Number(new URL(balancer.url).port))
    t.match(await doctor(), { code: 1, stdout: /fail +reachability The webhook is not running: .* no ready pod/ })
  })

  await t.test('a duplicate is denied through the Service reference', async t => {
    await plane.must(['delete', 'service', NAME, ...OWN])
    await plane.must(['create', 'service', 'externalname', NAME, '--external-name=localhost', ...OWN])
    t.match(await dryRunUntil(plane, [nginx('b/shop')], /denied the request/), {
      code: 1,
      stderr: /duplicate-route.*a\/shop/,
    })
    t.match(await doctor(), {
      code: 0,
      stdout: /denied a known-bad Ingress[^]*reviewed a Service[^]*Class nginx .* is ingress-nginx[^]*is working/,
    })
  })

  const client = await clientFor(plane)
  let serial = 0
  /** Applies without pause until both replicas serve under a new CA. Returns the applies that did not pass in silence. */
  const rotateUnderLoad = async rotate => {
    const issued = () => logged().filter(({ msg }) => msg === 'certificate issued').length
    const before = issued()
    const results = []
    let left = 20_000
    const apply = async () => {
      const object = nginx(`b/load-${++serial}`, { host: `h${serial}.example.com` })
      results.push(await client.create(object, serial % 10 === 0 ? undefined : { dryRun: 'All' }))
    }
    const load = rounds(3, 3, async () => {
      while (left-- > 0) await apply()
    })
    await rotate()
    await eventually('new leaves', () => issued() === before + 2)
    // Pooled connections would hide a leaf that is not trusted.
    left = 0
    await load
    await balancer.closeGently()
    await rounds(40, 8, apply)
    return { count: results.length, failed: results.filter(({ ok, said }) => !ok || said) }
  }

  await t.test('rotating the CA under continuous applies fails none', async t => {
    const due = await newAuthority(validFor(365, Date.now() - 300 * 86_400_000))
    const data = { 'ca.crt': toBase64(due.cert), 'ca.key': toBase64(due.key) }
    const rotations = {
      'when it is due': () => plane.must(['patch', 'secret', `${NAME}-ca`, ...OWN, '-p', JSON.stringify({ data })]),
      'when its Secret is deleted': () => plane.must(['delete', 'secret', `${NAME}-ca`, ...OWN]),
    }
    for (const [when, rotate] of Object.entries(rotations)) {
      const old = await secretCa()
      const { count, failed } = await rotateUnderLoad(rotate)
      t.strictSame(failed, [], `${when}: ${count} applies`)
      t.notOk([old, due.cert].includes(await secretCa()), 'it is a new one')
      t.ok(
        (await bundles()).every(bundle => bundle.includes(old)),
        'the old one is still trusted',
      )
    }
  })

  await t.test('a wiped caBundle is repaired, without the CAs that nobody serves under', async t => {
    await patchEntries('clientConfig/caBundle', '')
    const ca = await secretCa()
    // Sooner than the periodic round, so it is the watch that notices.
    await eventually('the repair', async () => (await bundles()).every(bundle => bundle === ca), 20)
    t.match(await dryRunUntil(plane, [nginx('b/shop')], /denied the request/), { code: 1 })
    t.equal(
      await replicas[0].metric('certificate_expiry_timestamp_seconds{certificate="ca"}'),
      Date.parse(certificatesIn(ca)[0].validTo) / 1000,
    )
  })

  await t.test('no request of ours was forbidden', async t => {
    await eventually(
      'an audit',
      async () => (await replicas[0].metric('audit_timestamp')) + (await replicas[1].metric('audit_timestamp')),
    )
    t.strictSame(
      logged().filter(({ level, reason, degraded }) => level !== 'info' || reason === 'not permitted' || degraded),
      [],
    )
  })

  await t.test('doctor: a missing right, and then a wrong caBundle that nobody can repair', async t => {
    const role = await plane.get('clusterrole', NAME)
    const rules = role.rules.filter(({ resources }) => !resources.includes('validatingwebhookconfigurations'))
    await plane.must(['patch', 'clusterrole', NAME, '-p', JSON.stringify({ rules })])
    t.match(await doctor(), {
      code: 1,
      stdout: /fail +rights +.* may not get, list, watch or patch validatingwebhookconfigurations/,
    })

    const good = toBase64((await bundles())[0])
    await patchEntries('clientConfig/caBundle', readFileSync(plane.tls.certFile, 'base64'))
    t.match(await doctor(), {
      code: 1,
      stdout: /fail +certificate +The caBundle .* is wrong[^]*x509[^]*Service passed without a review/,
    })
    await patchEntries('clientConfig/caBundle', good)
    await plane.must(['patch', 'clusterrole', NAME, '-p', JSON.stringify({ rules: role.rules })])
  })

  await t.test('doctor: a stopped webhook that Ignore hides', async t => {
    await patchEntries('failurePolicy', 'Ignore')
    await Promise.all(replicas.map(replica => replica.stop()))
    t.match(await dryRunUntil(plane, [nginx('b/shop')], /^$/), { code: 0 })
    t.match(await doctor(), {
      code: 1,
      stdout: /fail +reachability The webhook is not running[^]*Ingress passed without a review/,
    })
  })
})
