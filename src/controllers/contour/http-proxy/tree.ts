import { Index } from '../../../model/indexes.js'
import type { ClusterView } from '../../../model/view.js'
import { distinct, mapDefined } from '../../../util/collections.js'
import { perReview, perView } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { join, matchKey, pathProblem, pathText, type Joined, type Problem } from './conditions.js'
import { storedProxies } from './decode.js'
import { isRoot, type Block, type HttpProxy, type Include, type ProxyRoute, type Root } from './records.js'
import { classOf, servedTogether } from './serving.js'

/** Roots, and the children that they include at any depth. */

export const rootsByHost = new Index<Root>('root HTTPProxies by fqdn', {
  httpProxy: proxy => (isRoot(proxy) && proxy.spec.virtualHost.fqdn ? [[proxy.spec.virtualHost.fqdn, proxy]] : []),
})

/** The includes that Contour passes over, whatever they name. */
export const skippedIncludes = perReview(({ spec }: HttpProxy): ReadonlyMap<Include, Problem> => {
  const [skipped, seen] = [new Map<Include, Problem>(), new Map<string, Include>()]
  for (const include of spec.includes) {
    const odd = include.paths.find(({ type }) => type !== 'prefix')
    const joined = join([include])
    const key = matchKey(joined)
    const earlier = joined.value === '/' && joined.values.length === 0 ? undefined : seen.get(key)
    const problem = odd
      ? {
          field: odd.field,
          text: `An include may not use ${odd.type}`,
          fix: 'Use prefix, and match the rest in the child.',
        }
      : (pathProblem(include) ??
        (earlier && {
          field: include.field,
          text: `The conditions for ${quote(joined.value)} repeat those of ${earlier.field}`,
          fix: 'Give it other conditions, or remove it.',
        }))
    if (problem) skipped.set(include, problem)
    else seen.set(key, include)
  }
  return skipped
})

export function routeProblem(route: ProxyRoute): Problem | undefined {
  const { actions, field } = route
  if (actions.length === 1) return pathProblem(route)
  const text = `A route has ${actions.join(' and ') || 'nothing to do'}`
  return { field, text, fix: 'Give it exactly one of services, requestRedirectPolicy and directResponsePolicy.' }
}

function followedIncludes(proxy: HttpProxy): Include[] {
  const skipped = skippedIncludes(proxy)
  return proxy.spec.includes.filter(include => !skipped.has(include))
}

export const includesByChild = new Index<{ readonly parent: HttpProxy; readonly include: Include }>(
  'HTTPProxies by the child that they include',
  {
    httpProxy: parent => followedIncludes(parent).map(include => [include.key, { parent, include }]),
  },
)

export function parentsOf({ key }: HttpProxy, cluster: ClusterView): HttpProxy[] {
  return distinct(cluster.lookup(includesByChild, key).map(({ parent }) => parent))
}

/** A Contour sees only the children of its own classes and namespaces. */
export function isOutOfSight(child: HttpProxy, from: HttpProxy, cluster: ClusterView): boolean {
  return servedTogether(classOf(from), classOf(child), cluster) === 'never'
}

// Ten layers that each include the next one twice make 1,024 ways, so walks count their steps.
export const MOST_STEPS = 1000
// Each repeats all routes of the child for every rule.
const MOST_MOUNTS = 20

/** One way from a root to a proxy. A root has one, without includes. */
export interface Mount {
  readonly root: Root
  readonly through: readonly Include[]
}

interface Mounts {
  readonly mounts: readonly Mount[]
  /** The keys of the proxies that lead to it. */
  readonly above: ReadonlySet<string>
  readonly isCut: boolean
}

