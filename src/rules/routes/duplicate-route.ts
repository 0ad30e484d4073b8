import type { Fault } from '../../model/finding.js'
import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { HAND_OVER } from '../../toolkit/ownership.js'
import { balancerOf } from '../../toolkit/routing/bound.js'
import { describeRoute } from '../../toolkit/routing/hosts.js'
import { foreignCanaryFix } from '../annotations/foreign.js'
import { type Conflict, conflictsOf, hasConflicts, routeClaims, routeLocks } from './claims.js'

function withinOneIngress({ mine, theirs, subject, severity, outcome, fix }: Conflict): Fault {
  return {
    subject: `${subject} twice`,
    field: mine.field,
    severity,
    message: `${describeRoute(mine)} repeats ${theirs.field} of this Ingress. ${outcome}`,
    fix: fix ?? 'Remove one of the two entries.',
  }
}

function betweenIngresses({ mine, theirs, subject, severity, winner, outcome, fix }: Conflict): Fault {
  const other = theirs.owner.ingress
  const { namespace } = mine.owner.ingress
  const spelling = theirs.path === mine.path ? '' : ` as ${describeRoute(theirs)}`
  const isOwn = other.namespace === namespace
  // Another team's route serves its traffic, so removing it is never ours to advise.
  const avoid = `Use another host or path${isOwn ? `, or remove the route from ${other.key}` : ''}.`
  const move = isOwn ? 'To swap routes or to rename, first' : 'To move it here, ask its owners to'
  const handOver = ` ${move} annotate ${other.key} with ${HAND_OVER}: ${namespace}.`
  return {
    subject,
    field: mine.field,
    severity,
    other,
    winner,
    otherField: theirs.field,
    message: `${describeRoute(mine)} is also claimed by Ingress ${other.key}${spelling} (${balancerOf(mine.owner).label}). ${outcome}`,
    fix: (fix ?? avoid) + (severity === 'deny' ? handOver : ''),
  }
}

export const duplicateRoute = defineRule({
  id: 'duplicate-route',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  summary: 'Two Ingresses, two entries of one, or two routes of Gateway API claim the same requests.',
  why:
    'Only one of them gets the traffic, and most controllers do not say which. What counts as the same route differs ' +
    'by controller: a path, a whole host, or a listener rule of an ALB group. In Gateway API it is an equal match on ' +
    'one listener and one effective host name, and both routes are still Accepted.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; nginx/kubernetes-ingress ' +
    'internal/k8s/configuration.go; kubernetes-sigs/aws-load-balancer-controller pkg/ingress/model_build_listener_rules.go; ' +
    'kubernetes-sigs/gateway-api apis/v1',
  examples: () => ({
    given: [ingress('team-a/shop', { className: 'nginx' })],
    bad: [ingress('team-b/shop', { className: 'nginx' })],
    good: [ingress('team-b/shop', { className: 'nginx', path: '/outlet' })],
  }),
  locks: { ingress: routeLocks },
  indexes: [routeClaims],
  wakesOn: { ingress: [hasConflicts] },
  *ingress(bound, cluster) {
    for (const conflict of conflictsOf(bound, cluster)) {
      if (conflict.type !== 'duplicate') continue
      if (conflict.theirs.owner === bound) yield withinOneIngress(conflict)
      else yield betweenIngresses({ ...conflict, fix: foreignCanaryFix(bound, cluster) ?? conflict.fix })
    }
  },
})
