import type { BoundIngress } from '../../../model/controller.js'
import type { Diagnosis } from '../../../model/installation.js'
import type { ClusterView } from '../../../model/view.js'
import { installationsServing } from '../../../toolkit/installation/installations.js'
import { mapDefined, NONE } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { ownAnnotations } from '../settings.js'
import { APP_ROUTING_BLOCKLIST, isAppRouting } from './app-routing.js'
import { knowsPrefix } from './prefix.js'
import { chartConfigMaps, settingsOf } from './workload.js'

const KEY = 'annotation-value-word-blocklist'

export interface BlockedWord extends Diagnosis {
  readonly name: string
  readonly word: string
  /** Every installation that may serve the Ingress is seen to skip it. */
  readonly sure: boolean
}

/** One for each installation that may serve the Ingress. Empty where it has none, or it cannot be seen. */
function blocklistsFor(bound: BoundIngress, cluster: ClusterView): string[] {
  const managed = isAppRouting(bound) ? APP_ROUTING_BLOCKLIST : ''
  const installations = installationsServing(bound, cluster)
  if (installations.length === 0)
    return managed ? [managed] : cluster.lookup(chartConfigMaps, '').map(({ data }) => data.get(KEY) ?? '')
  return installations.map(found => {
    const settings = settingsOf(found, cluster)
    return settings ? (settings.get(KEY) ?? '') : managed
  })
}

function diagnosis(name: string, word: string, bound: BoundIngress): Diagnosis {
  const evidence = word
    ? `${quote(name)} contains ${quote(word)}, which the controller's ${KEY} forbids, so ingress-nginx refuses this Ingress.`
    : `The controller's ${KEY} has an empty item, which matches every value, so ingress-nginx refuses this Ingress.`
  if (isAppRouting(bound)) return { evidence, fix: 'Use a value without that text. On AKS the list is fixed.' }
  const edit = word ? 'Use a value without that text, or take the word' : 'Take the stray comma'
  return { evidence, fix: `${edit} out of ${KEY} in the ConfigMap of the controller.` }
}

/** The controller looks for each item as it stands, anywhere in a value. Only its webhook trims the items. */
export const blockedWords = perView((bound: BoundIngress, cluster: ClusterView): readonly BlockedWord[] => {
  const annotations = ownAnnotations(bound)
  if (annotations.size === 0) return NONE
  const written = blocklistsFor(bound, cluster)
  if (!written.some(Boolean)) return NONE
  const lists = written.map(list => (list ? list.trim().split(',') : []))
  const words = lists.flat().map(word => word.trim())
  const installations = installationsServing(bound, cluster)
  const isSeen =
    knowsPrefix(bound) && installations.length > 0 && installations.every(found => settingsOf(found, cluster))
  const found = mapDefined(annotations, ([name, text]): BlockedWord | undefined => {
    const word = words.find(item => text.includes(item))
    if (word === undefined) return undefined
    const sure = isSeen && lists.every(list => list.some(item => text.includes(item)))
    return { name, word, sure, ...diagnosis(name, word, bound) }
  })
  return words.includes('') ? found.slice(0, 1) : found
})
