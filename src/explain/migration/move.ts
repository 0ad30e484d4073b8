import { CONTROLLER_ID as TRAEFIK_NGINX } from '../../controllers/traefik-nginx/names.js'
import { ingressClassKind } from '../../kinds/ingress-class.js'
import { CLASS_ANNOTATION, type Ingress } from '../../model/records.js'
import { identityOf, type Resource } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { VERSION_LABEL } from '../../toolkit/installation/releases.js'
import type { IngressTarget } from './target.js'

/** With no other class left in any annotation. */
function onClass(ingress: Ingress, { name, controller }: IngressTarget, store: ClusterStore): Ingress {
  const classKeys = [CLASS_ANNOTATION, ...store.catalogue.controllers.map(({ classes }) => classes.classAnnotation)]
  const annotations = new Map([...ingress.annotations].filter(([key]) => !classKeys.includes(key)))
  const className = controller.classes.builtInto ? undefined : name
  if (!className) annotations.set(CLASS_ANNOTATION, name)
  const wholeSpec = ingress.wholeSpec && { wholeSpec: { ...ingress.wholeSpec, ingressClassName: className } }
  return { ...ingress, ...wholeSpec, annotations, spec: { ...ingress.spec, className }, classDefaulted: false }
}

/** Runs `work` as if the Ingresses had the class, and as if that were installed. */
export function whileMoved<Result>(
  ingresses: readonly Ingress[],
  target: IngressTarget,
  store: ClusterStore,
  work: () => Result,
): Result {
  const { name, controller } = target
  const changed: Resource[] = ingresses.map(ingress => onClass(ingress, target, store))
  const { policy } = store
  if (!store.ingressClass(name)) {
    store.setPolicy({
      ...policy,
      classes: new Map([...policy.classes, [name, { ...policy.classes.get(name), controller: controller.id }]]),
    })
    // Nobody installs an earlier release for this: those read few annotations.
    const labels = controller.id === TRAEFIK_NGINX ? { [VERSION_LABEL]: '3.7' } : {}
    if (!controller.classes.builtInto) changed.unshift(ingressClassKind.decode({ metadata: { name, labels } }, ''))
  }
  try {
    return store.withChanges(new Map(changed.map(resource => [identityOf(resource), resource])), work)
  } finally {
    store.setPolicy(policy)
  }
}
