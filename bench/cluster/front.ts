// Stands between `serve` and the API server, in a process of its own. After SIGUSR2 it answers the next watch of
// Ingresses, Services and Deployments with 410, which makes `serve` list them again.
import { readFileSync } from 'node:fs'
import { Agent, createServer, request } from 'node:https'

const [port, upstreamPort, certFile, keyFile] = process.argv.slice(2)
const [cert, key] = [readFileSync(certFile), readFileSync(keyFile)]
const agent = new Agent({ keepAlive: true, ca: cert })
const KINDS = ['ingresses', 'services', 'deployments']
const watches = new Map()
const expired = new Set()

process.on('SIGUSR2', () => {
  for (const kind of KINDS) {
    expired.add(kind)
    watches.get(kind)?.destroy()
  }
})

createServer({ cert, key, keepAliveTimeout: 120_000 }, (incoming, outgoing) => {
  const { pathname, searchParams } = new URL(incoming.url, 'https://localhost')
  const kind = pathname.split('/').at(-1)
  if (searchParams.has('watch')) {
    if (expired.delete(kind)) return outgoing.writeHead(410).end()
    watches.set(kind, outgoing)
  }
  const { method, headers, url: path } = incoming
  const upstream = request({ host: '127.0.0.1', port: upstreamPort, agent, method, headers, path }, answer => {
    outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders()
    answer.pipe(outgoing)
  })
  incoming.pipe(upstream.on('error', () => outgoing.destroy()))
  outgoing.on('close', () => outgoing.writableFinished || upstream.destroy())
}).listen(Number(port), '127.0.0.1')
