import { ingressClassKind } from '../../kinds/ingress-class.js'
import { CLASS_ANNOTATION, type Ingress } from '../../model/records.js'
import { identityOf, type Resource } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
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
  const { name, controller, isInstalled } = target
  const changed: Resource[] = ingresses.map(ingress => onClass(ingress, target, store))
  const { policy } = store
  if (!isInstalled) {
    store.setPolicy({ ...policy, classes: new Map([...policy.classes, [name, { controller: controller.id }]]) })
    if (!controller.classes.builtInto) changed.unshift(ingressClassKind.decode({ metadata: { name } }, ''))
  }
  try {
    return store.withChanges(new Map(changed.map(resource => [identityOf(resource), resource])), work)
  } finally {
    store.setPolicy(policy)
  }
}
