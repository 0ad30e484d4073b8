import { defineRule } from '../../../../model/rule.js'
import { specBackends } from '../../../../toolkit/routing/bound.js'
import { agreed } from '../../../../toolkit/shared/aws-controller.js'
import { nearest } from '../../../../util/text.js'
import { controllersOf } from '../../controllers.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { usesAction } from '../../listener-rules.js'
import { memberOf } from '../../member.js'
import { builtDestinations, reachesAws } from './built.js'
import { fixedResponse, withAction } from './examples.js'
import { familyOf, lacksAction, namesRead } from './families.js'

export const missingAction = defineRule({
  id: 'alb-missing-action',
  severity: 'warn',
  harms: 'self',
  summary: 'A backend has the port name use-annotation, and the Ingress has no action of its name.',
  why: 'The route answers every request with a fixed 503. It only warns, since Argo Rollouts adds its action to an Ingress that exists.',
  source: source('enhanced_backend_builder'),
  examples: () => ({
    bad: [albIngress('shop/site', {}, { service: 'route', port: 'use-annotation' })],
    good: [withAction(fixedResponse('404'))],
  }),
  wakesOn: { ingress: [({ ingress }) => specBackends(ingress).some(usesAction)] },
  *ingress(bound, cluster) {
    const destinations = builtDestinations(bound, cluster)
    const read = namesRead('actions', destinations)
    const spare = familyOf(bound.ingress, 'actions').filter(name => !read.has(name))
    for (const destination of destinations.filter(found => lacksAction(bound.ingress, found))) {
      const stopsBalancer = agreed(controllersOf(bound), found => found.toleratesMissingAction) === false
      if (!stopsBalancer && !reachesAws(memberOf(bound), destination, cluster)) continue
      const effect = stopsBalancer
        ? `This controller does not tolerate that, so ${stopsUpdating(memberOf(bound), cluster)}`
        : 'The route answers 503'
      const { name, field } = destination.backend
      const meant = nearest(name, spare)
      yield {
        subject: name,
        field,
        stopsBalancer,
        message: `Backend ${name} has the port name use-annotation, but the Ingress has no actions.${name}. ${effect}.`,
        fix: meant
          ? `Rename actions.${meant} to actions.${name}.`
          : `Add actions.${name}, or name a port of a Service. If Argo Rollouts manages this backend, it adds the action itself.`,
      }
    }
  },
})
