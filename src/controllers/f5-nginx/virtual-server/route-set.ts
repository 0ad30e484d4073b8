import type { Certificate, Rewrite, RouteHops, Upstream } from '../../../model/hops.js'
import type { Exposed, Need, PathMatcher, Route, RouteSet } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { entrancesOf } from '../../../toolkit/hops/entrances.js'
import { keepsPath, replaceWhole } from '../../../toolkit/hops/rewrites.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { hostPattern } from '../../../toolkit/routing/host-patterns.js'
import { concat, distinct, mapDefined, NONE } from '../../../util/collections.js'
import { CLASS_FIELD } from '../../../util/field.js'
import { perReview, perView } from '../../../util/memo.js'
import { listOf, quote } from '../../../util/text.js'
import { f5Nginx } from '../index.js'
import { listeners } from '../installation/listeners.js'
import { serverControls } from './controls.js'
import { delegatorOf } from './delegation.js'
import {
  branchesOf,
  isPattern,
  isServer,
  type Branch,
  type Condition,
  type Entry,
  type Server,
  type ServerUpstream,
} from './records.js'
import { classesOf, installationsTaking } from './scope.js'

const HOW_TO_STRIP = 'End the path with a slash, and use action.proxy with rewritePath: /'

function describeCondition({ on, name, value }: Condition): string {
  return `the ${on} ${name} is ${value.startsWith('!') ? `not ${quote(value.slice(1))}` : quote(value)}`
}

function needOf({ on, name, value: written }: Condition): Need | undefined {
  const [value, isRegex] = [written.replace(/^!?(?:~\*?)?/, ''), /^!?~/.test(written)]
  if (on === 'variable') return name === '$request_method' ? { part: 'method', name: '', value, isRegex } : undefined
  if (on === 'cookie') return { part: 'header', name: 'cookie', value: `${name}=${value}`, isRegex }
  return { part: on === 'header' ? on : 'query', name, value, isRegex }
}

function pathType(entry: Entry): 'regex' | 'exact' | 'characters' {
  return isPattern(entry) ? 'regex' : entry.modifier === '=' ? 'exact' : 'characters'
}

function matcherOf(host: string, entry: Entry, { field }: Branch): PathMatcher {
  const type = pathType(entry)
  return {
    field,
    host,
    text: entry.path,
    type: type === 'regex' ? 'regex-search' : type,
    value: entry.text,
    ignoresCase: entry.modifier === '~*',
  }
}

function certificateOf({ kind, namespace, spec: { tls } }: Server): Certificate | undefined {
  const field = 'spec.tls.secret'
  if (kind !== 'VirtualServer')
    return { type: 'elsewhere', because: 'its VirtualServer has the certificate', field: 'spec' }
  if (!tls) return { type: 'none', because: 'it has no spec.tls', field: 'spec' }
  // Without a Secret it gets that of -wildcard-tls-secret, if there is one.
  if (!tls.secret) return undefined
  const otherwise = 'nginx refuses the TLS handshake'
  return {
    type: 'secret',
    namespace,
    name: tls.secret,
    needsTlsType: true,
    otherwise,
    because: `${field} names it`,
    field,
  }
}

function rewriteOf(entry: Entry, { actions, field }: Branch): Rewrite | undefined {
  const [target, ...others] = distinct(actions.map(({ rewritePath }) => rewritePath))
  if (others.length > 0) return undefined
  if (!target) return keepsPath({ because: 'it has no rewritePath', field }, HOW_TO_STRIP)
  const { text } = entry
  return {
    because: `rewritePath is ${quote(target)}`,
    field,
    apply: path =>
      isPattern(entry)
        ? replaceWhole(path, `^${text}`, target)
        : path.startsWith(text)
          ? target + path.slice(text.length)
          : undefined,
    howToStrip: HOW_TO_STRIP,
    howToKeep: 'Remove rewritePath',
  }
}

function spokenTo({ name, field, tls, isGrpc }: ServerUpstream): Upstream {
  return {
    tls,
    http2: isGrpc,
    isGrpc,
    because: `upstream ${quote(name)} has ${tls ? '' : 'no '}tls.enable and the type ${isGrpc ? 'grpc' : 'http'}`,
    field,
    howToSpeak: wanted =>
      `Set ${wanted.tls === tls ? `type: ${wanted.http2 ? 'grpc' : 'http'}` : `tls.enable: ${wanted.tls}`} on upstream ${quote(name)}`,
  }
}

