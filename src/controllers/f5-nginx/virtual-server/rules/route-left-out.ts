import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { distinctBy } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { isValid } from '../defects.js'
import { misfitOf, type Misfit } from '../delegation.js'
import { pass, VALIDATION_SOURCE, virtualServer, virtualServerRoute } from '../examples.js'
import { delegateKind } from '../kinds.js'
import { isPattern, type Entry, type Server } from '../records.js'

function whyLeftOut(server: Server, entry: Entry, key: string, cluster: ClusterView): Misfit | undefined {
  const [namespace = '', name = ''] = key.split('/')
  const delegate = cluster.find(delegateKind, namespace, name)
  // An invalid one has a finding of its own.
  if (delegate) return isValid(delegate) ? misfitOf(server, entry, delegate, cluster) : undefined
  const fix = 'Create it. One in another namespace is named as namespace/name.'
  return cluster.knows(delegateKind.id) ? { cause: 'missing', complaint: 'does not exist', fix } : undefined
}

const site = (): ReturnType<typeof virtualServer> =>
  virtualServer('shop/site', { routes: [{ path: '/api', route: 'api' }] })

export const routeLeftOut = defineRule({
  id: 'f5-virtual-server-route-left-out',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: [delegateKind.id],
  summary: 'A VirtualServer names a VirtualServerRoute that is missing, or whose host, class or paths do not fit.',
  why: 'The controller serves the VirtualServer without it. Its requests go to a shorter route, or get 404.',
  source: `${VALIDATION_SOURCE}, internal/k8s/configuration.go`,
  examples: () => ({
    bad: [virtualServerRoute('shop/api', { subroutes: [pass('/v1')] }), site()],
    good: [virtualServerRoute('shop/api', { subroutes: [pass('/api/v1')] }), site()],
  }),
  *virtualServer(server, cluster) {
    if (!isValid(server)) return
    // F5 judges the patterns that name one VirtualServerRoute together.
    for (const entry of distinctBy(server.spec.entries, found => (isPattern(found) ? found.delegate : found))) {
      const key = entry.delegate
      const misfit = key && whyLeftOut(server, entry, key, cluster)
      if (!misfit) continue
      yield {
        subject: `${key} ${misfit.cause}`,
        field: `${entry.field}.route`,
        message: `VirtualServerRoute ${quote(key)} ${misfit.complaint}, so F5 NGINX leaves out the route for ${quote(entry.path)}.`,
        fix: misfit.fix,
      }
    }
  },
})
