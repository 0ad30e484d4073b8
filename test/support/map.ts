import { draw } from '../../src/cli/map/draw.js'
import { DEFAULT_POLICY } from '../../src/model/policy.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { policyOf } from './review.js'
import { kindOfManifest, storeFromState } from './store.js'

const catalogue = builtInCatalogue.withSettings()

/** As `map --state` reads them. */
function storeOf(manifests, policy) {
  const own = catalogue.under(policy)
  const records = manifests.flatMap(manifest => {
    const kind = kindOfManifest(manifest, own)
    return kind ? [own.completed(kind.decode(manifest, 'default'), manifest)] : []
  })
  const store = storeFromState(records, own)
  store.setPolicy(policy)
  return store
}

export const NOW = Date.UTC(2030, 0)

export async function mapOf(manifests, { policy = undefined, ...choice } = {}) {
  const store = storeOf(manifests, policy ? policyOf(policy) : DEFAULT_POLICY)
  const source = { store, api: undefined, namespace: 'default' }
  return { store, ...(await draw(source, { state: ['cluster.yaml'], ...choice }, NOW)) }
}

/** What a page holds, which has been through the filter that `Drawn.map` has not. */
export function dataIn(html: string) {
  return JSON.parse(/<script type="application\/json" id="map">(.*?)<\/script>/.exec(html)[1])
}

/** Each route as one line of text. */
export function linesOf({ routes, balancers, objects, targets, findings }) {
  return routes.map(route => {
    const { kind, namespace, name } = objects[route.object]
    const to = route.targets.map((at, index) => targets[at].service + (route.shares ? ` ${route.shares[index]}%` : ''))
    const marks = route.marks.map(
      ({ finding, hop, side }) => `${findings[finding].rule}@${hop}${side ? ` ${side}` : ''}`,
    )
    return [
      `${balancers[route.balancer].name} (${route.reach})`,
      route.host ?? '-',
      route.label + (route.condition ? ` if ${route.condition}` : ''),
      `${kind} ${namespace}/${name}`,
      route.answer ?? to.join(', '),
      ...marks,
    ].join(' | ')
  })
}
