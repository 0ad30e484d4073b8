import type { Service } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import { offer, replacing } from '../../../../toolkit/patches.js'
import { nearest, quote } from '../../../../util/text.js'
import { classless, legacySource } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { at, named, setting, shown } from '../../settings.js'

/** The type that an unknown one is probably a misspelling of. */
export function meantType(service: Service): string | undefined {
  const type = setting(service, 'type')
  // These are one letter from nlb, yet name other kinds of load balancer.
  if (!type || /^[ace]lb$/i.test(type)) return undefined
  const meant = nearest(type, ['external', 'nlb', 'nlb-ip'])
  return meant === type ? undefined : meant
}

export const unknownType = defineRule({
  id: 'aws-lb-unknown-type',
  severity: 'warn',
  harms: 'self',
  summary: 'An unknown load balancer type gives a Classic load balancer.',
  why: 'The legacy provider compares the type exactly and takes anything else for the default.',
  source: legacySource('aws_loadbalancer'),
  examples: () => ({ bad: [classless({ type: 'NLB' })], good: [classless({ type: 'nlb' })] }),
  service: underEachOwner(function* ({ service, owner }) {
    const type = setting(service, 'type')
    if (owner !== 'classic' || !type) return
    const meant = meantType(service)
    yield {
      ...at(service, 'type'),
      message: `${shown(service, 'type')} is not a known type, so the Service gets a Classic load balancer.`,
      fix: `${meant ? `Did you mean ${quote(meant)}? ` : ''}For an NLB, create the Service anew with nlb, or with external and ${named('nlb-target-type')}. Otherwise remove it.`,
      // On a Service that exists, the edit leaves its Classic load balancer behind.
      patch: meant ? offer(replacing(at(service, 'type').field, type, meant)) : undefined,
    }
  }),
})
