import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** Spreads connections over replicas, as a Service does. Changing `replicas` leaves open connections alone. */
export async function startBalancer(t, replicas) {
  const sockets = new Set()
  let turn = 0
  const server = createServer({ noDelay: true }, client => {
    const { port } = new URL(balancer.replicas[turn++ % balancer.replicas.length].url)
    const upstream = connect({ host: '127.0.0.1', port: Number(port), noDelay: true })
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from)
      from
        .on('error', () => to.destroy())
        .on('close', () => sockets.delete(from))
        .pipe(to)
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const closeAll = () => Promise.all([...sockets].map(socket => once(socket.destroy(), 'close')))
  // It waits until each peer has closed its half too. Before that, the API server may still write a review to it.
  const closeGently = () =>
    Promise.all([...sockets].map(socket => new Promise(closed => socket.unpipe().resume().end().once('close', closed))))
  const balancer = { url: `https://127.0.0.1:${server.address().port}`, replicas, closeAll, closeGently }
  t.teardown(() => {
    server.close()
    return closeAll()
  })
  return balancer
}
