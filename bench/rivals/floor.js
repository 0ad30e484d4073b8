// The least that a webhook on Node can do: parse the review and allow it.
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'

const [port, certFile, keyFile] = process.argv.slice(2)
const options = { cert: readFileSync(certFile), key: readFileSync(keyFile), keepAliveTimeout: 120_000 }

createServer(options, (request, response) => {
  const chunks = []
  request.on('data', chunk => chunks.push(chunk))
  request.on('end', () => {
    const { apiVersion, kind, request: review } = JSON.parse(Buffer.concat(chunks).toString())
    const body = JSON.stringify({ apiVersion, kind, response: { uid: review.uid, allowed: true } })
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }).end(body)
  })
}).listen(Number(port), '127.0.0.1')
