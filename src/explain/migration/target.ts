import { equivalentIn, vendorOf } from '../../addons/gateway-api/equivalents.js'
import {
  IMPLEMENTATIONS,
  UNKNOWN_IMPLEMENTATION,
  type Implementation,
} from '../../addons/gateway-api/implementations.js'
import { gatewayClassKind, gatewayNames } from '../../addons/gateway-api/names.js'
import type { Gateway } from '../../addons/gateway-api/records.js'
import { decodeIngress } from '../../kinds/ingress/decode.js'
import type { Controller } from '../../model/controller.js'
import type { Feature } from '../../model/features.js'
import { isKind } from '../../model/kind.js'
import { isIngress } from '../../model/records.js'
import type { ClusterStore } from '../../store/store.js'
import { concat, distinct } from '../../util/collections.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'

interface AnyTarget {
  readonly name: string
  /** Of its controller. */
  readonly title: string
  /** The cluster or the policy names it. */
  readonly isInstalled: boolean
  /** What its controller can do is known. */
  readonly isKnown: boolean
  /** Completes "Use …". */
  equivalent(feature: Feature): string | undefined
}

export interface IngressTarget extends AnyTarget {
  readonly kind: 'IngressClass'
  readonly controller: Controller
}

export interface GatewayTarget extends AnyTarget {
  readonly kind: 'GatewayClass'
  readonly implementation: Implementation
  readonly gateways: readonly Gateway[]
}

/** The class that the Ingresses would move to. */
export type Target = IngressTarget | GatewayTarget

export function ingressTarget(
  name: string,
  controller: Controller,
  isInstalled: boolean,
  store: ClusterStore,
): IngressTarget {
  const isKnown = controller !== store.catalogue.fallback
  const equivalent = (feature: Feature): string | undefined => {
    const support = controller.features?.[feature]
    return support?.how ?? support?.keys[0] ?? support?.also?.[0]
  }
  const title = isKnown ? controller.title : 'its controller'
  return { kind: 'IngressClass', name, title, isInstalled, isKnown, controller, equivalent }
}

function ingressTargets(store: ClusterStore): IngressTarget[] {
  const { controllers } = store.catalogue
  const inUse = new Map(
    [...store.resources()]
      .filter(isIngress)
      .map(ingress => store.bind(ingress))
      .map(({ className, controller }) => [className, controller]),
  )
  const declared = [...[...store.ingressClasses()].map(({ name }) => name), ...store.policy.classes.keys()]
  const controllerOf = (name: string): Controller =>
    store.bind(decodeIngress({ metadata: { name }, spec: { ingressClassName: name } }, '')).controller
  return [
    ...declared.map(name => ingressTarget(name, controllerOf(name), true, store)),
    ...[...inUse].map(([name, controller]) => ingressTarget(name, controller, true, store)),
    // The id tells apart the controllers whose classes have one usual name.
    ...concat(controllers, controller =>
      [...controller.classes.usualClassNames, ...(controller.classes.builtInto ? [] : [controller.id])].map(name =>
        ingressTarget(name, controller, false, store),
      ),
    ),
  ].filter(({ name }) => name)
}

function gatewayTargets(store: ClusterStore): GatewayTarget[] {
  const classes = [...store.resources()].filter(found => isKind(found, gatewayClassKind))
  const all = [...store.resources()].filter(found => isKind(found, gatewayNames))
  const seen = [
    ...classes.map(({ name }) => name),
    ...all.map(({ spec }) => spec.className),
    ...store.policy.gatewayClasses.keys(),
  ]
  return distinct([...seen, ...concat(IMPLEMENTATIONS, found => vendorOf(found).usualNames)]).map(name => {
    const gatewayClass = classes.find(found => found.name === name)
    const implementation =
      IMPLEMENTATIONS.find(found =>
        gatewayClass
          ? found.controllerNames.includes(gatewayClass.controllerName)
          : vendorOf(found).usualNames.includes(name),
      ) ?? UNKNOWN_IMPLEMENTATION
    const isKnown = implementation !== UNKNOWN_IMPLEMENTATION
    return {
      kind: 'GatewayClass',
      name,
      title: isKnown ? implementation.title : 'its controller',
      isInstalled: seen.includes(name),
      isKnown,
      implementation,
      gateways: all.filter(({ spec }) => spec.className === name),
      equivalent: feature => equivalentIn(implementation, gatewayClass, feature),
    }
  })
}

/** By `NAME`, `ingressclass/NAME` or `gatewayclass/NAME`. An installed class comes first, and then an Ingress class. */
export function findTarget(text: string, store: ClusterStore): Target {
  const [, wanted, name = text] = /^(ingressclass|gatewayclass)\/(.*)$/i.exec(text) ?? []
  const candidates = [...ingressTargets(store), ...gatewayTargets(store)].filter(
    ({ kind }) => !wanted || kind.toLowerCase() === wanted.toLowerCase(),
  )
  const named = candidates.filter(found => found.name === name)
  const installed = named.filter(({ isInstalled }) => isInstalled)
  if (distinct(installed.map(({ kind }) => kind)).length > 1)
    throw new UsageError(
      `--as-class ${quote(name)} is an IngressClass and a GatewayClass. Write ingressclass/${name} or gatewayclass/${name}.`,
    )
  const target = installed[0] ?? named[0]
  if (target) return target
  const namesOf = (some: readonly Target[]): string[] => distinct(some.map(found => found.name))
  const meant = nearest(name, namesOf(candidates))
  const present = namesOf(candidates.filter(({ isInstalled }) => isInstalled))
  const hint = meant ? `Did you mean ${meant}?` : `The cluster has ${listOf(present.map(quote)) || 'none'}.`
  throw new UsageError(
    `--as-class ${quote(text)} is no class of the cluster or the policy, and no known controller's usual class. ${hint}`,
  )
}