function hopsOf(server: Server, cluster: ClusterView): RouteHops {
  const { tls, upstreams, hasOwnListeners, hasSnippets } = server.spec
  const installations = installationsTaking(server, cluster)
  // The ports of other listeners are in a GlobalConfiguration, which is not read.
  const onStockPorts = hasOwnListeners ? NONE : installations
  const branches = new Map(branchesOf(server).map(found => [found.branch.field, found]))
  const byField = new Map(upstreams.map(upstream => [upstream.field, upstream]))
  return {
    proxyTitle: f5Nginx.title,
    installations,
    entrances: concat(onStockPorts, found => entrancesOf(f5Nginx, found, cluster)),
    listeners: () => concat(onStockPorts, found => listeners(found, cluster) ?? NONE),
    certificate: () => certificateOf(server),
    redirects() {
      if (server.kind !== 'VirtualServer' || hasSnippets) return undefined
      const howToStop = 'Set tls.redirect.basedOn: x-forwarded-proto'
      return tls?.redirect?.byScheme
        ? [{ type: 'to-https', because: 'tls.redirect is on', field: 'spec.tls.redirect', howToStop }]
        : NONE
    },
    rewrite({ field }) {
      const found = hasSnippets ? undefined : branches.get(field)
      return found && rewriteOf(found.entry, found.branch)
    },
    upstream({ backend }) {
      const found = byField.get(backend.field)
      return found && spokenTo(found)
    },
    healthCheck: () => undefined,
    controls({ field }) {
      const found = branches.get(field)
      return found && serverControls(server, found.entry, found.branch, cluster)
    },
  }
}

function exposureOf(server: Server, cluster: ClusterView): Exposed | undefined {
  const name = classesOf(server, cluster).find(className => cluster.policy.classes.get(className)?.internetFacing)
  const taken = server.spec.className ? '' : ' It also takes objects that name no class.'
  return name
    ? {
        field: CLASS_FIELD,
        because: `Class ${quote(name)} is internet-facing.${taken}`,
        instead: 'Use an internal class',
      }
    : undefined
}

const asDelegated = perView((set: RouteSet, cluster: ClusterView): RouteSet => {
  const delegatedBy = isServer(set.object) && delegatorOf(set.object, cluster)?.namespace
  return delegatedBy ? { ...set, routes: set.routes.map(route => ({ ...route, delegatedBy })) } : set
})

/** A delegated path is a route of the VirtualServerRoute, not of the VirtualServer. */
export const routesOf = perReview((server: Server): RouteSet => {
  const { className, host, tls, upstreams, entries } = server.spec
  const backends = new Map(upstreams.map(({ name, backend }) => [name, backend]))
  const branches = branchesOf(server)
  const routes = branches.map(({ entry, branch: { field, actions, conditions } }): Route => ({
    field,
    host,
    hostField: 'spec.host',
    path: { type: pathType(entry), value: entry.text },
    fallback: undefined,
    backends: distinct(mapDefined(actions, ({ upstream }) => (upstream ? backends.get(upstream) : undefined))),
    condition: listOf(conditions.map(describeCondition)) || undefined,
    needs: conditions.length > 0 ? mapDefined(conditions, needOf) : undefined,
  }))
  const isRoot = server.kind === 'VirtualServer'
  if (isRoot && routes.length === 0)
    routes.push({
      field: 'spec.host',
      host,
      hostField: 'spec.host',
      path: undefined,
      fallback: undefined,
      backends: NONE,
    })
  const set: RouteSet = {
    object: server,
    attachedTo: className,
    ingressClass: isRoot ? { name: className, field: CLASS_FIELD } : undefined,
    routes,
    // A VirtualServer takes its whole host, whatever its paths.
    isSolver: !isRoot && entries.length > 0 && entries.every(entry => !isPattern(entry) && isChallengePath(entry.text)),
    matchers: () => branches.map(({ entry, branch }) => matcherOf(host, entry, branch)),
    certificateHosts: () => (tls ? [hostPattern(host, 'spec.host')] : []),
    tlsGap: () => (isRoot && !tls ? { field: 'spec.host', instead: 'Set spec.tls.secret' } : undefined),
    exposed: cluster => exposureOf(server, cluster),
    hops: cluster => hopsOf(server, cluster),
    missingPortEffect: () => 'nginx answers 502',
    inCluster: cluster => (isRoot ? set : asDelegated(set, cluster)),
  }
  return set
})
