import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, request } from 'node:https'

/**
 * Stands between a client and the test API server. `intercept(request, response, url)` returns true to answer a request
 * itself. `cut()` drops every open connection; `mute()` leaves them open but silent.
 */
export async function startApiProxy(t, plane, { watchDelayMs = 0 } = {}) {
  const [cert, key] = [readFileSync(plane.tls.certFile), readFileSync(plane.tls.keyFile)]
  const streams = new Set()
  const server = createServer({ cert, key }, (incoming, outgoing) => {
    const url = new URL(incoming.url, 'https://localhost')
    proxy.seen.push(Object.assign(url, { method: incoming.method }))
    if (proxy.intercept?.(incoming, outgoing, url)) return
    const { method, headers } = incoming
    const upstream = request(
      { host: '127.0.0.1', port: plane.port, path: incoming.url, method, headers, ca: cert },
      answer => {
        outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders()
        streams.add(answer.on('close', () => streams.delete(answer)))
        if (!proxy.watchDelayMs || !url.searchParams.has('watch')) return answer.pipe(outgoing)
        answer.on('data', chunk => setTimeout(() => outgoing.write(chunk), proxy.watchDelayMs))
        answer.on('end', () => setTimeout(() => outgoing.end(), proxy.watchDelayMs))
      },
    )
    incoming.pipe(upstream.on('error', () => outgoing.destroy()))
    outgoing.on('close', () => upstream.destroy())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const proxy = {
    url: `https://127.0.0.1:${server.address().port}`,
    watchDelayMs,
    seen: [],
    intercept: undefined,
    cut: () => server.closeAllConnections(),
    mute: () => streams.forEach(stream => stream.unpipe()),
  }
  t.teardown(() => server.close().closeAllConnections())
  return proxy
}
