import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { listOf, quote } from '../../../util/text.js'
import { CLUSTER_ISSUER, ISSUER } from '../annotations.js'
import { tlsIngress } from '../../../toolkit/certificates/examples.js'
import { acmeIssuer, issuedIngress, SHIM_SOURCE } from '../examples.js'
import { clusterIssuerKind, GROUP, issuerKind } from '../kinds.js'
import { issuersByName } from '../lookups.js'
import { findIssuer, requestsOf, type Request } from '../requests.js'

function adviceFor(
  { reference: { kind, name }, certificate }: Request,
  namespace: string,
  cluster: ClusterView,
): string {
  if (kind === 'Issuer' && cluster.distinct(issuersByName, name).length > 0)
    return `An Issuer of that name in another namespace does not count. Create one in ${namespace}, or use a ClusterIssuer.`
  const names = cluster
    .distinct(issuersByName, kind === 'Issuer' ? `${namespace}/` : '')
    .map(({ variant }) => quote(variant))
  const where = certificate ? ' in issuerRef' : ''
  return names.length > 0 ? `Create it, or name ${listOf(names.sort(), 'or', 3)}${where}.` : 'Create it.'
}

export const issuerMissing = defineRule({
  id: 'cert-manager-issuer-missing',
  severity: 'warn',
  harms: 'self',
  summary: 'The issuer of a certificate does not exist, is of the other kind, or is in another namespace.',
  why: 'The Certificate waits for ever. The issuer annotation, and an issuerRef without a kind, mean an Issuer in the same namespace.',
  source: SHIM_SOURCE,
  examples: () => ({
    given: [acmeIssuer()],
    bad: [tlsIngress('shop/site', undefined, { annotations: { [ISSUER]: 'letsencrypt' } })],
    good: [issuedIngress('shop/site')],
  }),
  wakesOn: { ingress: [(bound, cluster) => requestsOf(bound, cluster).some(({ issuer }) => !issuer)] },
  *ingress(bound, cluster) {
    const { namespace } = bound.ingress
    for (const request of requestsOf(bound, cluster)) {
      const { reference, issuer, certificate, field } = request
      const { kind, name, group } = reference
      const wanted = [issuerKind, clusterIssuerKind].find(known => known.kind === kind)
      if (issuer || !wanted || group !== GROUP) continue
      const otherKind = kind === 'Issuer' ? 'ClusterIssuer' : 'Issuer'
      const ofOtherKind = findIssuer({ name, group, kind: otherKind }, namespace, cluster)
      if (!ofOtherKind && !cluster.knows(wanted.id)) continue
      const what = `${kind} ${quote(name)}${kind === 'Issuer' ? ` in namespace ${namespace}` : ''}`
      const asking = certificate ? `Certificate ${certificate.key}` : 'The annotation'
      const switchKind = certificate
        ? `Set issuerRef.kind: ${otherKind}`
        : `Use the annotation ${kind === 'Issuer' ? CLUSTER_ISSUER : ISSUER}`
      yield {
        subject: `${kind} ${name}`,
        field,
        message: `${asking} names ${what}, which does not exist, so no certificate is issued.`,
        fix: ofOtherKind
          ? `That name belongs to ${otherKind} ${ofOtherKind.key}. ${switchKind}.`
          : adviceFor(request, namespace, cluster),
        sharedCause: what,
      }
    }
  },
})
