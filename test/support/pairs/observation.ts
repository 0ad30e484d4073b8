import { once } from 'node:events'
import tls from 'node:tls'
import { send } from '../traefik.js'
import { ALLOW_LISTS, CREDENTIALS, SPLIT_BACKENDS } from './manifests.js'

/** What a real Traefik does with a request, found only by asking it, and put into the words of `diff`. */

export const SHOWN_NAMESPACE = 'shop'
export const shownPort = backend => 8001 + backend

const NEAR = '127.0.0.2'
const FAR = '127.0.1.1'
const AUTHORIZATION = ['authorization', `Basic ${btoa(`${CREDENTIALS.user}:${CREDENTIALS.password}`)}`]
const REFUSALS = [401, 403, 413]
const OPEN = { login: 'no basic authentication', allowed: 'no allow-list', bodySize: 'body size unlimited' }
// Traefik takes backends in turns, so this many requests tell quarters apart.
const TURNS = 12

const serviceOf = backend => `Service ${SHOWN_NAMESPACE}/web:${shownPort(backend)}`

async function controlsOf(request, known) {
  const passes = async (...args) => !REFUSALS.includes((await send(...args)).status)
  const takes = bytes => passes(known, { upload: 'x'.repeat(bytes) })
  const allowed = (await passes(known, { from: FAR }))
    ? undefined
    : (await passes(known, { from: NEAR }))
      ? 'near'
      : 'trusted'
  return {
    login: (await passes(request)) ? OPEN.login : 'basic authentication',
    allowed: allowed ? `allow-list (${ALLOW_LISTS[allowed]})` : OPEN.allowed,
    bodySize: (await takes(2049)) ? OPEN.bodySize : `body size ${(await takes(1025)) ? 2 : 1} KiB`,
  }
}

async function splitOf(request, backendOf) {
  let toFirst = 0
  for (let turn = 0; turn < TURNS; turn++) toFirst += Number(backendOf(await send(request)) === SPLIT_BACKENDS[0])
  const percent = 25 * Math.round((4 * toFirst) / TURNS)
  return `${percent}% ${serviceOf(SPLIT_BACKENDS[0])} and ${100 - percent}% ${serviceOf(SPLIT_BACKENDS[1])}`
}

async function certificateOf(host, port) {
  const socket = tls.connect({ host: '127.0.0.1', port, servername: host, rejectUnauthorized: false })
  await once(socket, 'secureConnect')
  const { subject } = socket.getPeerCertificate()
  socket.destroy()
  return subject.CN === 'TRAEFIK DEFAULT CERT' ? 'default certificate' : 'own certificate'
}

/** Gives a function that tells the fate of a request at one place. Its calls must not overlap, or splits are miscounted. */
export function observerOf(place) {
  const backendOf = ({ body }) => place.backendPorts.indexOf(Number(body.split(':')[1]))
  const certificates = new Map()
  return async target => {
    const request = { ...target, port: place[target.scheme].port }
    const known = { ...request, headers: [...request.headers, AUTHORIZATION] }
    // Most routes let even this one through, which saves asking about each control.
    const boldest = await send(request, { from: FAR, upload: 'x'.repeat(2049) })
    const isGuarded = REFUSALS.includes(boldest.status)
    const response = isGuarded ? await send(known) : boldest
    const { status, location, received } = response
    if (status === 404) return { answer: '404' }
    if (!certificates.has(request.host))
      certificates.set(request.host, await certificateOf(request.host, place.https.port))
    const certificate = request.scheme === 'https' ? certificates.get(request.host) : undefined
    // After a login, Traefik writes the user's name into the location of a Gateway's redirect.
    if (location)
      return { answer: `${status} to ${location.replace(/(?<=\/\/)\w+@/, '')}`, isRedirect: true, certificate }
    if (status !== 200) return { answer: status >= 500 ? 'failure' : String(status), certificate }
    const backend = backendOf(response)
    return {
      answer: SPLIT_BACKENDS.includes(backend) ? await splitOf(known, backendOf) : serviceOf(backend),
      certificate,
      path: received.split('?')[0],
      ...(isGuarded ? await controlsOf(request, known) : OPEN),
    }
  }
}

const ASPECTS = {
  answer: 'backend',
  certificate: 'tls',
  path: 'path',
  login: 'access',
  allowed: 'access',
  bodySize: 'limits',
}

/** What only one side has is told by the change of the answer. */
export function changesBetween(before, after) {
  return Object.entries(ASPECTS)
    .filter(([part]) => before[part] && after[part] && before[part] !== after[part])
    .map(([part, aspect]) => ({
      aspect: part === 'answer' && (before.isRedirect || after.isRedirect) ? 'redirect' : aspect,
      before: before[part],
      after: after[part],
    }))
}

/** Leaves out of the words of `diff` what no client can see. */
export function asObserved(words) {
  if (/^(404, no route|no listener|no route for the host)$/.test(words)) return '404'
  if (/^(5\d\d|an error)\b/.test(words)) return 'failure'
  if (/certificate/.test(words))
    return /of Secret/.test(words) ? 'own certificate' : words.replace("the controller's ", '')
  return words.replace(/ \((the default|Secret .*)\)$/, '')
}
