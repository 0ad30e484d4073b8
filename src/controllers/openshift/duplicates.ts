import type { Fault } from '../../model/finding.js'
import type { Lock, RuleExtension } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { HAND_OVER } from '../../toolkit/ownership.js'
import { classBalancer } from '../../toolkit/routing/bound.js'
import { describeRoute } from '../../toolkit/routing/hosts.js'
import { concat, NONE } from '../../util/collections.js'
import { disputeOf, entriesOn } from './admission.js'
import { pathKey } from './claims.js'
import { entriesOf, entryOf, hostOf, hostsOf, originOf, type Entry } from './entries.js'
import { CONTROLLER_ID, STOCK_CLASS } from './installation.js'
import { routeNames } from './kinds/route.js'

function isMadeFrom({ object }: Entry, { object: origin }: Entry): boolean {
  return (
    object.kind === 'Route' &&
    origin.kind === 'Ingress' &&
    object.madeFrom === origin.name &&
    object.namespace === origin.namespace
  )
}

function fieldOf({ object, field }: Entry): string {
  if (object.kind === 'Ingress') return field
  return object.spec.host ? 'spec.host' : 'spec.subdomain'
}

function* faultsOf(mine: Entry, rivals: readonly Entry[], cluster: ClusterView): Iterable<Fault> {
  for (const theirs of rivals) {
    const dispute = !isMadeFrom(mine, theirs) && !isMadeFrom(theirs, mine) && disputeOf(mine, theirs, cluster)
    if (!dispute) continue
    const { severity, winner, outcome, fix = 'Use another host or path.', isOfWholeHost } = dispute
    const { host, path, object } = mine
    const other = theirs.object
    const rival = `${other.kind} ${other.key}`
    const move = other.namespace === object.namespace ? 'To replace it, first' : 'To move it here, ask its owners to'
    yield {
      // As between two Ingresses, so that rivals of both kinds give one finding.
      subject: `${CONTROLLER_ID} ${classBalancer(STOCK_CLASS).id} ${isOfWholeHost ? host : pathKey(mine)}`,
      field: fieldOf(mine),
      severity,
      other,
      otherField: fieldOf(theirs),
      winner,
      message: `${describeRoute({ host, path: isOfWholeHost ? undefined : path || '/' })} is also claimed by ${rival}. ${outcome}`,
      fix: severity === 'deny' ? `${fix} ${move} annotate ${rival} with ${HAND_OVER}: ${object.namespace}.` : fix,
    }
  }
}

function lockOf({ object, host, path, tls }: Entry): Lock {
  const isPassthrough = tls && tls.termination === 'passthrough'
  const lock = { name: `openshift route ${host}`, key: '', detail: `${path} ${String(isPassthrough)}` }
  return object.kind === 'Ingress' ? { ...lock, variant: 'Ingress' } : lock
}

/** Routes against Routes and Ingresses. Two Ingresses meet through their claims. */
export const duplicates: RuleExtension = {
  id: 'duplicate-route',
  locksAgainst: routeNames.id,
  locks: {
    openShiftRoute: route =>
      hostOf(route) && route.madeFrom === undefined ? [lockOf(entryOf(route, hostOf(route)))] : NONE,
    ingress: bound =>
      bound.controller.id === CONTROLLER_ID ? concat(entriesOf(bound).values(), entries => entries.map(lockOf)) : NONE,
  },
  wakesOn: { ingress: [({ controller }) => controller.id === CONTROLLER_ID] },
  *openShiftRoute(route, cluster) {
    if (!hostOf(route) || originOf(route, cluster)) return
    for (const host of hostsOf(route, cluster)) yield* faultsOf(entryOf(route, host), entriesOn(host, cluster), cluster)
  },
  *ingress(bound, cluster) {
    if (bound.controller.id !== CONTROLLER_ID) return
    for (const [host, entries] of entriesOf(bound)) {
      const routes = entriesOn(host, cluster).filter(({ object }) => object.kind === 'Route')
      for (const entry of entries) yield* faultsOf(entry, routes, cluster)
    }
  },
}
