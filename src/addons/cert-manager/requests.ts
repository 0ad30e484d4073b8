import type { BoundIngress } from '../../model/controller.js'
import type { Ingress, IngressTls } from '../../model/records.js'
import { keyOf, type StringMap } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { mapDefined, NONE } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { perView } from '../../util/memo.js'
import { ACME_PREFIX, EDIT_IN_PLACE, SOLVER_CLASS, SOLVER_CLASS_NAME } from './annotations.js'
import {
  clusterIssuerKind,
  GROUP,
  issuerKind,
  type Certificate,
  type Issuer,
  type IssuerReference,
  type SolverIngress,
} from './kinds.js'
import { certificatesBySecret } from './lookups.js'
import { issuerOf, refusalOf, triggerOf } from './shim.js'

type Override = Omit<SolverIngress, 'annotations'>

/** A certificate that one tls entry waits for, asked for by the Ingress's annotations or by a Certificate. */
export interface Request {
  /** Absent: the annotations ask for it. */
  readonly certificate: Certificate | undefined
  readonly names: readonly string[]
  readonly reference: IssuerReference
  /** Absent where it is missing, unseen or external. */
  readonly issuer: Issuer | undefined
  readonly labels: StringMap
  /** Each replaces the class or name that the solver has. cert-manager takes at most one. */
  readonly overrides: readonly Override[]
  /** It has been issued for these names, so the challenge has got through. */
  readonly isIssued: boolean
  readonly field: string
}

export function findIssuer(
  { name, kind, group }: IssuerReference,
  namespace: string,
  cluster: ClusterView,
): Issuer | undefined {
  if (group !== GROUP) return undefined
  if (kind === 'ClusterIssuer') return cluster.find(clusterIssuerKind, '', name)
  return kind === 'Issuer' ? cluster.find(issuerKind, namespace, name) : undefined
}

function overridesOf(
  name: string | undefined,
  classAnnotation: string | undefined,
  className: string | undefined,
): Override[] {
  return [name && { name }, classAnnotation && { classAnnotation }, className && { className }].filter(
    given => typeof given === 'object',
  )
}

export function overridesOfIngress({ name, annotations }: Ingress): Override[] {
  const inPlace = annotations.get(EDIT_IN_PLACE) === 'true' ? name : undefined
  return overridesOf(inPlace, annotations.get(SOLVER_CLASS), annotations.get(SOLVER_CLASS_NAME))
}

function ofCertificate(certificate: Certificate, { field }: IngressTls, cluster: ClusterView): Request {
  const { names, issuer: reference, namespace, labels, annotations, isReady } = certificate
  const override = (what: string): string | undefined =>
    annotations.get(`${ACME_PREFIX}http01-override-ingress-${what}`)
  return {
    certificate,
    names,
    reference,
    issuer: findIssuer(reference, namespace, cluster),
    labels,
    overrides: overridesOf(override('name'), override('class'), override('ingressclassname')),
    isIssued: isReady,
    field: `${field}.secretName`,
  }
}

export const requestsOf = perView(({ ingress }: BoundIngress, cluster: ClusterView): readonly Request[] => {
  const { namespace, labels, spec } = ingress
  if (spec.tls.length === 0) return NONE
  const trigger = triggerOf(ingress)
  const reference = trigger && !refusalOf(ingress) ? issuerOf(ingress) : undefined
  return mapDefined(spec.tls, entry => {
    const { hosts, secretName } = entry
    if (!secretName) return undefined
    const [existing] = cluster.lookup(certificatesBySecret, keyOf(namespace, secretName))
    if (existing && !existing.ownerIngress) return ofCertificate(existing, entry, cluster)
    // Another Ingress answers for the Certificate that it owns.
    if (!trigger || !reference || hosts.length === 0 || (existing && existing.ownerIngress !== ingress.name))
      return undefined
    const isIssued =
      existing?.isReady === true &&
      existing.issuer.name === reference.name &&
      hosts.every(host => existing.names.includes(host))
    return {
      certificate: undefined,
      names: hosts,
      reference,
      issuer: findIssuer(reference, namespace, cluster),
      labels,
      overrides: overridesOfIngress(ingress),
      isIssued,
      field: annotationField(trigger),
    }
  })
})

export function describeIssuer({ kind, key }: Issuer): string {
  return `${kind} ${key}`
}
