import { once } from 'node:events'
import { connect } from 'node:tls'

export interface Target {
  readonly port: number
  readonly path: string
  /** The certificate to trust. */
  readonly ca: Buffer
}

export function post({ path }: Target, body: string): Buffer {
  const headers = `host: localhost\r\ncontent-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}`
  return Buffer.from(`POST ${path} HTTP/1.1\r\n${headers}\r\n\r\n${body}`)
}

/**
 * One kept-alive connection with one request under way, as the API server has them. It sends ready bytes: an HTTP
 * client on Node costs more than the floor does, and would be what is measured.
 */
export async function openConnection({ port, ca }: Target) {
  const socket = connect({ host: '127.0.0.1', port, ca }).setNoDelay(true).setEncoding('latin1')
  await once(socket, 'secureConnect')
  let received = ''
  let waiting
  socket.on('error', error => waiting?.reject(error))
  socket.on('close', () => waiting?.reject(new Error('the server closed the connection')))
  socket.on('data', text => {
    received += text
    const bodyStart = received.indexOf('\r\n\r\n') + 4
    if (bodyStart < 4) return
    const length = /\r\ncontent-length: (\d+)/i.exec(received)?.[1]
    if (!length || !received.startsWith('HTTP/1.1 200')) return waiting?.reject(new Error(`a bad answer: ${received}`))
    if (received.length < bodyStart + Number(length)) return
    waiting.resolve(received.slice(bodyStart))
    received = ''
  })
  return {
    /** Resolves with the body of the answer. */
    send: (request: Buffer) =>
      new Promise<string>((resolve, reject) => {
        waiting = { resolve, reject }
        socket.write(request)
      }),
    close: () => void socket.destroy(),
  }
}
