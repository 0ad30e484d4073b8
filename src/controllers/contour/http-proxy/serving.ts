import type { Installation } from '../../../model/installation.js'
import type { Metadata } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { installationsOf } from '../../../toolkit/installation/installations.js'
import { annotationField } from '../../../util/field.js'
import { OWN_CLASS } from '../annotations.js'
import { STOCK_CLASSES, takes } from '../classes.js'
import { excludes } from '../installation/workload.js'
import type { HttpProxy } from './records.js'

export const CONTOUR = { id: 'contour' }

/** An HTTPProxy or an Ingress, as far as an installation chooses by it. */
export interface Classed {
  readonly namespace: string
  readonly className: string
}

export function classOf({ namespace, annotations, spec }: HttpProxy): Classed & { readonly field: string } {
  const key = [OWN_CLASS, 'kubernetes.io/ingress.class'].find(name => annotations.has(name))
  const annotated = key && annotations.get(key)
  return annotated
    ? { namespace, className: annotated, field: annotationField(key) }
    : { namespace, className: spec.ingressClassName, field: 'spec.ingressClassName' }
}

/** The visible installations that serve it, or may. */
export function installationsTaking(object: Classed, cluster: ClusterView): Installation[] {
  return installationsOf(CONTOUR, cluster).filter(
    found => takes(found, object.className) !== false && !excludes(found, object),
  )
}

/** Whether one Contour serves both. Two classes are `unknown` where no flags show it. */
export function servedTogether(
  a: Classed,
  b: Classed,
  cluster: ClusterView,
): 'surely' | 'likely' | 'unknown' | 'never' {
  const [ofA, ofB] = [installationsTaking(a, cluster), installationsTaking(b, cluster)]
  const shared = ofA.filter(found => ofB.includes(found))
  if (shared.some(found => takes(found, a.className) && takes(found, b.className))) return 'surely'
  if (shared.length === 0 && ofA.length + ofB.length > 0) return 'never'
  if (a.className === b.className) return shared.length > 1 && a.namespace !== b.namespace ? 'likely' : 'surely'
  return [a, b].every(({ className }) => STOCK_CLASSES.includes(className)) ? 'likely' : 'unknown'
}

/** The name of the Knative Ingress that it is written for. */
export function knativeParentOf({ labels }: Metadata): string | undefined {
  return labels.get('contour.networking.knative.dev/parent')
}

/**
 * Knative gives each of its Services roots for its probes and for callers in the cluster. Anybody can copy its label, so
 * the name must be one that no public DNS has. A namespace may be called `dev`, so the shortest name needs the class too.
 */
export function isKnativeInternal(proxy: HttpProxy): boolean {
  const { namespace, spec } = proxy
  const fqdn = spec.virtualHost?.fqdn ?? ''
  if (!knativeParentOf(proxy)) return false
  const domain = fqdn.slice(fqdn.indexOf('.') + 1)
  if (domain === namespace) return classOf(proxy).className === 'contour-internal'
  return (
    fqdn.endsWith(`.${namespace}.net-contour.invalid`) ||
    [`${namespace}.svc`, `${namespace}.svc.cluster.local`].includes(domain)
  )
}
