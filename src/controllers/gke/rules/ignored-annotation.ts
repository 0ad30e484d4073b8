import type { Fault } from '../../../model/finding.js'
import type { Ingress, Service } from '../../../model/records.js'
import type { Metadata } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { byKeysOf } from '../../../toolkit/annotations/ignored.js'
import { unknownAnnotations } from '../../../toolkit/annotations/unknown.js'
import { quote } from '../../../util/text.js'
import { BACKEND_CONFIG, gkeAnnotations } from '../annotations.js'
import { gkeIngressesUsing, usedPorts } from '../backends.js'
import { gkeIngress, inSource } from '../examples.js'
import { isOnGoogleCloud } from '../installation.js'

function fixFor(name: string, object: Ingress | Service): string {
  if (object.kind === 'Service')
    return name.endsWith('static-ip-name') && object.spec.type === 'LoadBalancer'
      ? 'Reserve a regional address, and put it in spec.loadBalancerIP.'
      : 'Move it to the Ingress, or remove it.'
  if (name === 'load-balancer-type')
    return 'For a private load balancer, set kubernetes.io/ingress.class: gce-internal.'
  return 'Move it to the Service, or remove it.'
}

/** `partners` are the objects of the other kind. Charts put one set of annotations on both, and then nothing is lost. */
function* ignoredKeys(object: Ingress | Service, partners: () => readonly Metadata[]): Iterable<Fault> {
  for (const table of gkeAnnotations) {
    const annotations = table.read(object)
    for (const { key, name, text, field, row } of annotations) {
      if (!row || !text || row.on === 'both') continue
      if (row.on !== object.kind && !partners().some(other => other.annotations.has(key))) {
        const message = `GKE reads ${key} only on ${row.on === 'Service' ? 'a Service' : 'an Ingress'}, so here it does nothing.`
        yield { subject: key, field, message, fix: fixFor(name, object) }
      }
      const bad = object.kind === 'Ingress' && name === 'allow-http' && badValue(name, text, row.value)
      if (bad)
        yield {
          subject: `${key}=${text}`,
          field,
          message: `${bad.complaint}, so HTTP stays on.`,
          fix: bad.fix,
          patch: bad.patchAt(field),
        }
    }
    // Other products of Google share these prefixes, so only a near miss is a fault.
    yield* unknownAnnotations(annotations, ({ key, name }) => {
      const meant = table.nearest(name)
      return meant ? { subject: key, cause: `${quote(name)} is no annotation of GKE`, meant } : undefined
    })
  }
}

export const ignoredAnnotation = defineRule({
  id: 'gke-ignored-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'A GKE annotation is misspelt, on the wrong kind of object, or has a value that is passed over.',
  why: 'GKE builds the load balancer without the setting, and raises no Event.',
  source: inSource('annotations/ingress.go', 'annotations/service.go'),
  examples: () => ({
    bad: [gkeIngress('shop/site', { [BACKEND_CONFIG]: '{"default": "slow"}' })],
    good: [gkeIngress('shop/site')],
  }),
  wakesOn: byKeysOf(...gkeAnnotations),
  ingress: (bound, cluster) => ignoredKeys(bound.ingress, () => usedPorts(bound, cluster).map(used => used.service)),
  service: (service, cluster) =>
    service.annotations.size > 0 && isOnGoogleCloud(cluster)
      ? ignoredKeys(service, () => gkeIngressesUsing(service, cluster).map(({ ingress }) => ingress))
      : [],
})
