import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { describeRoute } from '../../toolkit/routing/hosts.js'
import { conflictsOf, hasConflicts, routeClaims } from './claims.js'

const canary = { 'nginx.ingress.kubernetes.io/canary': 'true', 'nginx.ingress.kubernetes.io/canary-weight': '20' }

export const routeTakeover = defineRule({
  id: 'route-takeover',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary:
    "An object draws traffic off another namespace's route: as a canary, by a higher rank or by a narrower match.",
  why: 'The controller allows it, so it may be meant. But the other team loses traffic without any change of its own.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; ' +
    'kubernetes-sigs/aws-load-balancer-controller pkg/ingress/group_loader.go; kubernetes-sigs/gateway-api apis/v1',
  examples: () => ({
    given: [ingress('team-a/shop', { className: 'nginx' })],
    bad: [ingress('team-b/shop-next', { className: 'nginx', service: 'next', annotations: canary })],
    good: [ingress('team-a/shop-next', { className: 'nginx', service: 'next', annotations: canary })],
  }),
  indexes: [routeClaims],
  wakesOn: { ingress: [hasConflicts] },
  *ingress(bound, cluster) {
    for (const { type, mine, theirs, subject, severity, winner, outcome, fix } of conflictsOf(bound, cluster)) {
      if (type !== 'takeover') continue
      const other = theirs.owner.ingress
      yield {
        subject,
        field: mine.field,
        severity,
        other,
        winner,
        otherField: theirs.field,
        message: `${describeRoute(mine)} belongs to Ingress ${other.key}, in another namespace. ${outcome}`,
        fix: fix ?? `Use another host or path, or agree on it with the owners of ${other.key}.`,
      }
    }
  },
})
