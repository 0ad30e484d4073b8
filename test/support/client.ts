import { json } from 'node:stream/consumers'
import { Api, ApiError } from '../../src/kube/api.js'
import { pathOf } from '../../src/kube/feeds.js'
import { findResourceType } from '../../src/model/decode/index.js'

/** Writes as an administrator, much faster than kubectl starts. Each call gives `{ ok, status, said, object }`. */
export async function clientFor(plane) {
  const api = await Api.connect({ kubeconfig: plane.kubeconfig })
  const collection = ({ apiVersion, kind, metadata }) =>
    pathOf({ type: findResourceType(apiVersion, kind), namespace: metadata.namespace })
  const call = async request => {
    try {
      const response = await api.open(request)
      return {
        ok: true,
        status: response.statusCode,
        said: response.headers.warning ?? '',
        object: await json(response),
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error
      return { ok: false, status: error.status, said: error.message }
    }
  }
  const named = object => `${collection(object)}/${object.metadata.name}`
  return {
    create: (body, query?) => call({ method: 'POST', path: collection(body), body, query }),
    replace: body => call({ method: 'PUT', path: named(body), body }),
    remove: object => call({ method: 'DELETE', path: named(object) }),
  }
}

/** Runs `round(n)` for each n below `count`, a few at a time. */
export async function rounds(count, lanes, round) {
  const results = []
  let next = 0
  const lane = async () => {
    for (let n = next++; n < count; n = next++) results[n] = await round(n)
  }
  await Promise.all(Array.from({ length: lanes }, lane))
  return results
}
