import { z } from 'zod'
import type { BoundIngress } from '../model/controller.js'
import { eachSubject, type ResourceKind } from '../model/kind.js'
import { CLASS_ANNOTATION, isIngress, type Ingress, type IngressClass } from '../model/records.js'
import type { Resource } from '../model/resource.js'
import type { ClusterView } from '../model/view.js'
import { builtInKind, itself } from './define.js'
import { CLUSTER_SCOPED, metadata, shapeParser, text, withoutAnnotations } from './schema.js'

const IS_DEFAULT = 'ingressclass.kubernetes.io/is-default-class'

const parseIngressClass = shapeParser(
  z.object({
    metadata,
    spec: z
      .object({
        controller: text,
        parameters: z.object({ apiGroup: text, kind: z.string(), name: z.string(), scope: text }).nullish(),
      })
      .nullish(),
  }),
)

function decodeIngressClass(raw: unknown): IngressClass {
  const { metadata, spec } = parseIngressClass(raw)
  const parameters = spec?.parameters ?? undefined
  return {
    kind: 'IngressClass',
    ...withoutAnnotations(metadata, CLUSTER_SCOPED),
    controller: spec?.controller ?? '',
    isDefault: metadata.annotations?.[IS_DEFAULT] === 'true',
    parameters: parameters && {
      ...parameters,
      apiGroup: parameters.apiGroup ?? '',
      scope: parameters.scope || 'Cluster',
    },
  }
}

export function needsIngressClass({ ingress, controller, via }: BoundIngress, cluster: ClusterView): boolean {
  if (via !== 'field' || controller.classes.needsNoIngressClass) return false
  if (cluster.catalogue.controllers.includes(controller)) return true
  // A controller that is not known may go by the annotation.
  return !ingress.annotations.get(CLASS_ANNOTATION)
}

function ingressesNeeding({ name }: IngressClass, cluster: ClusterView, all: Iterable<Resource>): Ingress[] {
  const needsIt = (bound: BoundIngress): boolean =>
    bound.ingressClass?.name === name && (bound.via === 'default' || needsIngressClass(bound, cluster))
  return [...all].filter(isIngress).filter(ingress => eachSubject(cluster.bind(ingress)).some(needsIt))
}

export const ingressClassKind: ResourceKind<IngressClass, 'ingressClass'> = {
  ...builtInKind('networking.k8s.io/v1', 'IngressClass', 'ingressclasses'),
  hook: 'ingressClass',
  watch: { need: 'expected' },
  decode: decodeIngressClass,
  subjectOf: itself,
  usersOf: ingressesNeeding,
}
