import { defineRule } from '../../../model/rule.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { PREFIX } from '../annotations.js'
import { refusedConditions } from '../conditions.js'
import { kongIngress, REPOSITORY } from '../examples.js'

export const refusedCondition = defineRule({
  id: 'kong-refused-condition',
  severity: 'warn',
  harms: 'balancer',
  summary: 'A route matches on methods with gRPC only, on snis without TLS, or on the Host header.',
  why:
    'Under the routers traditional and traditional_compatible, Kong refuses the route and, without a database, every ' +
    'later change with it. The router expressions takes it, and leaves out a condition on the Host header. Which of ' +
    'them runs cannot be seen: where it is a traditional one, set this rule to deny.',
  source: `Kong/kong kong/db/schema/entities/routes.lua, routes_subschemas.lua; ${REPOSITORY} internal/dataplane/translator/subtranslator/ingress_atc.go`,
  examples: () => ({
    bad: [kongIngress('shop/site', { protocols: 'grpcs', methods: 'POST' })],
    good: [kongIngress('shop/site', { protocols: 'grpcs' })],
  }),
  wakesOn: { ingress: [keysUnder(PREFIX)] },
  *ingress({ ingress }) {
    for (const fault of refusedConditions(ingress)) yield isSolver(ingress) ? { ...fault, severity: 'warn' } : fault
  },
})
