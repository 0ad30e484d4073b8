import { defineRule } from '../../../../model/rule.js'
import { concat, distinct, NONE } from '../../../../util/collections.js'
import { listOf, quote } from '../../../../util/text.js'
import { attachmentsOf, parentsOf } from '../../attachment.js'
import { gateway, HTTP, route, SPECIFICATION } from '../../examples.js'
import { intersection } from '../../hostnames.js'
import { LISTENER_OWNERS } from '../../kinds.js'
import { nameOf } from '../../lookups.js'
import type { GatewayListener } from '../../records.js'

export const hostnameDropped = defineRule({
  id: 'gateway-hostname-dropped',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: LISTENER_OWNERS,
  summary: 'A route attaches, but one of its hostnames matches none of its listeners.',
  why: 'That name is not served, and the status of the route does not say so.',
  source: SPECIFICATION,
  examples: () => ({
    given: [gateway('infra/public', { listeners: [{ ...HTTP, hostname: '*.example.com' }] })],
    bad: [route('shop/site', { hostnames: ['www.example.com', 'example.com'] })],
    good: [route('shop/site', { hostnames: ['www.example.com', 'eu.shop.example.com'] })],
  }),
  wakesOn: { gatewayRoute: [({ spec }) => spec.hostnames.length > 1] },
  *gatewayRoute(object, cluster) {
    if (object.spec.hostnames.length < 2) return
    const parents = parentsOf(object, cluster)
    // Any other parent may be meant for that name: it cannot be seen, or has a finding of its own.
    if (parents.some(({ state }) => state !== 'attached' && state !== 'mesh')) return
    const attachments = attachmentsOf(object, cluster)
    if (attachments.length === 0) return
    for (const [index, host] of object.spec.hostnames.entries()) {
      const takes = ({ hostname }: GatewayListener): boolean => intersection(host, hostname) !== undefined
      if (attachments.some(({ listener }) => takes(listener))) continue
      const owners = distinct(attachments.map(({ owner }) => owner))
      const unused = concat(parents, ({ owner }) => owner?.spec.listeners ?? NONE).find(takes)
      const isApex = attachments.some(({ listener }) => listener.hostname === `*.${host}`)
      yield {
        subject: host,
        field: `spec.hostnames[${index}]`,
        onDependency: { field: 'spec.listeners' },
        message: `${quote(host)} matches none of the route's listeners on ${listOf(owners.map(nameOf), 'or', 2)}, so it is not served. No status says so.`,
        fix: unused
          ? `Attach the route to listener ${quote(unused.name)} too, which must admit it. Or remove the name.`
          : `${isApex ? 'A wildcard does not cover its own domain. ' : ''}Add a listener for the name, or remove it.`,
      }
    }
  },
})
