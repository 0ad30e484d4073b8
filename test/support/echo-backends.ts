import { once } from 'node:events'
import http from 'node:http'

/**
 * Servers that answer `namespace/web:port`, with what they were asked for in `x-path`, and their ports. Traefik dials
 * the cluster IP, which is on loopback.
 */
export async function startEchoBackends(t, count: number, namespace: string, clusterIP: string) {
  const servers = Array.from({ length: count }, () =>
    // A connection that closed just as Traefik reused it would give a 502.
    http.createServer({ keepAliveTimeout: 0 }, (request, response) =>
      response.setHeader('x-path', request.url).end(`${namespace}/web:${request.socket.localPort}`),
    ),
  )
  t.teardown(() => {
    for (const server of servers) server.close().closeAllConnections()
  })
  await Promise.all(servers.map(server => once(server.listen(0, clusterIP), 'listening')))
  const numbers = servers.map(server => server.address().port)
  return { numbers, ports: numbers.map(port => ({ name: `p${port}`, port })) }
}
