import type { BoundIngress } from '../../../model/controller.js'
import type { Fault, Severity } from '../../../model/finding.js'
import { DistinctIndex, type DistinctRow } from '../../../model/indexes.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { mayBeServedApart, servedApart } from '../../../toolkit/installation/installations.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { mapDefined } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { barredReferences } from '../annotations/cross-provider.js'
import { PROVIDER_SOURCE, traefikIngress } from '../examples.js'
import { mayBeSelectedApart } from '../installation/scope.js'
import { setupsServing } from '../installation/setup.js'
import { CONTROLLER_ID } from '../names.js'
import { destinationOf, routersOf, serviceNameOf, type Placed } from '../routing/routers.js'

/** Traefik's name for each backend, with the Service and port behind it. */
function rowsOf(bound: BoundIngress): DistinctRow<Placed>[] {
  if (bound.controller.id !== CONTROLLER_ID) return []
  const placed = mapDefined(routersOf(bound.ingress), router => (router.isDefault ? undefined : { bound, router }))
  const distinct = new Map(placed.map(entry => [destinationOf(entry), entry]))
  return [...distinct].map(([destination, entry]) => [serviceNameOf(entry), destination, entry])
}

const backendNames = new DistinctIndex<Placed>('Traefik backend names', { ingress: rowsOf })

/** Nothing, where no installation loads both. */
function severityOf(mine: BoundIngress, theirs: BoundIngress, cluster: ClusterView): Severity | undefined {
  if (mine !== theirs && servedApart(mine, theirs, cluster)) return undefined
  const setups = setupsServing([mine, theirs], cluster).filter(setup =>
    [mine, theirs].every(({ ingress }) => barredReferences(ingress, setup).length === 0),
  )
  if (setups.length === 0) return undefined
  if (mine.className !== theirs.className) return setups.some(({ entryPoints }) => entryPoints) ? 'warn' : undefined
  return theirs.certain && !isSolver(mine.ingress) && !isSolver(theirs.ingress) ? 'deny' : 'warn'
}

function collision(mine: Placed, theirs: Placed, severity: Severity, cluster: ClusterView): Fault {
  const mayBeApart = [mayBeServedApart, mayBeSelectedApart].some(test => test(mine.bound, theirs.bound, cluster))
  const other = theirs.bound === mine.bound ? undefined : theirs.bound.ingress
  return {
    subject: serviceNameOf(mine),
    field: mine.router.backend.field,
    severity: mayBeApart ? 'warn' : severity,
    other,
    otherField: other && theirs.router.backend.field,
    message:
      `Backend ${destinationOf(mine)} and ${destinationOf(theirs)}${other ? ` of Ingress ${other.key}` : ''} are both ` +
      `${quote(serviceNameOf(mine))} to Traefik. One Service gets the requests of both, and a reload can change which.` +
      (mayBeApart ? ' That holds only if one installation serves both, which cannot be seen.' : ''),
    fix: 'Use a Service with another name, or refer to the port the other way: by name instead of number, or the reverse.',
  }
}

export const backendNameCollision = defineRule({
  id: 'traefik-backend-name-collision',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  summary: 'Two different backends spell the same namespace-service-port.',
  why: 'Traefik keeps one backend under that name, so requests for one Service go to the other, even across namespaces.',
  source: PROVIDER_SOURCE,
  examples: () => ({
    given: [traefikIngress('shop-eu/site', {}, { host: 'eu.example.com', service: 'web' })],
    bad: [traefikIngress('shop/site', {}, { service: 'eu-web' })],
    good: [traefikIngress('shop/site', {}, { service: 'web-eu' })],
  }),
  indexes: [backendNames],
  *ingress(bound, cluster) {
    const own = new Map<string, Placed>()
    for (const [name, destination, mine] of rowsOf(bound)) {
      const others = cluster.distinct(backendNames, name).filter(({ variant }) => variant !== destination)
      for (const theirs of [own.get(name), ...others.flatMap(variant => variant.all())]) {
        const severity = theirs && severityOf(bound, theirs.bound, cluster)
        if (severity) yield collision(mine, theirs, severity, cluster)
      }
      own.set(name, mine)
    }
  },
})
