import type { BoundIngress } from '../../model/controller.js'
import type { Manifest } from '../../model/manifest.js'
import type { Ingress } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { ingressClass } from '../../toolkit/examples.js'
import { listOf, quote } from '../../util/text.js'

/** Some controllers have a class annotation under a prefix of their own. */
export function namesNoClass({ spec, annotations }: Ingress): boolean {
  return !spec.className && ![...annotations].some(([key, value]) => value && key.endsWith('/ingress.class'))
}

/** Its author did not write the name of a visible IngressClass into `ingressClassName`. */
export function lacksChosenClass({ ingress, ingressClass }: BoundIngress): boolean {
  return !ingressClass || !ingress.spec.className || ingress.classDefaulted
}

/** Whether a controller serves Ingresses without a class, or one runs whose ways are not known. */
export function mayServeClassless(cluster: ClusterView): boolean {
  const { controllers } = cluster.catalogue
  return (
    controllers.some(controller => controller.classes.takesClassless?.(cluster)) ||
    [...cluster.ingressClasses()].some(
      ({ controller }) => !controllers.some(known => known.classes.ownsClass(controller)),
    )
  )
}

export function chooseAClass(cluster: ClusterView): string {
  const names = [...cluster.ingressClasses()].map(({ name }) => quote(name)).sort()
  return names.length > 0
    ? `Set ingressClassName to ${listOf(names, 'or', 5)}.`
    : 'Install a controller with its IngressClass, and name that in ingressClassName.'
}

export function nginxClass(name: string, isDefault = false): Manifest {
  return ingressClass(name, 'k8s.io/ingress-nginx', { isDefault })
}
