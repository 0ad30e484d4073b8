import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ValueParser } from '../../../../model/value-parser.js'
import { actionValue } from '../../annotations/actions.js'
import { conditionsValue } from '../../annotations/conditions.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { memberOf } from '../../member.js'
import { ifRead, ifTightened, tighteningOf } from '../../releases.js'
import { ACTIONS, CONDITIONS, TRANSFORMS } from '../triggers.js'
import { builtDestinations } from './built.js'
import { fixedResponse, withAction } from './examples.js'
import { BACKEND_FAMILIES, familyOf, namesRead, type BackendFamily } from './families.js'
import { transformsValue } from '../../annotations/transforms.js'

export const GRAMMARS: Readonly<Record<BackendFamily, ValueParser<unknown>>> = {
  actions: actionValue,
  conditions: conditionsValue,
  transforms: transformsValue,
}

export const malformedRouting = defineRule({
  id: 'alb-malformed-routing',
  severity: 'deny',
  harms: 'balancer',
  summary: 'An actions, conditions or transforms annotation that a backend uses is malformed.',
  why: 'The controller cannot build the rule, so the whole ALB stops updating.',
  source: source('config_types', 'enhanced_backend_builder'),
  examples: () => ({ bad: [withAction({ type: 'fixed-response' })], good: [withAction(fixedResponse('503'))] }),
  wakesOn: { ingress: [ACTIONS, CONDITIONS, TRANSFORMS] },
  *ingress(bound, cluster) {
    for (const family of BACKEND_FAMILIES) {
      if (familyOf(bound.ingress, family).length === 0) continue
      for (const backend of namesRead(family, builtDestinations(bound, cluster))) {
        const name = `${family}.${backend}`
        const text = annotation(bound.ingress, name)
        if (text === undefined) continue
        const parsed = GRAMMARS[family].parse(text)
        if (parsed.ok) continue
        const fault: Fault = {
          subject: `${name}=${text}`,
          field: fieldOf(name),
          message: `${name} is not valid: ${parsed.problem ?? 'it has the wrong shape'}. The controller refuses it and ${stopsUpdating(memberOf(bound), cluster)}.`,
          fix: `Use ${GRAMMARS[family].expects}.`,
        }
        yield* ifRead(name, ifTightened(tighteningOf(text, GRAMMARS[family]), fault, bound, cluster), bound, cluster)
      }
    }
  },
})
