import { defineRule } from '../../../../model/rule.js'
import { respeltWord } from '../../../../toolkit/patches.js'
import { nearest, quote } from '../../../../util/text.js'
import { classless, controllerSource, legacySource, nlb } from '../../examples.js'
import { denyIf, underEachOwner } from '../../judge.js'
import { ownershipOf } from '../../ownership.js'
import { at, deliberateSettings, named, setting, shown } from '../../settings.js'

export const noOwner = defineRule({
  id: 'aws-lb-no-owner',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary:
    "No controller takes the Service: type external lacks a target type or a class, or the controller's flags leave it out.",
  why: 'The legacy provider steps aside and the Load Balancer Controller does not step in. The Service stays pending, with no event.',
  source: `${controllerSource('service_utils')}; ${legacySource('aws_loadbalancer')}`,
  examples: () => ({ bad: [classless({ type: 'external', scheme: 'internal' })], good: [nlb({ scheme: 'internal' })] }),
  service: underEachOwner(function* ({ service, owner }, cluster) {
    const refusal = ownershipOf(service, cluster)?.refusal
    if (refusal) {
      const { loadBalancerClass } = service.spec
      yield {
        subject: 'controller',
        field: loadBalancerClass ? 'spec.loadBalancerClass' : at(service, 'type').field,
        severity: 'warn',
        message: `${refusal.evidence} The Service stays pending, unless another installation of the controller takes it.`,
        fix: refusal.fix,
      }
    }
    if (owner !== 'nobody') return
    const given = setting(service, 'nlb-target-type')
    const meant = given && nearest(given, ['ip', 'instance'])
    const { field } = at(service, 'nlb-target-type')
    const lack = given === undefined ? `no ${named('nlb-target-type')}` : shown(service, 'nlb-target-type')
    yield {
      subject: `nlb-target-type=${given ?? ''}`,
      field: given === undefined ? at(service, 'type').field : field,
      // On its own, the annotation may be there to leave the Service to some other controller.
      severity: denyIf(deliberateSettings(service).length > 1),
      message: `${shown(service, 'type')} with ${lack} is taken by no AWS controller. The Service stays pending, with no event.`,
      fix: `${meant ? `Did you mean ${quote(meant)}? ` : ''}Set ${named('nlb-target-type')} to ip or instance.`,
      patch: respeltWord(field, given, meant),
    }
  }),
})
