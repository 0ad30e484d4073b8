import { routesOfIngress } from '../../../kinds/ingress/routes.js'
import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { IngressTls } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { tlsIngress } from '../../../toolkit/certificates/examples.js'
import { findSecret, ordersFor } from '../../../toolkit/certificates/secrets.js'
import { hopsOf } from '../../../toolkit/hops/request-path.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { concat, distinct } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { CLUSTER_ISSUER, ISSUER } from '../annotations.js'
import { acmeIssuer, certificate } from '../examples.js'
import { certificateKind, type Certificate } from '../kinds.js'
import { certificatesByName } from '../lookups.js'

/** The Certificate that was probably meant to write the Secret. Wildcards are left out: those are often copied. */
function meantFor(
  { hosts, secretName = '' }: IngressTls,
  namespace: string,
  cluster: ClusterView,
): Certificate | undefined {
  const forHosts = concat(hosts, host => cluster.lookup(certificatesByName, host))
  return (
    cluster.find(certificateKind, namespace, secretName) ??
    forHosts.find(found => found.namespace === namespace && cluster.knows('Secret')) ??
    forHosts.find(found => found.secretName === secretName && !found.hasSecretTemplate)
  )
}

/** A Certificate beside an Ingress that has no tls section at all. */
function* unused(bound: BoundIngress, cluster: ClusterView): Iterable<Fault> {
  const { namespace, spec } = bound.ingress
  const set = routesOfIngress(bound)
  for (const host of distinct(spec.rules.map(rule => rule.host))) {
    const meant = cluster.lookup(certificatesByName, host).find(found => found.namespace === namespace)
    const served = meant && hopsOf(set, cluster).certificate(host)
    if (!meant || !(served?.type === 'none' || (served?.type === 'default' && served.isSelfSigned))) continue
    yield {
      subject: meant.secretName,
      field: 'spec.tls',
      message: `Certificate ${meant.key} is for ${host}, but no tls entry names its Secret, so clients do not get it.`,
      fix: `Add a tls entry for ${host} with secretName ${quote(meant.secretName)}.`,
    }
  }
}

export const certificateAstray = defineRule({
  id: 'cert-manager-certificate-astray',
  severity: 'warn',
  harms: 'self',
  summary: 'The Certificate for a host writes a Secret that the Ingress does not read.',
  why: "A tls entry names the Certificate's spec.secretName, and a Certificate writes it in its own namespace.",
  source: 'cert-manager/cert-manager pkg/apis/certmanager/v1/types_certificate.go',
  examples: () => ({
    given: [acmeIssuer()],
    bad: [certificate('cert-manager/shop'), tlsIngress('shop/site')],
    good: [certificate('shop/shop'), tlsIngress('shop/site')],
  }),
  // With TLS it always asks for the Certificate, so that a verdict can say when those are forbidden.
  wakesOn: { ingress: [({ ingress }, cluster) => ingress.spec.tls.length > 0 || cluster.hasRows(certificatesByName)] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const { namespace } = ingress
    // With an issuer annotation, cert-manager-nothing-ordered says it.
    if (
      ingress.spec.tls.length === 0 &&
      !isSolver(ingress) &&
      !ingress.annotations.has(ISSUER) &&
      !ingress.annotations.has(CLUSTER_ISSUER)
    )
      yield* unused(bound, cluster)
    for (const entry of ingress.spec.tls) {
      const { secretName, field } = entry
      const meant = secretName && meantFor(entry, namespace, cluster)
      if (
        !meant ||
        findSecret(namespace, secretName, cluster) ||
        ordersFor(ingress, namespace, secretName, cluster).length > 0
      )
        continue
      const isHere = meant.namespace === namespace
      yield {
        subject: secretName,
        field: `${field}.secretName`,
        message: isHere
          ? `Certificate ${meant.key} writes Secret ${quote(meant.secretName)}, not ${quote(secretName)}, so this Ingress does not get it.`
          : `Certificate ${meant.key} writes Secret ${quote(secretName)} in its own namespace. Unless something copies it to ${namespace}, this Ingress does not get it.`,
        fix: isHere ? `Set secretName to ${quote(meant.secretName)}.` : `Create the Certificate in ${namespace}.`,
      }
    }
  },
})
