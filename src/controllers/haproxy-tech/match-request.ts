import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, RequestMatches } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { redirectStatus, redirectTo } from '../../toolkit/routing/outcomes.js'
import { firstHostWithRows, matchInTable, rowsOf, type TableRow } from '../../toolkit/routing/path-table.js'
import { quote } from '../../util/text.js'
import { aclBehind, pathsOf } from './paths.js'
import { httpsRedirect, reader } from './proxy.js'

function rank({ condition, kind }: TableRow): number {
  return condition ? 0 : kind === 'exact' ? 1 : 2
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const rows = rowsOf(ingresses, pathsOf).map(row => {
    const acl = aclBehind(row.bound, row.source.backend, cluster)
    return { ...row, condition: acl && `it meets the route-acl ${quote(acl)}` }
  })
  return matchInTable(request, {
    rows,
    hosts: firstHostWithRows(rows, [request.host, wildcardFor(request.host), '']),
    compare: (a, b) => rank(a) - rank(b) || b.value.length - a.value.length,
    ranking: 'HAProxy picks the most specific host, then tries route-acl Services, exact paths and the longest prefix.',
    defaults: ingresses,
    answer({ bound }) {
      const read = reader(bound, cluster)
      const target = read('request-redirect').text?.replace(/^(?!https?:\/\/)/, 'http://')
      const status = redirectStatus(read('request-redirect-code').text, 302)
      return read('request-redirect').text
        ? redirectTo(request, status, `${target ?? ''}$request_uri`, '').answer
        : undefined
    },
    httpsRedirect: ({ bound }) => {
      const read = reader(bound, cluster)
      const status = redirectStatus(read('ssl-redirect-code').text, 302)
      // The default is the container's HTTPS port, not the Service's.
      return httpsRedirect(bound, cluster) && { status, port: Number(read('ssl-redirect-port').text) || 8443 }
    },
  })
}
