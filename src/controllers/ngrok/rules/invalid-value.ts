import { defineRule } from '../../../model/rule.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { ngrokAnnotations, OLD_PREFIX, PREFIX, setting, VITAL } from '../annotations.js'
import { ngrokIngress, sources } from '../examples.js'
import { UNLESS_EDGES, usesEdges } from '../installation.js'
import { sparingSolver, unreadableAnnotations } from '../validity.js'

export const invalidValue = defineRule({
  id: 'ngrok-invalid-value',
  severity: 'deny',
  harms: 'self',
  summary: 'An ngrok annotation has a value that the operator cannot use.',
  why:
    'Unless traffic-policy and bindings each hold exactly one name, the Ingress gets no routes. ' +
    'Other bad values only warn, as the operator goes on without them.',
  source: sources.annotations,
  examples: () => ({
    bad: [ngrokIngress('shop/site', { 'traffic-policy': 'login,limits' })],
    good: [ngrokIngress('shop/site', { 'traffic-policy': 'login' })],
  }),
  wakesOn: { ingress: [keysUnder(PREFIX, OLD_PREFIX)] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    for (const fault of sparingSolver(ingress, unreadableAnnotations(ingress)))
      yield usesEdges(bound, cluster)
        ? { ...fault, severity: 'warn', message: `${fault.message} ${UNLESS_EDGES}` }
        : fault
    for (const { name, text, field, row } of ngrokAnnotations.flatMap(table => table.read(ingress))) {
      if (!row || VITAL.includes(name) || setting(ingress, name).field !== field) continue
      const bad = badValue(name, text, row.value)
      if (!bad || (name === 'mapping-strategy' && usesEdges(bound, cluster))) continue
      const message = `${bad.complaint}, so ngrok goes on without that feature.`
      yield { subject: `${name}=${text}`, field, severity: 'warn', message, fix: bad.fix, patch: bad.patchAt(field) }
    }
  },
})
