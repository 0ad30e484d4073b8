import type { Installation } from '../../../model/installation.js'
import { CLASS_ANNOTATION } from '../../../model/records.js'
import type { ClusterView } from '../../../model/view.js'
import { installationsOf } from '../../../toolkit/installation/installations.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { parseSelector } from '../../../toolkit/installation/selector.js'
import { unmetRequirements } from '../../../toolkit/label-selector.js'
import { FROM_OBJECTS } from '../../../toolkit/shared/traefik-middlewares.js'
import { optionsOf } from '../../../toolkit/shared/traefik-options.js'
import { mapDefined } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { setupOf, type Setup } from '../installation/setup.js'
import { CONTROLLER_ID, STOCK_CLASS } from '../names.js'
import { refusalOf } from './match/syntax.js'
import { OLD_GROUP, type Entry, type IngressRoute, type Reference } from './records.js'
import type { EntryRouter } from './routers.js'

/** Which installations take an IngressRoute, and which of its entries they load. */

export const CRD_PROVIDER = 'providers.kubernetescrd'

export function traefiksIn(cluster: ClusterView): Installation[] {
  return installationsOf({ id: CONTROLLER_ID }, cluster)
}

/** No IngressClass is read. The field came with 3.7. */
export function classOf({ spec, annotations }: IngressRoute, installation?: Installation): string {
  const field = isBefore(installation?.release, '3.7') ? undefined : spec.className
  return field ?? annotations.get(CLASS_ANNOTATION) ?? ''
}

/** Follows the installation's name. */
export function whyLeftOut(object: IngressRoute, installation: Installation): string | undefined {
  const { release } = installation
  const options = optionsOf(installation)
  const isOld = object.apiGroup === OLD_GROUP
  if (isOld ? isBefore(release, '3.0') === false : isBefore(release, '2.10'))
    return `is a release that does not read the API group ${object.apiGroup ?? ''}`
  if (options.hasSection(CRD_PROVIDER) === false) return `runs without --${CRD_PROVIDER}`
  const [own, only] = [classOf(object, installation), options.text(`${CRD_PROVIDER}.ingressclass`)]
  if (only !== undefined && own !== only && own !== (only || STOCK_CLASS))
    return `takes only IngressRoutes of class ${only ? quote(only) : `${STOCK_CLASS}, or of none`}`
  const watched = options.list(`${CRD_PROVIDER}.namespaces`)
  if (watched?.length && !watched.includes(object.namespace)) return `does not watch namespace ${object.namespace}`
  const selector = parseSelector(options.text(`${CRD_PROVIDER}.labelselector`) ?? '')
  const unmet = selector ? unmetRequirements(selector, object.labels) : []
  return unmet.length > 0 ? `takes only IngressRoutes whose labels meet ${quote(unmet.join())}` : undefined
}

/** Whether the settings by which it chooses IngressRoutes can be seen. */
export function isSeen({ installation }: Setup): boolean {
  const options = optionsOf(installation)
  return ['ingressclass', 'namespaces', 'labelselector'].every(
    name => options.text(`${CRD_PROVIDER}.${name}`) !== undefined,
  )
}

export function setupFor(installation: Installation | undefined): Setup {
  return setupOf({ installation, release: installation?.release })
}

/** With no Traefik visible, one whose settings are unknown. Empty where all visible ones leave it out. */
export const setupsTaking = perView((object: IngressRoute, cluster: ClusterView): readonly Setup[] => {
  const all = traefiksIn(cluster)
  return all.length === 0 ? [setupFor(undefined)] : all.filter(found => !whyLeftOut(object, found)).map(setupFor)
})

/** Traefik 2 knows no `syntax`. */
export function readsAsV2(object: IngressRoute, { syntax }: Entry, setup: Setup): boolean | undefined {
  if (object.apiGroup === OLD_GROUP || isBefore(setup.release, '3.0')) return true
  return syntax ? syntax === 'v2' : setup.v2Syntax
}

/** Why a syntax refuses the rule. Follows "it". */
export function refusalIn({ problem, terms }: EntryRouter, isV2: boolean): string | undefined {
  return problem ?? mapDefined(terms, term => refusalOf(term, isV2))[0]
}

/** The references for which Traefik drops the entry. They were allowed by default until 2.4.11. */
export function barredIn({ namespace }: IngressRoute, { middlewares, services }: Entry, setup: Setup): Reference[] {
  const isAllowed = optionsOf(setup.installation).isOn(`${CRD_PROVIDER}.allowcrossnamespace`)
  if (isAllowed !== false || isBefore(setup.release, '2.5')) return []
  const isForeign = (named: Reference): boolean =>
    !named.name.includes('@') && (named.namespace ?? namespace) !== namespace
  return [
    ...middlewares.filter(named => isForeign(named) || named.name.endsWith(FROM_OBJECTS)),
    ...services.filter(isForeign),
  ]
}

/** Whether no later object can bring the entry to life. */
export function isDropped(object: IngressRoute, router: EntryRouter, setup: Setup): boolean {
  const isV2 = readsAsV2(object, router.entry, setup)
  const isRefused = (isV2 === undefined ? [true, false] : [isV2]).every(syntax => refusalIn(router, syntax))
  return isRefused || barredIn(object, router.entry, setup).length > 0
}
