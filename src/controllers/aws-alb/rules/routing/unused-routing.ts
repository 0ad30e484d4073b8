import { defineRule } from '../../../../model/rule.js'
import { nearest } from '../../../../util/text.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { destinationsOf, listenerRulesOf } from '../../listener-rules.js'
import { memberOf, type Member } from '../../member.js'
import { sslRedirector } from '../../redirects.js'
import { ACTIONS, CONDITIONS, TRANSFORMS } from '../triggers.js'
import { fixedResponse, withAction } from './examples.js'
import { BACKEND_FAMILIES, familyOf, lacksAction, namesRead, type BackendFamily } from './families.js'
import { GRAMMARS } from './malformed-routing.js'

/** The names that nothing acts on, less those that another rule explains. */
function unusedNames(member: Member, family: BackendFamily): string[] {
  const { ingress } = member.bound
  const names = familyOf(ingress, family)
  if (names.length === 0) return names
  const destinations = destinationsOf(member)
  const parsed = namesRead(family, destinations)
  if (family === 'actions') {
    const spare = names.filter(name => !parsed.has(name))
    const lacking = destinations.filter(destination => lacksAction(ingress, destination))
    const misspelt = new Set(lacking.map(({ backend }) => nearest(backend.name, spare)))
    return spare.filter(name => !misspelt.has(name))
  }
  // For the default backend they are parsed, and then dropped.
  const applied = namesRead(family, listenerRulesOf(member))
  const isRefused = (name: string): boolean =>
    parsed.has(name) && !GRAMMARS[family].parse(annotation(ingress, `${family}.${name}`) ?? '').ok
  return names.filter(name => !applied.has(name) && !isRefused(name))
}

export const unusedRouting = defineRule({
  id: 'alb-unused-routing',
  severity: 'warn',
  harms: 'self',
  summary: 'An actions, conditions or transforms annotation names no backend that reads it.',
  why: 'It is ignored. An action needs a backend of its name with the port name use-annotation; conditions and transforms need a path.',
  source: source('enhanced_backend_builder', 'model_build_listener'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'actions.route': JSON.stringify(fixedResponse('503')) })],
    good: [withAction(fixedResponse('503'))],
  }),
  wakesOn: { ingress: [ACTIONS, CONDITIONS, TRANSFORMS] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    const redirects = annotation(bound.ingress, 'ssl-redirect') !== undefined || sslRedirector(member, cluster)
    for (const family of BACKEND_FAMILIES) {
      for (const backend of unusedNames(member, family)) {
        const name = `${family}.${backend}`
        // What is left of the idiom that the ssl-redirect annotation replaced.
        if (name === 'actions.ssl-redirect' && redirects) continue
        const reader =
          family === 'actions'
            ? `backend is named ${backend} with the port name use-annotation`
            : `path has a backend named ${backend}`
        yield {
          subject: name,
          field: fieldOf(name),
          message: `${name} is ignored: no ${reader}.`,
          fix: 'Make the name in the key and such a backend agree, or remove the annotation.',
        }
      }
    }
  },
})
