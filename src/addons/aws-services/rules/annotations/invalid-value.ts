import { defineRule } from '../../../../model/rule.js'
import { badValue } from '../../../../toolkit/annotations/bad-value.js'
import { splitList } from '../../../../toolkit/annotations/values.js'
import { gateOn } from '../../../../toolkit/shared/aws-controller.js'
import { capitalised } from '../../../../util/text.js'
import { forwardAction } from '../../annotations/grammars.js'
import { actionsOf, suffixMatches } from '../../annotations/suffixes.js'
import { grammarFor, serviceAnnotations } from '../../annotations/table.js'
import { controllerSource, legacySource, nlb } from '../../examples.js'
import { denyIf, underEachOwner } from '../../judge.js'
import { OWNER_NAMES } from '../../ownership.js'
import { at, named, setting, shown } from '../../settings.js'

export const invalidValue = defineRule({
  id: 'aws-lb-invalid-value',
  severity: 'deny',
  harms: 'self',
  summary: 'An annotation has a value that the owner of the Service, or AWS, refuses.',
  why: 'One bad value stops the whole load balancer from being created or updated. Only an event says so.',
  source: `${controllerSource('model_build_load_balancer', 'model_build_target_group')}; ${legacySource('aws')}`,
  examples: () => ({ bad: [nlb({ scheme: 'public' })], good: [nlb({ scheme: 'internet-facing' })] }),
  service: underEachOwner(function* (plan) {
    const { service, owner, modern } = plan
    const stops = `${capitalised(OWNER_NAMES[owner])} cannot build or update the load balancer.`
    for (const { name, text, row } of serviceAnnotations.read(service)) {
      const grammar = row && grammarFor(row, owner)
      const bad = grammar && badValue(named(name), text, grammar)
      if (!bad || row.readIf?.(plan, name) === false) continue
      const milder = row.tolerated?.(plan, text)
      // Older releases skip the empty items of a map.
      const isLenient = modern && text.includes('=') && grammar.parse(splitList(text).join(',')).ok
      yield {
        ...at(service, name),
        needs: isLenient ? { since: '2.14.1' } : undefined,
        severity: denyIf(!milder),
        message: `${bad.complaint}. ${milder ?? stops}`,
        fix: bad.fix,
        patch: bad.patchAt(at(service, name).field),
      }
    }
    if (setting(service, 'nlb-target-type') === 'ip' && gateOn(plan.controllers, 'EnableIPTargetType') === false) {
      yield {
        ...at(service, 'nlb-target-type'),
        message: `${shown(service, 'nlb-target-type')} is refused while the gate EnableIPTargetType is off. ${stops}`,
        fix: 'Use instance targets, or turn the gate on.',
      }
    }
    for (const { name, text, field } of modern ? actionsOf(service) : []) {
      const bad = suffixMatches(plan, name) && badValue(name, text, forwardAction)
      if (bad) yield { subject: `${name}=${text}`, field, message: `${bad.complaint}. ${stops}`, fix: bad.fix }
    }
  }),
})
