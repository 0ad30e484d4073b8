import type { BoundIngress, Controller } from '../../model/controller.js'
import { FEATURES, isProtection, type Feature } from '../../model/features.js'
import { eachSubject } from '../../model/kind.js'
import type { ClusterView } from '../../model/view.js'
import { goBool, valueOf } from '../../toolkit/annotations/values.js'
import { isSolver } from '../../toolkit/routing/bound.js'
import { keysUnder } from '../../toolkit/triggers.js'
import { perRecord, perView } from '../../util/memo.js'

/** The annotations with which another controller would be asked for one thing. */
interface ForeignAnnotation {
  /** The first of `keys`. */
  readonly key: string
  readonly keys: string[]
  readonly reader: Controller
  readonly feature: Feature | undefined
  /** How this Ingress's own controller does the same. Completes "Use …". */
  readonly counterpart: string | undefined
}

function reads({ annotationPrefixes }: Controller, key: string): boolean {
  return annotationPrefixes.some(prefix => key.startsWith(prefix))
}

/** One test in place of a dozen, as most keys are nobody's. */
const anyReads = perRecord((controllers: readonly Controller[]) =>
  keysUnder(...controllers.flatMap(({ annotationPrefixes }) => annotationPrefixes)),
)

// These limit bodies and redirect to HTTPS unless they are told otherwise. The others do neither.
const STRICT_BY_DEFAULT = ['ingress-nginx', 'f5-nginx']
const TIMEOUT = /\/proxy-(connect|read|send)-timeout$/
const NEUTRAL_REDIRECT = 'ingress.kubernetes.io/ssl-redirect'

/** It turns off what is off anyway, or it is a chart's default for whichever controller may come. */
export function asksForNothing(
  { controller, ingress }: BoundIngress,
  key: string,
  feature: Feature | undefined,
): boolean {
  const text = ingress.annotations.get(key) ?? ''
  const off = valueOf(goBool, text) === false
  if (feature === 'regex' || feature === 'cors' || feature === 'canary' || feature === 'waf') return off
  if (isProtection(feature) || STRICT_BY_DEFAULT.includes(controller.id)) return false
  // Charts raise nginx's timeouts whatever the class. Traefik has none towards a backend.
  if (controller.id === 'traefik' && TIMEOUT.test(key)) return true
  if (feature === 'body-size') return text === '0'
  return feature === 'https-redirect' && (off || ingress.annotations.get(NEUTRAL_REDIRECT) === text)
}

/** Leaves out those whose counterpart is set too, as in a chart that serves several controllers. */
export const foreignAnnotations = perView((bound: BoundIngress, cluster: ClusterView): readonly ForeignAnnotation[] => {
  const { controller, ingress } = bound
  const found: ForeignAnnotation[] = []
  // cert-manager puts an ingress-nginx annotation on every solver.
  if (!bound.certain || isSolver(ingress)) return found
  for (const key of ingress.annotations.keys()) {
    if (!anyReads(cluster.catalogue.controllers).test(key) || reads(controller, key)) continue
    if (bound.flags?.annotationPrefix && key.startsWith(bound.flags.annotationPrefix)) continue
    if (bound.flags?.annotationPrefixes && controller.exposure?.stockKey?.(key, bound, cluster)) continue
    if (eachSubject(cluster.bind(ingress)).some(other => reads(other.controller, key))) continue
    const reader = cluster.catalogue.controllers.find(other => reads(other, key))
    if (!reader) continue
    const feature = FEATURES.find(name => reader.features?.[name]?.keys.includes(key))
    const own = feature && controller.features?.[feature]
    if (own?.keys.some(ownKey => ingress.annotations.has(ownKey))) continue
    if (asksForNothing(bound, key, feature)) continue
    const isLike = (other: ForeignAnnotation): boolean =>
      feature ? other.feature === feature : TIMEOUT.test(key) && TIMEOUT.test(other.key)
    const same = found.find(other => other.reader === reader && isLike(other))
    if (same) same.keys.push(key)
    else found.push({ key, keys: [key], reader, feature, counterpart: own?.how ?? own?.keys[0] })
  }
  return found
})

export function hasForeignAnnotations(bound: BoundIngress, cluster: ClusterView): boolean {
  return foreignAnnotations(bound, cluster).length > 0
}

/** What to do about the duplicate route of an Ingress that asks to be another controller's canary. */
export function foreignCanaryFix(bound: BoundIngress, cluster: ClusterView): string | undefined {
  const canary = foreignAnnotations(bound, cluster).find(({ feature }) => feature === 'canary')
  if (!canary) return undefined
  const { key, reader, counterpart = `a class of ${reader.title} for both Ingresses` } = canary
  return `Only ${reader.title} reads ${key}, so this is no canary. Use ${counterpart}.`
}
