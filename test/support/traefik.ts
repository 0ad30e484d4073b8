import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import { GROUP } from '../../src/addons/gateway-api/records.js'
import { deployment } from '../../src/toolkit/examples.js'
import { start } from './process.js'
import { findTool } from './tools.js'

/** A real Traefik on loopback, and requests to it. */

// The schemaless CRDs fill in no defaults, and Traefik relies on them.
export const parentRef = fields => ({ group: GROUP, kind: 'Gateway', namespace: 'infra', ...fields })
export const backendRef = fields => ({ group: '', kind: 'Service', name: 'web', weight: 1, ...fields })

export async function installCrds(plane, crds) {
  await plane.seed(crds)
  await plane.must(['wait', '--for=condition=Established', 'crd', '--all'])
}

/** The Deployment that would run it. `ports` are by the name of their entry point. */
export function traefikWorkload(ports, flags) {
  const args = [
    '--global.checknewversion=false',
    '--global.sendanonymoususage=false',
    ...Object.entries(ports).map(([name, port]) => `--entrypoints.${name}.address=127.0.0.1:${port}`),
    '--providers.providersthrottleduration=50ms',
    ...flags,
  ]
  return { args, workload: deployment('edge/traefik', { image: 'traefik:v3.7.1', args }) }
}

export function startTraefik(t, plane, ports, flags) {
  const { args, workload } = traefikWorkload(ports, flags)
  const running = start(findTool('traefik'), args, { env: { KUBECONFIG: plane.kubeconfig }, cwd: plane.folder })
  t.teardown(() => running.stop())
  return { workload, running }
}

/** `from` is the client's address, and `upload` a body. */
export async function send({ scheme, host, port, path, query, method, headers }, { from, upload } = {}) {
  const request = (scheme === 'https' ? https : http).request({
    host: '127.0.0.1',
    localAddress: from,
    port,
    method,
    path: query ? `${path}?${query}` : path,
    headers: { host, ...Object.fromEntries(headers ?? []), ...(upload && { 'content-length': upload.length }) },
    servername: host,
    // Traefik makes up its own certificate, and nobody signed the others.
    rejectUnauthorized: false,
    timeout: 30_000,
  })
  request.on('timeout', () => request.destroy(new Error(`no answer from ${host}`)))
  const [response] = await once(request.end(upload), 'response')
  let body = ''
  await once(
    response.setEncoding('utf8').on('data', chunk => (body += chunk)),
    'end',
  )
  const { location, 'x-path': received } = response.headers
  return {
    status: response.statusCode,
    // A redirect without a scheme has none in its Location either.
    location: location && new URL(location, `${scheme}://${host}`).href,
    received,
    body,
  }
}
