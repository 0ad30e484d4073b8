import type { Balancer, BoundIngress, ClassBinding, NamedClass } from '../../model/controller.js'
import type { Installation } from '../../model/installation.js'
import type { ClusterView } from '../../model/view.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { flag } from '../../toolkit/installation/command-line.js'
import { installationsOf } from '../../toolkit/installation/installations.js'
import { classBalancer } from '../../toolkit/routing/bound.js'
import { OWN_CLASS, PREFIX } from './annotations.js'
import { flagsAreVisible } from './installation/config.js'

/** Contour never reads `spec.controller`, so several spellings are about. */
export function ownsClass(specController: string): boolean {
  return specController.startsWith(PREFIX)
}

function isBound(binding: ClassBinding): binding is BoundIngress {
  return 'ingress' in binding
}

/** Contour's own annotation outranks every other way to name a class. */
function ownClassOf(binding: ClassBinding): string | undefined {
  return (isBound(binding) && binding.ingress.annotations.get(OWN_CLASS)) || undefined
}

export function balancer(bound: BoundIngress): Balancer {
  return classBalancer(ownClassOf(bound) ?? bound.className)
}

/** What an installation takes without `--ingress-class-name`. */
export const STOCK_CLASSES: readonly string[] = ['', 'contour']

/** Undefined where its flags cannot be seen. */
export function classesOf({ commandLine }: Installation): readonly string[] | undefined {
  const { value } = flag(commandLine, 'ingress-class-name') ?? { value: '' }
  if (!flagsAreVisible(commandLine) || value === undefined) return undefined
  return value ? splitList(value) : STOCK_CLASSES
}

export function takes(installation: Installation, className: string): boolean | undefined {
  return classesOf(installation)?.includes(className)
}

export function classNameOf(binding: ClassBinding): string {
  return ownClassOf(binding) ?? (binding.via === 'none' ? '' : binding.className)
}

export function namesClass(installation: Installation, { className }: NamedClass): boolean | undefined {
  return className ? takes(installation, className) : undefined
}

export function servesClass(installation: Installation, binding: ClassBinding): boolean | undefined {
  return takes(installation, classNameOf(binding))
}

export function takesClassless(cluster: ClusterView): boolean {
  const installations = installationsOf({ id: 'contour' }, cluster)
  if (installations.length > 0) return installations.some(found => takes(found, '') !== false)
  return [...cluster.ingressClasses()].some(({ controller }) => ownsClass(controller))
}
