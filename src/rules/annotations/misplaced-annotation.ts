import type { Catalogue } from '../../model/catalogue.js'
import type { Fault } from '../../model/finding.js'
import { CLASS_ANNOTATION } from '../../model/records.js'
import type { Metadata } from '../../model/resource.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress } from '../../toolkit/examples.js'
import { backendsOf } from '../../toolkit/routing/bound.js'
import { mapDefined } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { perKey, perRecord } from '../../util/memo.js'
import { listOf, quote } from '../../util/text.js'
import { knowsKey } from './tables.js'

const FOR_LOAD_BALANCERS = /^(?:service\.beta\.kubernetes\.io|metallb\.io|metallb\.universe\.tf)\//
// It copies such keys from an Ingress to the Service that it makes for it.
const PASSES_THEM_ON = 'cilium'

// Installations may select by a class label, and the class rules report one that is a slip.
const annotationKeysOf = perRecord(({ annotationTables }: Catalogue) =>
  perKey(key => key !== CLASS_ANNOTATION && annotationTables.some(table => knowsKey(table, key))),
)

function keysInLabels({ labels, annotations }: Metadata, { catalogue }: ClusterView): string[] {
  const isAnnotationKey = annotationKeysOf(catalogue)
  return mapDefined(labels.keys(), key => (isAnnotationKey(key) && !annotations.has(key) ? key : undefined))
}

function hasKeysInLabels(object: Metadata, cluster: ClusterView): boolean {
  return keysInLabels(object, cluster).length > 0
}

function* inLabels(object: Metadata, cluster: ClusterView): Iterable<Fault> {
  const keys = keysInLabels(object, cluster)
  const [first] = keys
  if (!first) return
  const [is, it] = keys.length > 1 ? ['are', 'them'] : ['is', 'it']
  yield {
    subject: 'labels',
    field: `metadata.labels[${first}]`,
    message: `${listOf(keys.map(quote), 'and', 3)} ${is} under labels, where nothing reads ${it}.`,
    fix: `Move ${it} to metadata.annotations.`,
  }
}

const BODY_SIZE = { 'nginx.ingress.kubernetes.io/proxy-body-size': '50m' }

export const misplacedAnnotation = defineRule({
  id: 'annotation-misplaced',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "An annotation is under labels, or an Ingress has a setting for a Service's load balancer.",
  why: 'Nothing reads it there, and nothing says so.',
  source: 'the annotation parsers of each controller and add-on',
  examples: () => ({
    bad: [ingress('shop/site', { className: 'nginx', labels: BODY_SIZE })],
    good: [ingress('shop/site', { className: 'nginx', annotations: BODY_SIZE })],
  }),
  wakesOn: {
    service: [hasKeysInLabels],
    ingress: [FOR_LOAD_BALANCERS, ({ ingress }, cluster) => hasKeysInLabels(ingress, cluster)],
  },
  service: inLabels,
  *ingress(bound, cluster) {
    const { ingress, controller, certain } = bound
    yield* inLabels(ingress, cluster)
    if (!certain || controller === cluster.catalogue.fallback || controller.id === PASSES_THEM_ON) return
    // Charts often put one set of annotations on both objects.
    const isOnBackend = (key: string): boolean =>
      backendsOf(bound).some(({ name }) => cluster.service(ingress.namespace, name)?.annotations.has(key))
    const keys = [...ingress.annotations.keys()].filter(key => FOR_LOAD_BALANCERS.test(key))
    const [first] = keys
    if (!first || isOnBackend(first)) return
    const [is, it] = keys.length > 1 ? ['are', 'them'] : ['is', 'it']
    yield {
      subject: 'load balancer',
      field: annotationField(first),
      message: `${listOf(keys.map(quote), 'and', 2)} ${is} read on a LoadBalancer Service only, and ignored on an Ingress.`,
      fix: controller.installation?.carriesNoTraffic
        ? `Remove ${it}, and use the settings of ${controller.title}.`
        : `Move ${it} to the Service in front of ${controller.title}.`,
    }
  },
})