export const mountsOf = perView((proxy: HttpProxy, cluster: ClusterView): Mounts => {
  const [mounts, above]: [Mount[], Set<string>] = [[], new Set()]
  const queue: [HttpProxy, Include[]][] = [[proxy, []]]
  for (const [at, through] of queue) {
    if (isRoot(at)) {
      if (mounts.length === MOST_MOUNTS) return { mounts, above, isCut: true }
      if (!isOutOfSight(proxy, at, cluster)) mounts.push({ root: at, through })
      continue
    }
    for (const { parent, include } of cluster.lookup(includesByChild, at.key)) {
      if (through.some(({ key, isTcp }) => key === parent.key || isTcp !== include.isTcp)) continue
      above.add(parent.key)
      if (queue.length < MOST_STEPS) queue.push([parent, [include, ...through]])
    }
  }
  return { mounts, above, isCut: queue.length === MOST_STEPS }
})

/** A route on its root's host. */
export interface Placed extends Joined {
  readonly mount: Mount
  readonly proxy: HttpProxy
  readonly route: ProxyRoute
}

function continues({ through: [first] }: Mount, { isTcp }: Block): boolean {
  return !first || first.isTcp === isTcp
}

export function placed(proxy: HttpProxy, mount: Mount): Placed[] {
  return mapDefined(proxy.spec.routes, route =>
    continues(mount, route) ? { ...join([...mount.through, route]), mount, proxy, route } : undefined,
  )
}

export interface Tree {
  /** In the order of building, in which a later route replaces an equal one. */
  readonly routes: readonly Placed[]
  /** The includes that name no child that Contour can use. */
  readonly broken: readonly { readonly proxy: HttpProxy; readonly include: Include }[]
  readonly isCut: boolean
}

/** What Contour builds from a root. Given `paths`, includes that lead to none of them are not followed. */
export function treeOf(root: Root, cluster: ClusterView, paths?: readonly string[]): Tree {
  const routes: Placed[] = []
  const broken: Tree['broken'][number][] = []
  let steps = 0
  const visit = (proxy: HttpProxy, mount: Mount): void => {
    if (proxy.spec.routes.some(routeProblem)) return
    for (const include of followedIncludes(proxy)) {
      const through = [...mount.through, include]
      const prefix = pathText(through)
      if (!continues(mount, include) || mount.through.some(({ key }) => key === include.key)) continue
      if (paths?.some(path => path.startsWith(prefix)) === false) continue
      if (++steps > MOST_STEPS) break
      const child = cluster.find(storedProxies, include.namespace, include.name)
      if (!child || isRoot(child) || isOutOfSight(child, root, cluster)) broken.push({ proxy, include })
      else {
        steps += child.spec.routes.length / 10
        visit(child, { root, through })
      }
    }
    routes.push(...placed(proxy, mount))
  }
  visit(root, { root, through: [] })
  return { routes, broken, isCut: steps > MOST_STEPS }
}

/** The routes that the review of a proxy answers for. A root mounts its children, so it does for those that get no review. */
export const answeredFor = perView((proxy: HttpProxy, cluster: ClusterView): readonly Placed[] => {
  const own = mountsOf(proxy, cluster).mounts.flatMap(mount => placed(proxy, mount))
  const below = isRoot(proxy) && !cluster.isAudit ? treeOf(proxy, cluster).routes : []
  return [...own, ...below.filter(found => found.proxy !== proxy && !cluster.appliedTogether(found.proxy))].filter(
    ({ route }) => !route.isTcp,
  )
})

/** Where a proxy writes one of those routes, or includes it. */
export function fieldIn(proxy: HttpProxy, found: Placed): string {
  return ((found.proxy === proxy ? undefined : found.mount.through[0]) ?? found.route).field
}

export function hostOf({ mount }: Pick<Placed, 'mount'>): string {
  return mount.root.spec.virtualHost.fqdn
}

/** With a `tcpproxy`, the HTTPS listener passes connections on, and has no routes. */
export function hasHttpsRoutes({ spec }: Root): boolean {
  return Boolean(spec.virtualHost.tls?.secretName) && ![...spec.routes, ...spec.includes].some(({ isTcp }) => isTcp)
}

export function upgradesToHttps({ mount, route }: Placed): boolean {
  return mount.root.spec.virtualHost.tls !== undefined && !route.permitsInsecure && !route.isTcp
}
