import type { Fault } from '../../../../model/finding.js'
import { DistinctIndex, type DistinctRow } from '../../../../model/indexes.js'
import { keyOf } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { adding, offer, respeltName } from '../../../../toolkit/patches.js'
import { listOf, nearest, quote } from '../../../../util/text.js'
import { parentsOf } from '../../attachment.js'
import { gateway, route, SPECIFICATION } from '../../examples.js'
import { LISTENER_OWNERS } from '../../kinds.js'
import { nameOf } from '../../lookups.js'
import { GROUP, type AnyRoute, type ListenerOwner, type ParentReference } from '../../records.js'
import { hasLooseParent } from '../triggers.js'

const UNSEEN = 'The route gets no traffic and no status.'
// Beyond this many, a likeness is chance.
const MOST_COMPARED = 200

function rowsOf(owner: ListenerOwner): DistinctRow<ListenerOwner>[] {
  return [
    [owner.name, nameOf(owner), owner],
    [`${owner.kind} ${owner.namespace}/`, owner.name, owner],
  ]
}

const ownersNearby = new DistinctIndex('Gateways and ListenerSets by name and by namespace', {
  gateway: rowsOf,
  listenerSet: rowsOf,
})

function fixFor({ kind, namespace, name, field }: ParentReference, cluster: ClusterView): Pick<Fault, 'fix' | 'patch'> {
  const namesakes = cluster.distinct(ownersNearby, name).map(({ sample }) => sample)
  const beside = namesakes.find(owner => owner.namespace === namespace)
  if (beside) return { fix: `${beside.key} is a ${beside.kind}: set kind and group in the parentRef to match.` }
  const elsewhere = namesakes.filter(owner => owner.kind === kind)
  const [first, second] = elsewhere
  if (first)
    return {
      fix: `Did you mean ${listOf(elsewhere.map(({ key }) => key).sort(), 'or', 3)}? Set namespace in the parentRef; it defaults to the route's own.`,
      patch: second ? undefined : offer(adding(`${field}.namespace`, first.namespace)),
    }
  const nearby = cluster.distinct(ownersNearby, `${kind} ${namespace}/`).map(({ variant }) => variant)
  const meant = nearby.length <= MOST_COMPARED ? nearest(name, nearby.sort()) : undefined
  return {
    fix: `${meant ? `Did you mean ${quote(meant)}? ` : ''}Create the ${kind}, or correct the parentRef.`,
    patch: respeltName(`${field}.name`, name, meant, nearby),
  }
}

/** For a group and kind that no implementation can own. */
function slipIn({ group, kind }: ParentReference): string | undefined {
  if (group === GROUP && kind === 'Service') return 'For a route in a mesh, add group: "" to the parentRef.'
  const isOurs = group === '' || group === GROUP || group.startsWith(`${GROUP}/`)
  const meant = isOurs && nearest(kind, ['Gateway', 'ListenerSet'])
  return meant ? `Write kind: ${meant}, and leave out the group.` : undefined
}

function* faultsOf(object: AnyRoute, cluster: ClusterView): Iterable<Fault> {
  if (object.spec.parents.length === 0)
    yield {
      subject: 'no parents',
      field: 'spec.parentRefs',
      message: `There are no parentRefs, so no Gateway takes this ${object.kind}. ${UNSEEN}`,
      fix: 'Name a Gateway in spec.parentRefs.',
    }
  for (const { parent, state } of parentsOf(object, cluster)) {
    const { group, kind, namespace, name, field } = parent
    const subject = nameOf(parent)
    const effect = object.spec.parents.length > 1 ? 'The route gets no traffic from it.' : UNSEEN
    const slip = state === 'foreign' && slipIn(parent)
    if (slip)
      yield { subject, field, message: `API group ${quote(group)} has no kind ${quote(kind)}. ${effect}`, fix: slip }
    if (state === 'missing')
      yield {
        subject,
        field,
        message: `${kind} ${quote(keyOf(namespace, name))} does not exist. ${effect}`,
        ...fixFor(parent, cluster),
        sharedCause: subject,
      }
  }
}

export const parentMissing = defineRule({
  id: 'gateway-parent-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: LISTENER_OWNERS,
  indexes: [ownersNearby],
  summary: 'A route names no parent, or a Gateway or ListenerSet that does not exist.',
  why: 'No controller takes the route or writes its status, so Argo CD waits for ever.',
  source: SPECIFICATION,
  examples: () => ({
    given: [gateway()],
    bad: [route('shop/site', { parentRefs: [{ name: 'public' }] })],
    good: [route('shop/site')],
  }),
  wakesOn: { gatewayRoute: [hasLooseParent] },
  gatewayRoute: faultsOf,
  portRoute: faultsOf,
})
