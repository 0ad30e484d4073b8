import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { defectsOf } from '../defects.js'
import { pass, VALIDATION_SOURCE, virtualServer } from '../examples.js'
import type { Server } from '../records.js'

function rejections(server: Server): Fault[] {
  const loss = server.kind === 'VirtualServer' ? 'its host' : 'any of its subroutes'
  return defectsOf(server).map(({ complaint, ...fault }) => ({
    ...fault,
    message: `${complaint}. F5 NGINX rejects the whole ${server.kind}, and does not serve ${loss}.`,
  }))
}

export const rejected = defineRule({
  id: 'f5-virtual-server-rejected',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary:
    'A VirtualServer or VirtualServerRoute has an unknown upstream, a repeated name or path, a bad path, or a route without exactly one action.',
  why: 'The schema lets these through. The controller then drops the whole object, and does not keep its last valid version.',
  source: VALIDATION_SOURCE,
  examples: () => ({
    bad: [virtualServer('shop/site', { routes: [pass('/', 'web')] })],
    good: [virtualServer('shop/site', { routes: [pass('/', 'app')] })],
  }),
  virtualServer: rejections,
  virtualServerRoute: rejections,
})
