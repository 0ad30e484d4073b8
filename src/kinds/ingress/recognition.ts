import type { Catalogue } from '../../model/catalogue.js'
import type { ClassBinding, ConfigMaps, Controller, NamedClass } from '../../model/controller.js'
import type { BindingFlags, Installation } from '../../model/installation.js'
import type { Policy } from '../../model/policy.js'
import { CLASS_ANNOTATION, type ClassParameters, type Ingress, type IngressClass } from '../../model/records.js'
import { concat, groupBy, mapDefined } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'

/** What class resolution reads. */
export interface ClassSource extends ConfigMaps {
  readonly catalogue: Catalogue
  /** Controllers behind classes whose IngressClass is absent or not recognised. */
  readonly declared: ReadonlyMap<string, Controller>
  /** The same, as guessed from all the Ingresses of an apply. */
  readonly inferred: ReadonlyMap<string, Controller>
  readonly controllerDefaults: Policy['controllerDefaults']
  readonly classes: ReadonlyMap<string, IngressClass>
  /** An absent IngressClass is missing, not merely unseen. */
  readonly classesKnown: boolean
  /** The visible installations, by the id of their controller. */
  installationsOf(controllerId: string): readonly Installation[]
  /** The platforms of the Nodes: a distribution where they show one, and else their cloud. */
  clouds(): readonly string[]
  params(kindId: string, name: string): ClassParameters | undefined
}

function annotatedFor(controller: Controller, ingress: Ingress): boolean {
  for (const key of ingress.annotations.keys()) {
    if (controller.annotationPrefixes.some(prefix => key.startsWith(prefix))) return true
  }
  return false
}

/** The controller that a class name and the annotations of its Ingresses point to. */
function controllerByNames(
  className: string,
  ingresses: readonly Ingress[],
  { controllers, fallback }: Catalogue,
): Controller | undefined {
  const named = controllers.filter(({ classes }) => classes.usualClassNames.includes(className))
  if (named.length === 1) return named[0]
  // Annotations left over from another controller say nothing about the class of one that is not modelled.
  if (named.length === 0 && fallback.classes.usualClassNames.includes(/^\w*/.exec(className)?.[0] ?? ''))
    return undefined
  const annotated = (named.length > 0 ? named : controllers).filter(
    controller =>
      !controller.classes.standsInFor &&
      !controller.classes.builtInto &&
      ingresses.some(ingress => annotatedFor(controller, ingress)),
  )
  return annotated.length === 1 ? annotated[0] : named[0]
}

export function inferController(
  className: string,
  ingresses: readonly Ingress[],
  source: ClassSource,
): Controller | undefined {
  const controller = controllerByNames(className, ingresses, source.catalogue)
  const isNamesake =
    controller?.classes.isNamesake?.(ingresses, source.clouds()) && source.installationsOf(controller.id).length === 0
  return isNamesake ? source.catalogue.fallback : controller
}

/** The platform's own controller, for an Ingress without a class that shows no sign of being meant for another. */
export function platformController(ingress: Ingress, source: ClassSource): Controller | undefined {
  const platforms = source.clouds()
  const builtIn = source.catalogue.controllers.find(
    controller =>
      controller.classes.builtInto &&
      (platforms.length > 0 ? platforms.includes(controller.classes.builtInto) : annotatedFor(controller, ingress)),
  )
  // Charts carry other controllers' annotations by default. They mean nothing where there is no other.
  const isAlone = platforms.length > 0 && source.classesKnown && source.classes.size === 0
  const meant = inferController('', [ingress], source)
  const isForAnother = meant && (!isAlone || source.installationsOf(meant.id).length > 0)
  return source.declared.has('') || isForAnother ? undefined : builtIn
}

/**
 * One Ingress with F5's annotations shows that its whole class `nginx` is F5's. `otherVersions`, the other side of a
 * diff, tell where these do not, so that a class keeps its controller when its last annotation goes. The Ingresses
 * without a class then count as one class too.
 */
export function inferControllers(
  ingresses: readonly Ingress[],
  source: ClassSource,
  otherVersions?: readonly Ingress[],
): Map<string, Controller> {
  const classOf = ({ spec, annotations }: Ingress): string => spec.className ?? annotations.get(CLASS_ANNOTATION) ?? ''
  const isTelling = (ingress: Ingress): boolean =>
    source.catalogue.controllers.some(controller => annotatedFor(controller, ingress))
  const others = groupBy(otherVersions ?? [], classOf)
  const inferred = new Map<string, Controller>()
  for (const [className, own] of groupBy(ingresses, classOf)) {
    const other = others.get(className)
    const ofClass = other && !own.some(isTelling) ? [...own, ...other] : own
    const isOpen = (className !== '' || otherVersions !== undefined) && !source.classes.has(className)
    const controller = isOpen && inferController(className, ofClass, source)
    if (controller) inferred.set(className, controller)
  }
  return inferred
}

