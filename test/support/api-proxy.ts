import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, request } from 'node:https'

/**
 * Stands between a client and the test API server. `intercept(request, response, url)` returns true to answer a request
 * itself. `cut()` drops every open connection; `mute()` leaves them open but silent.
 */
export async function startApiProxy(t, plane) {
  const [cert, key] = [readFileSync(plane.tls.certFile), readFileSync(plane.tls.keyFile)]
  const streams = new Set()
  const server = createServer({ cert, key }, (incoming, outgoing) => {
    const url = new URL(incoming.url, 'https://localhost')
    proxy.seen.push(url)
    if (proxy.intercept?.(incoming, outgoing, url)) return
    const { method, headers } = incoming
    const upstream = request(
      { host: '127.0.0.1', port: plane.port, path: incoming.url, method, headers, ca: cert },
      answer => {
        outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders()
        streams.add(answer.on('close', () => streams.delete(answer)))
        answer.pipe(outgoing)
      },
    )
    incoming.pipe(upstream.on('error', () => outgoing.destroy()))
    outgoing.on('close', () => upstream.destroy())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const proxy = {
    url: `https://127.0.0.1:${server.address().port}`,
    seen: [],
    intercept: undefined,
    cut: () => server.closeAllConnections(),
    mute: () => streams.forEach(stream => stream.unpipe()),
  }
  t.teardown(() => server.close().closeAllConnections())
  return proxy
}
