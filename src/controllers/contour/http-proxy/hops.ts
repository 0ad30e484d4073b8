import type { Certificate, Link, Redirect, Rewrite, RouteHops, Upstream } from '../../../model/hops.js'
import type { Route } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { keepsPath } from '../../../toolkit/hops/rewrites.js'
import { withoutFinalSlash } from '../../../toolkit/routing/requests.js'
import { NONE } from '../../../util/collections.js'
import { controlsOfRoute } from '../controls.js'
import { upstreamByService } from '../upstream.js'
import { secretOf } from './delegation.js'
import { TLS, type HttpProxy, type Root } from './records.js'
import { upgradesToHttps, type Mount, type Placed } from './tree.js'

function certificate(proxy: HttpProxy, root: Root): Certificate {
  const isBorrowed = root !== proxy
  const [field, whose] = isBorrowed ? ['spec', `its root ${root.key}`] : [TLS, 'the virtualhost']
  const secret = secretOf(root)
  if (secret)
    return {
      type: 'secret',
      ...secret,
      field,
      because: `${whose} names it`,
      isBorrowed,
      otherwise: 'Contour serves nothing on the host',
    }
  return root.spec.virtualHost.tls
    ? { type: 'elsewhere', field, because: `${whose} passes TLS through` }
    : { type: 'none', field, because: `${whose} has no tls` }
}

function redirects(found: Placed): Redirect[] | undefined {
  const { field, actions } = found.route
  if (upgradesToHttps(found))
    return [{ type: 'to-https', field, because: 'the host has tls', howToStop: 'Set permitInsecure on the route' }]
  return actions.includes('requestRedirectPolicy') ? undefined : []
}

function rewrite({ route: { replacements, field }, value }: Placed): Rewrite {
  const used = replacements.find(({ prefix }) => prefix === value) ?? replacements.find(({ prefix }) => !prefix)
  if (!used)
    return keepsPath(
      { field, because: 'no replacePrefix applies' },
      'Add pathRewritePolicy.replacePrefix with the replacement "/"',
    )
  return {
    field: `${field}.pathRewritePolicy`,
    because: 'replacePrefix is set',
    howToKeep: 'Remove the pathRewritePolicy',
    // Contour adds the prefix with and without a final slash, so that none is doubled or lost.
    apply: path => {
      if (value === '/') return used.replacement + path.slice(1)
      const rest = path.slice(withoutFinalSlash(value).length)
      return (withoutFinalSlash(used.replacement) || (rest.startsWith('/') ? '' : '/')) + rest
    },
  }
}

function upstream({ spec }: HttpProxy, link: Link): Upstream | undefined {
  const { field } = link.backend
  const route = spec.routes.find(({ backends }) => backends.some(backend => backend.field === field))
  // What a TCP proxy carries is the client's choice.
  if (!route || route.isTcp) return undefined
  const protocol = route.backends.find(backend => backend.field === field)?.protocol
  const spoken = protocol
    ? {
        tls: protocol !== 'h2c',
        http2: protocol !== 'tls',
        because: `protocol is ${protocol}`,
        field: `${field}.protocol`,
      }
    : upstreamByService(link)
  const howToSpeak: Upstream['howToSpeak'] = ({ tls, http2 }) => {
    if (tls || http2) return `Set protocol: ${http2 ? (tls ? 'h2' : 'h2c') : 'tls'} on the route's service`
    return protocol ? 'Remove protocol' : upstreamByService(link)?.howToSpeak({ tls, http2 })
  }
  return spoken && { ...spoken, howToSpeak }
}

/** Envoy's pods carry the requests, and no object ties them to a Contour. */
export function hopsOfProxy(
  proxy: HttpProxy,
  mounts: readonly Mount[],
  sources: ReadonlyMap<Route, Placed>,
  cluster: ClusterView,
): RouteHops {
  const ofSource =
    <Hop>(read: (found: Placed) => Hop) =>
    (route: Route): Hop | undefined => {
      const found = sources.get(route)
      return found && read(found)
    }
  return {
    proxyTitle: 'Contour',
    installations: NONE,
    entrances: NONE,
    listeners: () => NONE,
    certificate: host => {
      const mount = mounts.find(({ root }) => root.spec.virtualHost.fqdn === host)
      return mount && certificate(proxy, mount.root)
    },
    redirects: ofSource(redirects),
    rewrite: ofSource(rewrite),
    upstream: link => upstream(proxy, link),
    healthCheck: () => undefined,
    controls: (route, arrival) => ofSource(found => controlsOfRoute(found, arrival, cluster))(route),
  }
}
