import { Scene } from '../../src/engine/explain/scene.js'
import { explainUrl } from '../../src/engine/explain/url.js'
import { storeFromState } from '../../src/engine/state.js'
import { ingressCause } from '../../src/engine/explain/ingress-cause.js'
import { decodeAll } from './review.js'

function sceneOf(manifests) {
  return new Scene(storeFromState(decodeAll(manifests)))
}

/** What the first load balancer that has a route for the URL does with it. */
export function routed(url: string, manifests) {
  const { protocol, hostname: host, port, pathname: path } = new URL(url)
  const scheme = protocol === 'https:' ? 'https' : 'http'
  const request = { scheme, host, path, port: Number(port) || (scheme === 'https' ? 443 : 80) } as const
  return explainUrl(request, sceneOf(manifests)).balancers[0]
}

/** Why the only Ingress among the manifests has no address, as JSON text. */
export function whyNoAddress(manifests): string {
  const scene = sceneOf(manifests)
  return JSON.stringify(ingressCause(scene.ingresses[0], scene))
}
