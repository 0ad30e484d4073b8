import type { BoundIngress } from '../../../model/controller.js'
import { DistinctIndex, Index } from '../../../model/indexes.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { balancerLock } from '../../../rules/routes/claims.js'
import { releasesServing, servedApart } from '../../../toolkit/installation/installations.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { compareText } from '../../../util/text.js'
import { PREFIX, priorityOf, setting, settingField } from '../annotations.js'
import { gatewayOf, isUnserved } from '../class.js'
import { agicIngress, source } from '../examples.js'
import { ID, isAllPrivate, mayBeAllPrivate } from '../installation.js'
import { describeListener, listenersOf, wantsPrivateIp, type Listener } from '../listeners.js'

/** An Ingress on one of its listeners. */
interface Seat {
  readonly bound: BoundIngress
  readonly listener: Listener
}

/** A malformed priority leaves that of the listener as it was, and a solver is gone within minutes. */
function seatsOf(bound: BoundIngress): Seat[] {
  const { controller, ingress } = bound
  if (controller.id !== ID || isSolver(ingress)) return []
  if (priorityOf(ingress) === undefined && setting(ingress, 'rule-priority') !== undefined) return []
  return listenersOf(ingress).map(listener => ({ bound, listener }))
}

function onGateway(bound: BoundIngress, key: string | number): string {
  return `${gatewayOf(bound).id} ${key}`
}

function listenerId({ bound, listener }: Seat, allPrivate = false): string {
  return `${allPrivate || wantsPrivateIp(bound.ingress) ? 'private' : 'public'} ${listener.key}`
}

const seatsByListener = new Index<Seat>('AGIC Ingresses by listener', {
  ingress: bound => seatsOf(bound).map(seat => [onGateway(bound, seat.listener.key), seat]),
})

const listenersByPriority = new DistinctIndex<Seat>('AGIC listeners by priority', {
  ingress: bound => {
    const priority = priorityOf(bound.ingress)
    return priority === undefined
      ? []
      : seatsOf(bound).map(seat => [onGateway(bound, priority), listenerId(seat), seat])
  },
})

/** The listeners that end up with this priority, each with the Ingress that decides: its last by name. */
function holdersOf(priority: number, bound: BoundIngress, cluster: ClusterView): Seat[] {
  const allPrivate = isAllPrivate(bound, cluster)
  const idOf = (seat: Seat): string => listenerId(seat, allPrivate)
  const others = cluster.distinct(listenersByPriority, onGateway(bound, priority)).map(({ sample }) => sample)
  const candidates = new Map([...others, ...seatsOf(bound)].map(seat => [idOf(seat), seat]))
  if (candidates.size < 2) return []
  return [...candidates].flatMap(([id, candidate]) => {
    const seats = cluster
      .lookup(seatsByListener, onGateway(bound, candidate.listener.key))
      .filter(seat => idOf(seat) === id && !isUnserved(seat.bound, cluster) && !servedApart(bound, seat.bound, cluster))
    if (candidate.bound === bound) seats.push(candidate)
    const last = seats.sort((a, b) => compareText(a.bound.ingress.key, b.bound.ingress.key)).at(-1)
    return last && priorityOf(last.bound.ingress) === priority ? [last] : []
  })
}

const EFFECT = 'Azure refuses that, and the gateway then takes no update, for any Ingress.'
const PRIORITY_SINCE = '1.7'

export const priorityConflict = defineRule({
  id: 'agic-priority-conflict',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  locks: {
    *ingress(bound) {
      const priority = seatsOf(bound).length > 0 ? priorityOf(bound.ingress) : undefined
      if (priority !== undefined) yield { name: balancerLock(bound), key: `priority ${priority}` }
    },
  },
  indexes: [seatsByListener, listenersByPriority],
  summary: 'Two listeners of a gateway get the same rule-priority.',
  why:
    'Azure demands a different priority for each listener, and refuses the whole update otherwise. An Ingress has ' +
    'a listener for each host, and two with ssl-redirect. A shared listener follows its last Ingress by name.',
  source: `${source('appgw/requestroutingrules')}, issue 1487`,
  examples: () => ({
    given: [agicIngress('blog/site', { 'rule-priority': '100' }, { host: 'blog.example.com' })],
    bad: [agicIngress('shop/site', { 'rule-priority': '100' })],
    good: [agicIngress('shop/site', { 'rule-priority': '110' })],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}rule-priority`)] },
  *ingress(bound, cluster) {
    const priority = priorityOf(bound.ingress)
    if (priority === undefined || isUnserved(bound, cluster)) return
    const holders = holdersOf(priority, bound, cluster)
    const [mine, second] = holders.filter(seat => seat.bound === bound)
    if (!mine) return
    const field = settingField('rule-priority')
    const onMine = `rule-priority ${priority} goes to listener ${describeListener(mine.listener)}`
    const isIgnored = releasesServing(bound, cluster).some(release => isBefore(release, PRIORITY_SINCE))
    const effect = isIgnored ? `From AGIC ${PRIORITY_SINCE} on, ${EFFECT}` : EFFECT
    if (second) {
      yield {
        subject: `${onGateway(bound, priority)} twice`,
        field,
        severity: isIgnored ? 'warn' : 'deny',
        message: `${onMine} and to ${describeListener(second.listener)} of this Ingress. ${effect}`,
        fix: 'Remove rule-priority, or use one Ingress for each host, each with its own value and without ssl-redirect.',
      }
    }
    for (const { bound: rival, listener } of holders.filter(seat => seat.bound !== bound)) {
      // The two then differ only in their frontend.
      const mayBeOne = listener.key === mine.listener.key && mayBeAllPrivate(bound, cluster)
      yield {
        subject: onGateway(bound, priority),
        field,
        severity: rival.certain && !isIgnored && !mayBeOne ? 'deny' : 'warn',
        other: rival.ingress,
        otherField: field,
        message: `${onMine}, and to ${describeListener(listener)} of Ingress ${rival.ingress.key}. ${mayBeOne ? `Unless AGIC has USE_PRIVATE_IP, ${EFFECT}` : effect}`,
        fix: 'Use a value that no other listener has, or remove rule-priority and let AGIC choose.',
      }
    }
  },
})
