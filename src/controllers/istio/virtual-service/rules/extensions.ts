import type { Fault } from '../../../../model/finding.js'
import type { Lock, RuleExtension } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { MOST_PATH_TEXT, MOST_ROUTES, sizeFaults } from '../../../../toolkit/size-limits.js'
import { concat, mapDefined, NONE, sumOf } from '../../../../util/collections.js'
import { claims } from '../../claims.js'
import { CONTROLLER_ID } from '../../installation.js'
import { conflictsOf, conflictsOfIngress, keyOfClaim } from '../conflicts.js'
import { virtualServiceKind } from '../kinds.js'
import { keyOfMatch } from '../matches.js'
import { MESH, type VirtualService } from '../records.js'

function lockName(host: string): string {
  return `Istio route ${host || '*'}`
}

/** A lock cannot look at Gateways, so it stands for a host and a match on all of them. */
function routeLocks({ spec: { hosts, gateways, exportTo, matches } }: VirtualService): readonly Lock[] {
  if (gateways.every(key => key === MESH)) return NONE
  return concat(matches, match => {
    const [key, detail] = [keyOfMatch(match), [gateways, exportTo, match.gateways, match.port].join(' ')]
    return match.entry.protocol === 'http' ? hosts.map(host => ({ name: lockName(host), key, detail })) : NONE
  })
}

export function shadowsOf(object: VirtualService, where: 'own' | 'other', cluster: ClusterView): Fault[] {
  return mapDefined(conflictsOf(object, cluster), ({ type, fault }) =>
    type === 'shadow' && (fault.other?.namespace === object.namespace) === (where === 'own') ? fault : undefined,
  )
}

export const extensions: readonly RuleExtension[] = [
  {
    id: 'duplicate-route',
    locksAgainst: virtualServiceKind.id,
    locks: {
      istioVirtualService: routeLocks,
      ingress: bound =>
        bound.controller.id === CONTROLLER_ID
          ? claims(bound).map(claim => ({ name: lockName(claim.host), key: keyOfClaim(claim), variant: 'Ingress' }))
          : NONE,
    },
    wakesOn: { ingress: [({ controller }) => controller.id === CONTROLLER_ID] },
    istioVirtualService: (object, cluster) =>
      mapDefined(conflictsOf(object, cluster), ({ type, fault }) => (type === 'duplicate' ? fault : undefined)),
    ingress: (bound, cluster) =>
      bound.controller.id === CONTROLLER_ID
        ? Array.from(conflictsOfIngress(bound, cluster), ({ fault }) => fault)
        : NONE,
  },
  { id: 'route-takeover', istioVirtualService: (object, cluster) => shadowsOf(object, 'other', cluster) },
  {
    id: 'object-too-large',
    istioVirtualService: ({ kind, spec: { hosts, gateways, matches } }) =>
      sizeFaults(kind, [
        ['matches', 'spec', matches.length],
        ['hosts times gateways', 'spec.hosts', hosts.length * gateways.length],
        // Knative has a match for each of its hosts, so the product grows with the square of its tags.
        ['hosts times matches', 'spec', hosts.length * matches.length, 5 * MOST_ROUTES],
        [
          'conditions and destinations',
          'spec',
          sumOf(matches, ({ conditions, entry }) => conditions.length + entry.destinations.length),
          MOST_ROUTES,
        ],
        ['characters in its paths', 'spec.http', sumOf(matches, ({ path }) => path.value.length), MOST_PATH_TEXT],
      ]).slice(0, 1),
    istioGateway: ({ kind, spec }) =>
      sizeFaults(kind, [['hosts', 'spec.servers', sumOf(spec.servers, ({ hosts }) => hosts.length), MOST_ROUTES]]),
  },
]
