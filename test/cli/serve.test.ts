import { X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:https'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { connect } from 'node:tls'
import t from 'tap'
import { writeDevCertificate } from '../../src/cli/dev/certificate.js'
import { startGuard } from '../support/guard.js'
import { cli, eventually, MAIN, start } from '../support/process.js'

function post(url, certFile, bodyFile = 'examples/duplicate-review.json') {
  const options = {
    method: 'POST',
    ca: readFileSync(certFile),
    agent: false,
    headers: { 'content-type': 'application/json' },
  }
  return new Promise((resolve, reject) =>
    request(url, options, resolve).on('error', reject).end(readFileSync(bodyFile)),
  ).then(json)
}

t.test('the demo prints a request that is denied', async t => {
  const cwd = t.testdir()
  cpSync('examples', join(cwd, 'examples'), { recursive: true })
  const demo = start(process.execPath, [join(MAIN, '../cli/dev/demo.js'), '--port=0', '--ops-port=0'], { cwd })
  const [, certFile, bodyFile, url] = await eventually('the curl line', () =>
    /--cacert (\S+) .* @(\S+) (\S+)/.exec(demo.stdout),
  )
  t.match(await post(url, join(cwd, certFile), join(cwd, bodyFile)), {
    response: { allowed: false, status: { message: /team-a\/shop/ } },
  })
  t.equal(await demo.stop('SIGINT'), 0)
})

t.test('serve takes variables, reloads its certificate and drains on SIGTERM', async t => {
  const folder = t.testdir()
  const tls = await writeDevCertificate(folder)
  const guard = await startGuard(t, tls, [], {
    env: {
      INGRESS_GUARD_STATE: 'examples/cluster.yaml',
      INGRESS_GUARD_SHUTDOWN_DELAY: '3',
    },
  })
  const denied = async () => (await post(`${guard.url}/validate`, tls.certFile)).response.allowed === false
  await writeDevCertificate(folder)
  await eventually('the new certificate', denied)
  t.match(
    (await guard.ops('/metrics')).text,
    /ingress_guard_findings_total\{rule="duplicate-route",severity="deny"\} 1/,
  )

  const good = readFileSync(tls.certFile)
  writeFileSync(tls.keyFile, 'half a key')
  await eventually('the error', () => guard.metric('certificate_errors_total'))
  t.ok(await denied(), 'a broken pair keeps the last good one')
  t.equal(
    await guard.metric('certificate_expiry_timestamp_seconds'),
    Date.parse(new X509Certificate(good).validTo) / 1000,
  )
  t.equal(await guard.metric('view_objects{kind="Service"}'), 2)

  const ended = guard.stop('SIGTERM')
  await eventually('it to turn unready', async () => (await guard.ops('/readyz')).status === 503)
  t.ok(await denied(), 'it still answers')
  t.equal(await ended, 0)
})

t.test('a stop finishes an open request, and does not wait for a connection that was never used', async t => {
  const tls = await writeDevCertificate(t.testdir())
  const guard = await startGuard(t, tls, ['--state=examples/cluster.yaml'])
  const ca = readFileSync(tls.certFile)
  const { hostname, port } = new URL(guard.url)
  const spare = connect({ host: hostname, port: Number(port), ca }).resume()
  t.teardown(() => spare.destroy())
  // The server sends a session ticket once its own half of the handshake is done.
  await once(spare, 'session')
  const headers = { 'content-type': 'application/json', expect: '100-continue' }
  const open = request(`${guard.url}/validate`, { method: 'POST', ca, headers })
  await once(open, 'continue')

  const ended = guard.stop('SIGINT')
  await eventually('the spare connection to close', () => spare.closed)
  const [response] = await once(open.end(readFileSync('examples/duplicate-review.json')), 'response')
  t.match(await json(response), { response: { allowed: false } })
  t.equal(await ended, 0)
})

t.test('serve names what is wrong with its flags', async t => {
  t.match(await cli(['serve']), { code: 2, stderr: /no cluster is configured/ })
  const serve = (...args) => cli(['serve', '--state=examples/cluster.yaml', ...args])
  t.match(await serve(), { code: 2, stderr: /needs --tls-cert-file/ })
  t.match(await serve('--tls-cert-file=README.md'), { code: 2, stderr: /go together/ })
  t.match(await cli(['serve', '--port=http']), { code: 2, stderr: /number from 0 to 65535/ })
  t.match(await serve('--tls-cert-file=README.md', '--tls-key-file=README.md'), {
    code: 2,
    stderr: /^README.md: no usable certificate/,
  })
})
