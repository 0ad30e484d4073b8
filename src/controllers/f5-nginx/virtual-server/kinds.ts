import { itself } from '../../../kinds/define.js'
import type { ReviewedKind } from '../../../model/kind.js'
import { decodeServer } from './decode.js'
import { parentsOf, serversByDelegate } from './delegation.js'
import { virtualServer, virtualServerRoute } from './examples.js'
import { delegateNames, serverNames, type Server } from './records.js'
import { routesOf } from './route-set.js'

const COMMON = {
  otherVersions: ['v1alpha1'],
  watch: { need: 'optional' },
  failsClosed: false,
  knownInStateBy: 'kind',
  subjectOf: itself,
  routesOf,
} as const
const PROBE = { host: 'doctor.ingress-guard.invalid' }

export const serverKind: ReviewedKind<Server, 'virtualServer'> = {
  ...serverNames,
  ...COMMON,
  hook: 'virtualServer',
  shortNames: ['vs'],
  decode: (raw, namespace) => decodeServer('VirtualServer', raw, namespace),
  probe: (key, annotations) => virtualServer(key, PROBE, { annotations }),
}

export const delegateKind: ReviewedKind<Server, 'virtualServerRoute'> = {
  ...delegateNames,
  ...COMMON,
  hook: 'virtualServerRoute',
  shortNames: ['vsr'],
  decode: (raw, namespace) => decodeServer('VirtualServerRoute', raw, namespace),
  dependents: ({ key }, cluster) => cluster.lookup(serversByDelegate, key),
  usersOf: parentsOf,
  probe: (key, annotations) => virtualServerRoute(key, PROBE, { annotations }),
}
