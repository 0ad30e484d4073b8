import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import { Index, type IndexRow } from '../../../model/indexes.js'
import type { Manifest } from '../../../model/manifest.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { servedApart } from '../../../toolkit/installation/installations.js'
import { withoutFinalSlash } from '../../../toolkit/routing/requests.js'
import { concat } from '../../../util/collections.js'
import { perReview } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { PROVIDER_SOURCE, traefikIngress } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { CONTROLLER_ID } from '../names.js'
import { meet } from '../routing/meeting.js'
import { priorityOf, takesPath, type Dialect } from '../routing/rank.js'
import { destinationOf, routersOf, type Placed, type Router } from '../routing/routers.js'

const LONGEST_PATH = 256
const DIALECTS: readonly Dialect[] = [{}, { strictPrefixes: true }]

function covers(prefix: Router, exact: Router, dialect: Dialect): boolean {
  return takesPath(prefix, exact.path, dialect) === true && priorityOf(prefix, dialect) >= priorityOf(exact, dialect)
}

/** For an exact path, the few prefixes that could outrank it. For a prefix, itself. */
function prefixesOf(router: Router): string[] {
  const { path, matcher, config, isDefault } = router
  if (isDefault || config.priority !== undefined || !path || path.length > LONGEST_PATH) return []
  if (matcher !== 'Path') return matcher === 'PathPrefix' ? [withoutFinalSlash(path)] : []
  const starts = Array.from({ length: path.length }, (_, index) => path.slice(0, index + 1))
  const able = starts.filter(start =>
    DIALECTS.some(dialect => covers({ ...router, matcher: 'PathPrefix', path: start }, router, dialect)),
  )
  return [...new Set(able.map(withoutFinalSlash))]
}

/** Each router under its own key, with the key of those that it may hide or be hidden by. */
const placesOf = perReview((bound: BoundIngress) =>
  concat(routersOf(bound.ingress), router =>
    prefixesOf(router).map(prefix => {
      const place = `${bound.className} ${router.host} ${prefix}`
      const opposite = router.matcher === 'Path' ? 'PathPrefix' : 'Path'
      return { key: `${router.matcher} ${place}`, rivals: `${opposite} ${place}`, placed: { bound, router } }
    }),
  ),
)

const rankedByLength = new Index<Placed>('Traefik exact paths and the prefixes above them', {
  ingress: bound =>
    bound.controller.id === CONTROLLER_ID
      ? placesOf(bound).map(({ key, placed }): IndexRow<Placed> => [key, placed])
      : [],
})

function faultOf(mine: Placed, theirs: Placed, cluster: ClusterView): Fault | undefined {
  const [exact, prefix] = mine.router.matcher === 'Path' ? [mine, theirs] : [theirs, mine]
  const isOwn = mine.bound === theirs.bound
  if (destinationOf(exact) === destinationOf(prefix)) return undefined
  if (isOwn ? mine !== exact : servedApart(mine.bound, theirs.bound, cluster)) return undefined
  const setup = setupsServing([mine.bound, theirs.bound], cluster).find(
    found =>
      meet(exact.router.config, prefix.router.config, found) !== 'never' && covers(prefix.router, exact.router, found),
  )
  if (!setup) return undefined
  const name = (side: Placed): string =>
    quote(side.router.host + side.router.path) +
    (side.bound === mine.bound ? '' : ` of Ingress ${side.bound.ingress.key}`)
  const tied = priorityOf(exact.router, setup) === priorityOf(prefix.router, setup)
  return {
    subject: `${exact.router.host} ${exact.router.path}`,
    field: mine.router.field,
    other: isOwn ? undefined : theirs.bound.ingress,
    otherField: isOwn ? undefined : theirs.router.field,
    message:
      `Exact path ${name(exact)} ${tied ? 'ties with' : 'loses to'} Prefix ${name(prefix)}. Traefik ranks by the length of its rule text, ` +
      `so ${tied ? 'each reload picks one at random' : 'the exact path gets no request'}.`,
    fix: 'Make the exact path a Prefix path, or put it in an Ingress of its own with a high router.priority, such as 1000.',
  }
}

const loginAs = (pathType: 'Exact' | 'Prefix'): Manifest =>
  traefikIngress('shop/site', {}, { paths: [{ path: '/login', pathType, service: 'login' }, { path: '/' }] })

export const hiddenExactPath = defineRule({
  id: 'traefik-hidden-exact-path',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'An Exact path is outranked by a Prefix path above it.',
  why: 'Traefik ranks routers by the length of their rule, and "PathPrefix" is six characters longer than "Path".',
  source: `${PROVIDER_SOURCE}, pkg/muxer/http/mux.go`,
  examples: () => ({ bad: [loginAs('Exact')], good: [loginAs('Prefix')] }),
  indexes: [rankedByLength],
  *ingress(bound, cluster) {
    const own = new Map<string, Placed>(placesOf(bound).map(({ key, placed }) => [key, placed]))
    for (const { rivals, placed } of placesOf(bound)) {
      for (const theirs of [own.get(rivals), ...cluster.lookup(rankedByLength, rivals)]) {
        const fault = theirs && faultOf(placed, theirs, cluster)
        if (fault) yield fault
      }
    }
  },
})
