import { once } from 'node:events'
import { Agent, createServer, get } from 'node:http'
import { text } from 'node:stream/consumers'
import t from 'tap'
import { within } from '../../src/kube/deadline.js'

async function serve(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  const agent = new Agent({ keepAlive: true })
  t.teardown(() => server.close().closeAllConnections())
  await once(server, 'listening')
  const { port } = server.address()
  return { server, call: signal => get({ host: '127.0.0.1', port, agent, signal }) }
}

t.test('a call that the work leaves open is ended', { timeout: 10_000 }, async t => {
  const { server, call } = await serve(t, () => undefined)
  const [{ socket }] = await within(60_000, signal => {
    call(signal).on('error', () => undefined)
    return once(server, 'request')
  })
  await t.resolves(once(socket, 'close'))
})

t.test('the connection of a finished call is used again', async t => {
  const sockets = new Set()
  const { call } = await serve(t, ({ socket }, response) => response.end(String(sockets.add(socket).size)))
  const ask = () => within(60_000, async signal => text((await once(call(signal), 'response'))[0]))
  t.strictSame([await ask(), await ask(), await ask()], ['1', '1', '1'])
})