function namedBy({ id, installation }: Controller, named: NamedClass, source: ClassSource): (boolean | undefined)[] {
  return source.installationsOf(id).map(found => installation?.namesClass?.(found, named, source))
}

/** A class that is some controller's by its string can be taken only by that one's stand-in, as anybody can run a workload. */
function controllerByWorkload(
  named: NamedClass,
  owner: Controller | undefined,
  source: ClassSource,
): Controller | undefined {
  const naming = source.catalogue.controllers.filter(controller => namedBy(controller, named, source).includes(true))
  if (!owner) {
    const [first] = naming
    const original = source.catalogue.controllers.find(({ id }) => id === first?.classes.standsInFor)
    return original && namedBy(original, named, source).includes(undefined) ? undefined : first
  }
  if (naming.includes(owner) || namedBy(owner, named, source).includes(undefined))
    return naming.find(found => found === owner)
  return naming.find(({ classes }) => classes.standsInFor === owner.id)
}

/** No visible installation of the controller may serve the class, and another product's may do so in its place. */
export function mayBeImitated(controller: Controller, named: NamedClass, source: ClassSource): boolean {
  if (!knownOf(source).imitated.has(controller.id) || source.declared.has(named.className)) return false
  return namedBy(controller, named, source).every(names => names === false)
}

export interface Recognised extends Pick<ClassBinding, 'controller' | 'knownBy'> {
  /** A visible installation's flags name the class. */
  readonly isNamed: boolean
}

/** Undefined where only the Ingress itself can tell. */
function recogniseNow(named: NamedClass, source: ClassSource): Recognised | undefined {
  const { className, ingressClass } = named
  const { controllers, fallback } = source.catalogue
  const declared = source.declared.get(className)
  if (declared) return { controller: declared, knownBy: 'policy', isNamed: false }
  const owner = ingressClass && controllers.find(({ classes }) => classes.ownsClass(ingressClass.controller))
  const running = controllerByWorkload(named, owner, source)
  if (running) return { controller: running, knownBy: running === owner ? 'class' : 'workload', isNamed: true }
  if (ingressClass) return { controller: owner ?? fallback, knownBy: owner && 'class', isNamed: false }
  const inferred = source.inferred.get(className)
  return inferred && { controller: inferred, knownBy: 'names', isNamed: false }
}

interface Known {
  readonly classes: Map<string, Recognised | undefined>
  readonly flags: Map<string, BindingFlags | undefined>
  /** The ids of the controllers for which some installation may stand in. */
  readonly imitated: ReadonlySet<string>
}

/** Many Ingresses share a class, so what follows from the class alone is worked out once for each state of the source. */
const knownOf = perRecord<ClassSource, Known>(source => ({
  classes: new Map(),
  flags: new Map(),
  imitated: new Set(
    concat(source.catalogue.controllers, ({ id, installation }) =>
      mapDefined(source.installationsOf(id), found => installation?.mayStandInFor?.(found)),
    ),
  ),
}))

// Class names come from users, so there is no bound on how many are asked for.
const MOST_REMEMBERED = 1000

function remembered<Value>(known: Map<string, Value>, key: string, compute: () => Value): Value | undefined {
  if (known.size >= MOST_REMEMBERED) known.clear()
  if (!known.has(key)) known.set(key, compute())
  return known.get(key)
}

export function flagsOf(
  { id, installation }: Controller,
  named: NamedClass,
  source: ClassSource,
): BindingFlags | undefined {
  if (!installation?.bindingFlags) return undefined
  return remembered(knownOf(source).flags, `${id} ${named.via} ${named.className}`, () => {
    const candidates = source
      .installationsOf(id)
      .filter(found => installation.namesClass?.(found, named, source) !== false)
    return installation.bindingFlags?.(candidates, named, source)
  })
}

export function recognise(named: NamedClass, source: ClassSource): Recognised | undefined {
  return remembered(knownOf(source).classes, `${named.via} ${named.className}`, () => recogniseNow(named, source))
}
