import type { Ingress } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { quote } from '../../../util/text.js'
import { acmeIssuer, issuedIngress } from '../examples.js'
import type { Issuer } from '../kinds.js'
import { issuersByName } from '../lookups.js'
import { describeIssuer, requestsOf } from '../requests.js'
import { usesVisibleIssuer } from './triggers.js'

const STAGING = 'https://acme-staging-v02.api.letsencrypt.org/directory'
const PRODUCTION = 'https://acme-v02.api.letsencrypt.org/directory'
const SAYS_SO = /stag|stg|test|dev|sandbox|non-?prod|pre-?prod|fake/i

/** A name that says so is a choice, until a production issuer stands ready beside it. */
function looksUnmeant({ name, namespace }: Issuer, ingress: Ingress, cluster: ClusterView): boolean {
  if (SAYS_SO.test([ingress.namespace, ...ingress.spec.rules.map(({ host }) => host)].join(' '))) return false
  const others = cluster.distinct(issuersByName, namespace && `${namespace}/`)
  return !SAYS_SO.test(name) || others.some(({ sample }) => sample.acme?.server === PRODUCTION)
}

export const issuerUnfit = defineRule({
  id: 'cert-manager-issuer-unfit',
  severity: 'warn',
  harms: 'self',
  summary: "An issuer is not ready, or uses Let's Encrypt's staging server for a site that does not look like a trial.",
  why: 'The first issues nothing, and no client trusts what the second issues.',
  source: 'cert-manager/cert-manager pkg/issuer/acme/setup.go',
  examples: () => ({
    bad: [acmeIssuer('letsencrypt', undefined, STAGING), issuedIngress('shop/site')],
    good: [acmeIssuer(), issuedIngress('shop/site')],
  }),
  wakesOn: { ingress: [usesVisibleIssuer] },
  *ingress(bound, cluster) {
    for (const { issuer, field } of requestsOf(bound, cluster)) {
      if (!issuer) continue
      const who = describeIssuer(issuer)
      const about = { subject: who, field, sharedCause: who }
      if (issuer.failure) {
        yield {
          ...about,
          message: `${who} is not ready (${quote(issuer.failure)}), so no certificate is issued.`,
          fix: 'Mend what its Ready condition names, or use another issuer.',
        }
      } else if (issuer.acme?.server === STAGING && looksUnmeant(issuer, bound.ingress, cluster)) {
        yield {
          ...about,
          message: `${who} uses Let's Encrypt's staging server, whose certificates no client trusts.`,
          fix: 'Use an issuer with the production server, once the trial is over.',
        }
      }
    }
  },
})
