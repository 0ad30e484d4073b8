import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import { metadata, shapeParser, text, withoutAnnotations } from '../../../kinds/schema.js'
import { Index } from '../../../model/indexes.js'
import type { ResourceKind } from '../../../model/kind.js'
import type { Resource } from '../../../model/resource.js'
import { labelSelector, type LabelSelector } from '../../../toolkit/label-selector.js'

/** Undefined is unknown. */
export interface RouterSettings {
  /** A host belongs to one namespace. */
  readonly isStrict: boolean | undefined
  readonly allowsWildcards: boolean | undefined
  readonly routeSelector: LabelSelector | undefined
  readonly namespaceSelector: LabelSelector | undefined
  readonly domain: string | undefined
}

export interface IngressController extends Resource {
  readonly kind: 'IngressController'
  readonly settings: RouterSettings
}

declare module '../../../model/kind.js' {
  interface Indexables {
    ingressController: IngressController
  }
}

const names = customKind('operator.openshift.io/v1', 'IngressController', 'ingresscontrollers')

const parse = shapeParser(
  z.object({
    metadata,
    spec: z
      .object({
        domain: text,
        routeAdmission: z.object({ namespaceOwnership: text, wildcardPolicy: text }).nullish(),
        routeSelector: labelSelector.nullish(),
        namespaceSelector: labelSelector.nullish(),
      })
      .nullish(),
    status: z.object({ domain: text }).nullish(),
  }),
)

export const ingressControllerKind: ResourceKind<IngressController, 'ingressController'> = {
  ...names,
  hook: 'ingressController',
  watch: { need: 'optional' },
  knownInStateBy: 'kind',
  decode(raw, namespace) {
    const { metadata, spec, status } = parse(raw)
    const settings = {
      isStrict: spec?.routeAdmission?.namespaceOwnership !== 'InterNamespaceAllowed',
      allowsWildcards: spec?.routeAdmission?.wildcardPolicy === 'WildcardsAllowed',
      routeSelector: spec?.routeSelector ?? {},
      namespaceSelector: spec?.namespaceSelector ?? {},
      domain: status?.domain || spec?.domain || undefined,
    }
    return { kind: 'IngressController', apiGroup: names.group, ...withoutAnnotations(metadata, namespace), settings }
  },
  subjectOf: itself,
}

/** All are under the empty key: a cluster has a handful. */
export const ingressControllers = new Index<IngressController>('IngressControllers', {
  ingressController: object => [['', object]],
})
