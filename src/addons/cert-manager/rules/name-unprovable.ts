import { defineRule } from '../../../model/rule.js'
import { quote } from '../../../util/text.js'
import { isPublic, solverFor } from '../challenges.js'
import { acmeIssuer, httpSolver, issuedIngress, SOLVER_SOURCE } from '../examples.js'
import type { Issuer } from '../kinds.js'
import { describeIssuer, requestsOf, type Request } from '../requests.js'
import { awaitsAcme } from './triggers.js'

const NOT_PUBLIC = /^[^.]*$|\.(local|localhost|localdomain|internal|intranet|lan|home|corp|test|invalid|svc|arpa)$/
const OF_AWS = /\.(elb|elb\.[^.]+|compute|compute-1)\.amazonaws\.com$/

function obstacleTo(name: string, issuer: Issuer, { labels }: Request): { cause: string; fix: string } | undefined {
  const solvers = issuer.acme?.solvers ?? []
  if (isPublic(issuer) && (NOT_PUBLIC.test(name) || OF_AWS.test(name)))
    return {
      cause: 'a public authority issues only for public domains of your own',
      fix: 'Use such a name, or a CA issuer.',
    }
  if (solverFor(name, solvers, labels)) return undefined
  if (name.startsWith('*.') && !solvers.some(({ isDns }) => isDns))
    return {
      cause: 'a wildcard needs a dns01 solver, and it has none',
      fix: 'Add a dns01 solver, or list the hosts by name.',
    }
  return solvers.length === 0
    ? { cause: 'it has no solvers', fix: 'Add one under spec.acme.solvers.' }
    : {
        cause: 'the selector of no fitting solver takes that name',
        fix: 'Add the name to the dnsNames or dnsZones of a solver, or add the labels that it selects.',
      }
}

const wildcard = { host: '*.example.com' }

export const nameUnprovable = defineRule({
  id: 'cert-manager-name-unprovable',
  severity: 'warn',
  harms: 'self',
  summary: 'An ACME issuer has no solver for a name of the certificate, or the name is not public.',
  why: 'The order fails as a whole, so the other names of that certificate are not issued either.',
  source: SOLVER_SOURCE,
  examples: () => ({
    bad: [acmeIssuer(), issuedIngress('shop/site', wildcard)],
    good: [acmeIssuer('letsencrypt', [httpSolver(), { dns01: { route53: {} } }]), issuedIngress('shop/site', wildcard)],
  }),
  wakesOn: { ingress: [awaitsAcme] },
  *ingress(bound, cluster) {
    for (const request of requestsOf(bound, cluster)) {
      const { issuer, names, isIssued, field } = request
      if (!issuer?.acme || isIssued) continue
      for (const name of names) {
        const obstacle = obstacleTo(name, issuer, request)
        if (!obstacle) continue
        const who = describeIssuer(issuer)
        yield {
          subject: name,
          field,
          message: `${who} cannot get a certificate for ${quote(name)}: ${obstacle.cause}.`,
          fix: obstacle.fix,
          sharedCause: `${who} ${issuer.acme.solvers.length > 0 ? name : ''}`,
        }
        break
      }
    }
  },
})
