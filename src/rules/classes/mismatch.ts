import { CLASS_ANNOTATION } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { offer, removing } from '../../toolkit/patches.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'

export const ingressClassMismatch = defineRule({
  id: 'ingress-class-mismatch',
  severity: 'warn',
  harms: 'self',
  summary: 'The class annotation and ingressClassName differ.',
  why:
    'The API server refuses this on creation but accepts it in an update. Some controllers follow the field and ' +
    'others the annotation, so two serve the Ingress, or none.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/store/store.go; kubernetes-sigs/aws-load-balancer-controller ' +
    'pkg/ingress/group_loader.go; nginx/kubernetes-ingress internal/k8s/controller.go',
  examples: () => ({
    given: [ingress('shop/site', { annotations: { [CLASS_ANNOTATION]: 'alb' } })],
    bad: [ingress('shop/site', { className: 'nginx', annotations: { [CLASS_ANNOTATION]: 'alb' } })],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  wakesOn: { ingress: [new RegExp(`^${CLASS_ANNOTATION}$`)] },
  *ingress({ ingress: { spec, annotations }, via, ingressClass }) {
    const annotated = annotations.get(CLASS_ANNOTATION)
    if (!annotated || !spec.className || annotated === spec.className) return
    // AGIC's annotation holds the controller string of the class.
    if (ingressClass?.name === spec.className && ingressClass.controller === annotated) return
    const effect =
      via === 'none'
        ? 'Each controller leaves the Ingress to the other'
        : 'Two controllers may serve the Ingress, or none'
    yield {
      subject: `${spec.className} ${annotated}`,
      field: annotationField(CLASS_ANNOTATION),
      message: `${CLASS_ANNOTATION} is ${quote(annotated)}, but ingressClassName is ${quote(spec.className)}. ${effect}.`,
      fix: 'Remove the annotation, and name the class that you want in ingressClassName.',
      patch: offer(removing(annotationField(CLASS_ANNOTATION))),
    }
  },
})
