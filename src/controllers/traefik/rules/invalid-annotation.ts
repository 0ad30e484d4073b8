import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { onIngress } from '../annotations/service-users.js'
import { isReservedPriority } from '../annotations/table.js'
import { ANNOTATION_SOURCE, traefikIngress } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { hasFaultyAnnotation } from './triggers.js'

/** Of all that fails the decoding, one release took only this. */
function onRelease(fault: Fault, bound: BoundIngress, cluster: ClusterView): Fault {
  const text = /^router\.priority=(.*)$/i.exec(fault.subject)?.[1]
  if (text === undefined || !isReservedPriority(text)) return fault
  if (setupsServing([bound], cluster).every(({ release }) => isBefore(release, '2.11.1') === false)) return fault
  return { ...fault, severity: 'warn', message: `${fault.message} Only releases before 2.11.1 take it.` }
}

export const invalidAnnotation = defineRule({
  id: 'traefik-invalid-annotation',
  severity: 'deny',
  harms: 'self',
  summary: 'A router.* annotation has an unknown name, or a value of the wrong type.',
  why:
    'Traefik drops the whole Ingress, after it has written its address. A name that resembles no known one only ' +
    'warns, since a later release may have it.',
  source: ANNOTATION_SOURCE,
  examples: () => ({
    bad: [traefikIngress('shop/site', { 'router.entrypoint': 'web' })],
    good: [traefikIngress('shop/site', { 'router.entrypoints': 'web' })],
  }),
  wakesOn: { ingress: [hasFaultyAnnotation] },
  ingress: (bound, cluster) =>
    onIngress(decodeAnnotations(bound.ingress).fatal, bound).map(fault => onRelease(fault, bound, cluster)),
})
