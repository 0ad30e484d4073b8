import { routesOfIngress } from '../../kinds/ingress/routes.js'
import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { possibleControllers } from '../../toolkit/routing/classes.js'
import { quote } from '../../util/text.js'
import { describeOwners, holdingsOf, ownerAgainst } from './grants.js'
import { takenByAll } from './reach.js'
import { ASK, GUARDRAIL } from './shared.js'

const member = { className: 'alb', annotations: { 'alb.ingress.kubernetes.io/group.name': 'checkout' } }

export const groupNotAllowed = defineRule({
  id: 'alb-group-not-allowed',
  ...GUARDRAIL,
  guardrail: 'ownership',
  summary: 'An Ingress joins an ALB group that the policy gives to other namespaces.',
  why: "Any member can take the others' traffic or stop their ALB from updating. An override softens this only by naming the rule.",
  examples: () => ({
    policy: { albGroups: [{ match: 'checkout', namespaces: ['payments'] }] },
    bad: [ingress('shop/site', member)],
    good: [ingress('payments/site', member)],
  }),
  *ingress(bound, cluster) {
    const { groups } = cluster.policy
    const { namespace } = bound.ingress
    for (const controller of groups.length > 0 ? possibleControllers(bound, cluster) : []) {
      const group = controller.exposure?.groupOf?.(bound)
      const holding = group && ownerAgainst(holdingsOf(groups, group.name, namespace, cluster), namespace, cluster)
      if (!holding) continue
      yield {
        subject: group.name,
        reach: takenByAll(routesOfIngress(bound)),
        field: group.field,
        message: `The policy gives ALB group ${quote(group.name)} to ${describeOwners(holding)}, not to ${namespace}.`,
        fix: `Use a group that ${namespace} may join, ${ASK}`,
      }
    }
  },
})
