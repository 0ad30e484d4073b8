import type { BoundIngress } from '../../model/controller.js'
import type { Certificate } from '../../model/hops.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { certificateElsewhere } from '../../toolkit/certificates/from-tls.js'
import { annotation } from './annotations/prefix.js'
import { tls } from './exposure.js'
import { memberOf } from './member.js'

/** None where the controller discovers or orders it. */
function namesOf(bound: BoundIngress): readonly string[] {
  const { certificateArn, certificateARNs } = memberOf(bound).params
  const ofClass = certificateArn ?? certificateARNs
  return ofClass?.length ? ofClass : splitList(annotation(bound.ingress, 'certificate-arn') ?? '')
}

export function certificate(bound: BoundIngress): Certificate | undefined {
  // Without an HTTPS port of its own, another member of the group may still have one for the host.
  return tls(bound) === 'served'
    ? certificateElsewhere('an ALB takes its certificates from ACM or IAM', 'spec', namesOf(bound))
    : undefined
}
