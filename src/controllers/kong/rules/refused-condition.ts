import { isSolver } from '../../../model/bound.js'
import { defineRule } from '../../../model/rule.js'
import { REFUSED, refusedConditions } from '../conditions.js'
import { kongIngress } from '../examples.js'

export const refusedCondition = defineRule({
  id: 'kong-refused-condition',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A route matches on methods with gRPC only, on snis without TLS, or on the Host header.',
  why: `${REFUSED} This is the schema of the default router; the expression router does not apply it.`,
  source: 'Kong/kong kong/db/schema/entities/routes.lua, routes_subschemas.lua',
  examples: () => ({
    bad: [kongIngress('shop/site', { protocols: 'grpcs', methods: 'POST' })],
    good: [kongIngress('shop/site', { protocols: 'grpcs' })],
  }),
  *ingress({ ingress }) {
    for (const fault of refusedConditions(ingress)) yield isSolver(ingress) ? { ...fault, severity: 'warn' } : fault
  },
})
