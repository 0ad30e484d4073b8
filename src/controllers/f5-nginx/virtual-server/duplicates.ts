import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import { Index } from '../../../model/indexes.js'
import type { Reviewed } from '../../../model/resource.js'
import type { RuleExtension } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { HAND_OVER } from '../../../toolkit/ownership.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { concat, distinct, NONE } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { roleOf } from '../annotations/table.js'
import { CONTROLLER_ID, hostClaimants, hostKey, isRejected, seniority } from '../hosts.js'
import { isSwitchedOff } from '../installation/switches.js'
import { isInvalid } from '../validation/index.js'
import { isValid } from './defects.js'
import { includes, parentsOf } from './delegation.js'
import { contestOf, serversByHost, SOLVER_LABEL } from './holders.js'
import { locationOf, serverNames, type Server } from './records.js'
import { classesOf, type Meeting, type Party } from './scope.js'

export const delegatesByPath = new Index<Server>('F5 VirtualServerRoutes by host and path', {
  virtualServerRoute: delegate =>
    distinct(delegate.spec.entries.map(locationOf)).map(path => [`${delegate.spec.host} ${path}`, delegate]),
})

interface Side {
  readonly object: Reviewed
  readonly field: string
  readonly isSolver: boolean
  readonly isClassless: boolean
  readonly hasOwnListeners: boolean
  readonly mayBeRejected: boolean
}

function sideOf(party: Party, host: string, cluster: ClusterView): Side {
  if (!('ingress' in party)) {
    const { className, hasOwnListeners } = party.spec
    return {
      object: party,
      field: 'spec.host',
      isSolver: false,
      isClassless: !className,
      hasOwnListeners,
      mayBeRejected: party.isMarkedInvalid,
    }
  }
  const { ingress } = party
  const field = `${ingress.spec.rules.find(rule => rule.host === host)?.field ?? 'spec.rules'}.host`
  return {
    object: ingress,
    field,
    isSolver: isSolver(ingress),
    isClassless: false,
    hasOwnListeners: false,
    mayBeRejected: isRejected(party, cluster),
  }
}

function howToShare(mine: Side, theirs: Side): string {
  const { kind, key } = theirs.object
  if (mine.isSolver || theirs.isSolver)
    return `Run the controller with -enable-cert-manager. It then adds an Ingress with the label ${SOLVER_LABEL} to the VirtualServer.`
  const classes =
    mine.isClassless || theirs.isClassless
      ? ' If they are meant for different installations, give each an ingressClassName.'
      : ''
  return kind === 'Ingress'
    ? `Use another host, or serve the paths by Ingresses, with ${key}.${classes}`
    : `Use another host, or put the paths in a VirtualServerRoute that ${key} delegates to.${classes}`
}

function hostTaken(host: string, own: Party, rival: Party, { isCertain }: Meeting, cluster: ClusterView): Fault {
  const [mine, theirs] = [sideOf(own, host, cluster), sideOf(rival, host, cluster)]
  const other = theirs.object
  const order = seniority(mine.object, other)
  const winner = order === 0 ? 'either' : order < 0 ? 'mine' : 'theirs'
  const loser = { mine: other.key, theirs: 'this one', either: 'the younger' }[winner]
  const whatever = mine.hasOwnListeners || theirs.hasOwnListeners ? 'paths and listeners' : 'paths'
  const doubt = !isCertain
    ? ' That holds only if one installation takes both, which cannot be seen.'
    : theirs.mayBeRejected
      ? ` That holds only if F5 NGINX accepts ${other.key}.`
      : ''
  // Refusing a solver or its site would stop a certificate from renewing.
  const isDenied = !doubt && !mine.isSolver && !theirs.isSolver
  const move =
    other.namespace === mine.object.namespace ? 'To replace it, first' : 'To move the host here, ask its owners to'
  return {
    subject: `${CONTROLLER_ID} host ${host}`,
    field: mine.field,
    severity: isDenied ? 'deny' : 'warn',
    other,
    otherField: theirs.field,
    winner,
    message: `${host} is also claimed by ${other.kind} ${other.key}. F5 NGINX gives a whole host to the older object, so ${loser} loses it, whatever its ${whatever}.${doubt}`,
    fix:
      howToShare(mine, theirs) +
      (isDenied ? ` ${move} annotate ${other.kind} ${other.key} with ${HAND_OVER}: ${mine.object.namespace}.` : ''),
  }
}

/** A minion claims none: it lives under its master. */
function hostsOf({ controller, ingress }: BoundIngress): readonly string[] {
  if (controller.id !== CONTROLLER_ID || roleOf(ingress) === 'minion') return NONE
  return distinct(ingress.spec.rules.map(({ host }) => host))
}

// It names no class, because an object without one meets those of every class.
const lockName = (host: string): string => `f5-virtual-server ${host}`

export const duplicates: RuleExtension = {
  id: 'duplicate-route',
  locksAgainst: serverNames.id,
  locks: {
    virtualServer: server =>
      isValid(server) ? [{ name: lockName(server.spec.host), key: '', detail: server.spec.className }] : NONE,
    ingress: bound =>
      hostsOf(bound)
        .filter(() => !isSolver(bound.ingress))
        .map(host => ({ name: lockName(host), key: '', variant: 'Ingress', detail: bound.className })),
  },
  wakesOn: {
    ingress: [({ controller }, cluster) => controller.id === CONTROLLER_ID && cluster.hasRows(serversByHost)],
  },
  *virtualServer(server, cluster) {
    const { host } = server.spec
    if (!host) return
    const ingresses = concat(classesOf(server, cluster), className =>
      cluster.lookup(hostClaimants, hostKey({ className }, host)),
    )
    const rivals = [
      ...cluster.lookup(serversByHost, host).filter(isValid),
      ...ingresses.filter(bound => !isInvalid(bound, cluster) && !isSwitchedOff(bound, cluster)),
    ]
    for (const rival of rivals) {
      const meeting = contestOf(server, rival, cluster)
      if (meeting) yield hostTaken(host, server, rival, meeting, cluster)
    }
  },
  *ingress(bound, cluster) {
    for (const host of hostsOf(bound)) {
      for (const server of cluster.lookup(serversByHost, host)) {
        const meeting = !isInvalid(bound, cluster) && contestOf(server, bound, cluster)
        if (meeting) yield hostTaken(host, bound, server, meeting, cluster)
      }
    }
  },
  *virtualServerRoute(delegate, cluster) {
    const { host, entries } = delegate.spec
    const parents = parentsOf(delegate, cluster)
    for (const entry of parents.length > 0 ? entries : NONE) {
      const subject = `${host} ${locationOf(entry)}`
      for (const other of cluster.lookup(delegatesByPath, subject)) {
        const parent = parents.find(server => includes(server, other, cluster))
        if (!parent) continue
        yield {
          subject,
          field: `${entry.field}.path`,
          // An edit of the VirtualServer can part them.
          severity: 'warn',
          other,
          message: `${quote(entry.path)} is also a subroute of VirtualServerRoute ${other.key}, under VirtualServer ${parent.key}. F5 NGINX leaves one of the two out, with all its subroutes.`,
          fix: `Use another path, or let ${parent.key} delegate to only one of them.`,
        }
      }
    }
  },
}
