import { defineRule } from '../../../../model/rule.js'
import { classless, legacySource } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { isLegacy, OWNER_NAMES } from '../../ownership.js'
import { isLegacyInternal, moveToController } from '../../plan.js'
import { at, named, setting, shown } from '../../settings.js'

export const publicByMistake = defineRule({
  id: 'aws-lb-legacy-ignores-internal-scheme',
  severity: 'deny',
  harms: 'self',
  impact: 'unprotected',
  summary: 'The scheme says internal, but the legacy provider builds a public load balancer.',
  why: 'Only the Load Balancer Controller reads the scheme. A Service that was meant to be private is open to the internet.',
  source: legacySource('aws'),
  examples: () => ({
    bad: [classless({ type: 'nlb', scheme: 'internal' })],
    good: [classless({ type: 'nlb', scheme: 'internal', internal: 'true' })],
  }),
  service: underEachOwner(function* ({ service, owner }) {
    if (!isLegacy(owner) || setting(service, 'scheme') !== 'internal' || isLegacyInternal(service)) return
    yield {
      ...at(service, 'scheme'),
      message: `${shown(service, 'scheme')} is not read by ${OWNER_NAMES[owner]}, which owns this Service. The load balancer will be public.`,
      fix: `Set ${named('internal')}: "true", or ${moveToController()}.`,
    }
  }),
})
