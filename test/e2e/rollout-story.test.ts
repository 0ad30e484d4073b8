import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { parseAllDocuments } from 'yaml'
import { startControlPlane } from '../support/control-plane.js'
import { register, startGuard } from '../support/guard.js'
import { shortWaits } from '../support/pace.js'
import { eventually, MAIN, run } from '../support/process.js'
import { findTool, needs } from '../support/tools.js'

const NAME = 'ingress-guard'

/** Each `$ command` of the page's console blocks, with its `> ` lines, and what the page says that it prints. */
function stepsOf(page: string) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(/^```console\n([^]*?)^```/gm)].map(([, block]) => block)
  return blocks
    .flatMap(block => block.split(/^\$ /m).slice(1))
    .map(step => {
      const [, command, output] = /^(.*\n(?:> .*\n)*)([^]*)/.exec(step) ?? []
      const parts = output.trim().split(/\s*…\s*/)
      const pattern = parts.map(part => part.replace(/[^\w\s]/g, '\\$&')).join('[^]*')
      return { command: command.replace(/^> /gm, ''), prints: new RegExp(`^${pattern}\\s*$`) }
    })
}

t.test('the rollout of the manual, command by command', needs('helm'), async t => {
  const plane = await startControlPlane(t)
  const objects = parseAllDocuments(readFileSync('examples/rollout/cluster.yaml', 'utf8')).map(one => one.toJS())
  const isLate = ({ kind, metadata }) => kind === 'Ingress' && metadata.namespace === 'warehouse'
  await plane.seed(objects.filter(object => !isLate(object)))
  // Creation times have whole seconds.
  await sleep(1000)
  await plane.seed(objects.filter(isLate))

  const cwd = join(plane.folder, 'work')
  const bin = join(cwd, 'bin')
  mkdirSync(bin, { recursive: true })
  for (const folder of ['examples', 'manifests']) symlinkSync(resolve(folder), join(cwd, folder))
  const programs = { [NAME]: MAIN, node: process.execPath, helm: findTool('helm'), kubectl: findTool('kubectl') }
  for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(bin, name))
  const env = { PATH: bin + delimiter + process.env.PATH, KUBECONFIG: plane.kubeconfig, HOME: cwd }

  // There is no kubelet, so the test mounts the policy, runs the pod on loopback and points the registration at it.
  const mounted = join(plane.folder, 'mounted.yaml')
  let guard
  const playKubelet = async () => {
    const reloads = await guard?.metric('policy_reloads_total')
    writeFileSync(mounted, (await plane.get('configmap', `${NAME}-policy`, '-n', NAME)).data['policy.yaml'])
    if (guard) await eventually('the new policy', async () => (await guard.metric('policy_reloads_total')) > reloads)
    else {
      const token = (await plane.must(['create', 'token', NAME, '-n', NAME])).trim()
      const args = [`--policy=${mounted}`, `--kubeconfig=${plane.kubeconfigFor({ token })}`]
      guard = await startGuard(t, plane.tls, args, { timing: shortWaits() })
      await guard.ready()
    }
    const { apiVersion, kind, metadata, webhooks } = await plane.get('validatingwebhookconfiguration', NAME)
    await plane.must(['delete', kind, NAME])
    const { name, labels, annotations } = metadata
    await register(plane, { apiVersion, kind, metadata: { name, labels, annotations }, webhooks }, guard.url, [guard])
  }

  const steps = stepsOf('docs/rollout.md')
  t.ok(steps.length > 20)
  for (const { command, prints } of steps) {
    if (command.startsWith('helm upgrade')) await plane.must(['delete', 'validatingwebhookconfiguration', NAME])
    const { stdout } = await run('bash', ['-c', `exec 2>&1\n${command}`], { cwd, env })
    t.match(stdout, prints, command.split('\n')[0])
    if (command.startsWith('helm')) await playKubelet()
  }

  const denials = guard.logged().filter(({ result, dryRun }) => result === 'denied' && !dryRun)
  t.strictSame(
    denials.map(({ object }) => object),
    ['blog/login', 'warehouse/old-reports'],
  )
  t.match(JSON.stringify(denials[0]), /"api\.example\.com"/, 'the log names the host')
  t.equal((await plane.get('validatingwebhookconfiguration', NAME)).webhooks[0].failurePolicy, 'Fail')
})
