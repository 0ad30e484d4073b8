import { randomUUID } from 'node:crypto'
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { namespaces, startControlPlane } from '../support/control-plane.js'
import { folderWith } from '../support/folder.js'
import { dryRunUntil, installManifests, register } from '../support/guard.js'
import { eventually, freePorts, run, start } from '../support/process.js'
import { installMissingTools } from '../support/tools.js'

// `npm run test:image [-- FLAG...]`. The flags go to `buildah build`: see docs/architecture.md.

const IMAGE = `ingress-guard-test-${randomUUID()}`
const MOUNT = '/etc/ingress-guard'
// buildah takes its storage, isolation and registries from the user's settings.
const asUser = { env: process.env }

async function buildah(...args) {
  const { code, stdout, stderr } = await run('buildah', args, asUser)
  if (code !== 0) throw new Error(`buildah ${args[0]} ended with ${code}: ${stdout}${stderr}`)
  return stdout.trim()
}

installMissingTools(['etcd', 'kube-apiserver', 'kubectl'])
t.setTimeout(3_600_000)

t.test('the image', { timeout: 3_600_000 }, async t => {
  await buildah('build', `--tag=${IMAGE}`, ...process.argv.slice(2), '.')
  const container = await buildah('from', '--pull-never', IMAGE)
  t.teardown(async () => {
    await buildah('rm', container)
    await buildah('rmi', IMAGE)
  })
  const { Entrypoint, Cmd } = JSON.parse(await buildah('inspect', '--type=image', IMAGE)).OCIv1.config

  const mounted = folderWith()
  chmodSync(mounted, 0o755)
  const mount = (source, name) => {
    copyFileSync(source, join(mounted, name))
    chmodSync(join(mounted, name), 0o644)
    return `${MOUNT}/${name}`
  }
  // `buildah run` takes the image's user and variables, but not its entrypoint.
  const inside = (...command) => [
    'run',
    '--network=host',
    `--volume=${mounted}:${MOUNT}:ro`,
    container,
    '--',
    ...command,
  ]

  await t.test('its user is not root, and cannot change the program', async t => {
    t.equal(await buildah(...inside('id', '-u')), '1000')
    t.equal(await buildah(...inside('find', '/app', '-writable')), '')
  })

  await t.test('map writes a page', async t => {
    const state = mount('examples/map-cluster.yaml', 'cluster.yaml')
    await buildah(...inside(...Entrypoint, 'map', `--state=${state}`, '--out=/tmp/map.html'))
    const page = await buildah(...inside('cat', '/tmp/map.html'))
    for (const part of [/^<!doctype html>/i, /<style/, /<script/, /shop\.example\.com/])
      t.ok(part.test(page), `${part}`)
  })

  await t.test('serve denies through a real API server', { timeout: 600_000 }, async t => {
    const plane = await startControlPlane(t)
    const shop = key => ingress(key, { className: 'nginx' })
    await plane.seed([
      ...namespaces('a', 'b'),
      ingressClass('nginx', 'k8s.io/ingress-nginx'),
      service('a/web'),
      service('b/web'),
      shop('a/shop'),
    ])
    const { registration, kubeconfig } = await installManifests(plane)
    const certFile = mount(plane.tls.certFile, 'tls.crt')
    writeFileSync(kubeconfig, readFileSync(kubeconfig, 'utf8').replace(plane.tls.certFile, certFile))
    const [port, opsPort] = await freePorts(2)
    const flags = [
      '--host=127.0.0.1',
      `--port=${port}`,
      `--ops-port=${opsPort}`,
      '--shutdown-delay=0',
      `--tls-cert-file=${certFile}`,
      `--tls-key-file=${mount(plane.tls.keyFile, 'tls.key')}`,
      `--kubeconfig=${mount(kubeconfig, 'kubeconfig')}`,
    ]
    const serve = start('buildah', inside(...Entrypoint, ...Cmd, ...flags), asUser)
    // On SIGKILL, buildah would leave the container's process behind.
    t.teardown(() => serve.stop('SIGTERM'))
    const logged = () =>
      serve.stdout
        .split('\n')
        .slice(0, -1)
        .map(line => JSON.parse(line))
    await eventually('serve to be ready', async () => (await fetch(`http://127.0.0.1:${opsPort}/readyz`)).ok).catch(
      cause => {
        throw new Error(serve.stdout + serve.stderr, { cause })
      },
    )
    await register(plane, registration, `https://127.0.0.1:${port}`, [{ logged }])

    await dryRunUntil(plane, [shop('b/shop')], /denied the request/)
    t.match(await plane.apply([shop('b/shop')]), { code: 1, stderr: /denied the request[^]*duplicate-route.*a\/shop/ })
    const sound = ingress('b/blog', { className: 'nginx', host: 'blog.example.com' })
    t.match(await plane.apply([sound]), { code: 0, stderr: /^$/ }, 'a sound Ingress passes')
    t.strictSame(
      logged().filter(({ level }) => level === 'error'),
      [],
    )
  })
})
