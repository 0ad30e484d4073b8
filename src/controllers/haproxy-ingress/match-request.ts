import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, RequestMatches } from '../../model/request.js'
import type { Need } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { isGoTrue } from '../../toolkit/annotations/values.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { redirectStatus, redirectTo } from '../../toolkit/routing/outcomes.js'
import { compareAge, matchInTable, rowsOf, type TableRow } from '../../toolkit/routing/path-table.js'
import { listedTlsHosts } from '../../toolkit/routing/tls.js'
import { configured } from '../../toolkit/shared/haproxy.js'
import { allHold, concat } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { isRedirected, textOf } from './annotations.js'
import { headerMatchOf, pathsOf } from './paths.js'
import { reader } from './proxy.js'

const ORDER = { exact: 0, segments: 1, characters: 1, regex: 2 }

function compare(a: TableRow, b: TableRow): number {
  return (
    Number(!a.condition) - Number(!b.condition) ||
    ORDER[a.kind] - ORDER[b.kind] ||
    b.value.length - a.value.length ||
    Number(a.kind === 'characters') - Number(b.kind === 'characters') ||
    compareAge(a.bound.ingress, b.bound.ingress)
  )
}

/** Each line of the two annotations is `name: value`, and all must hold. */
export function needs(bound: BoundIngress): Need[] {
  return concat([false, true], isRegex =>
    [...textOf(bound, `http-header-match${isRegex ? '-regex' : ''}`).matchAll(/^ *([^\s:]+)[: ] *(.*)$/gm)].map(
      ([, name = '', value = '']): Need => ({ part: 'header', name: name.toLowerCase(), value: value.trim(), isRegex }),
    ),
  )
}

function hasHeaders(bound: BoundIngress, { headers }: HttpRequest): boolean | undefined {
  return allHold(
    needs(bound).map(({ name, value = '', isRegex }) => {
      const text = headers?.get(name)
      return text !== undefined && (isRegex ? re2Pattern(value)?.finds(text) : value === text)
    }),
  )
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const rows = rowsOf(ingresses, pathsOf).map(row => {
    const headers = headerMatchOf(row.bound)
    return {
      ...row,
      condition: headers ? `it has the headers ${quote(headers)}` : undefined,
      meets: hasHeaders(row.bound, request),
    }
  })
  const aliased = rows
    .filter(({ bound }) => textOf(bound, 'server-alias') === request.host)
    .map(({ source }) => source.host)
  const oldestFirst = [...ingresses].sort((a, b) => compareAge(a.ingress, b.ingress))
  const onHost = (host: string): BoundIngress[] =>
    oldestFirst.filter(({ ingress }) => ingress.spec.rules.some(rule => rule.host === host))
  const isChallenge = request.path.startsWith('/.well-known/acme-challenge')
  return matchInTable(request, {
    rows,
    hosts: [...new Set([request.host, ...aliased, wildcardFor(request.host), ''])],
    compare,
    ranking:
      'HAProxy Ingress tries the most specific host first; there, header matches, exact paths, the longest prefix, then regexes.',
    defaults: oldestFirst,
    answer({ bound, source }) {
      const read = reader(bound, cluster)
      const root =
        request.path === '/' &&
        onHost(source.host)
          .map(other => textOf(other, 'app-root'))
          .find(Boolean)
      if (root) return redirectTo(request, 302, root, '').answer
      const target = !isChallenge && textOf(bound, 'redirect-to')
      return target
        ? redirectTo(request, redirectStatus(read('redirect-to-code').text, 302), target, '').answer
        : undefined
    },
    httpsRedirect({ bound, source: { host, backend } }) {
      const read = reader(bound, cluster, cluster.service(bound.ingress.namespace, backend.name))
      // Any Ingress of the host can give it TLS.
      const hasTls = ingresses.some(({ ingress }) => listedTlsHosts(ingress).has(host))
      const isOn =
        hasTls && isGoTrue(read('ssl-redirect').text ?? 'true') && !isChallenge && !isRedirected(bound, backend)
      return isOn ? { status: redirectStatus(configured(bound, 'ssl-redirect-code', cluster), 302) } : undefined
    },
  })
}
