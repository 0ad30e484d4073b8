import type { BoundIngress } from '../../model/controller.js'
import { CLASS_ANNOTATION, type Ingress } from '../../model/records.js'
import { keyOf, type StringMap } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { hasLabels } from '../../toolkit/neighbours.js'
import { defaultClassOf } from '../../toolkit/routing/classes.js'
import { compareRanks, NONE } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import type { Issuer, Solver, SolverIngress } from './kinds.js'
import { requestsOf, type Request } from './requests.js'

/** How an ACME issuer proves that the cluster holds a name. */

const PUBLIC_AUTHORITY = /(^|\.)(letsencrypt\.org|zerossl\.com|pki\.goog|buypass\.com)$/

/** A private ACME server may take any name, and may sit inside the network. */
export function isPublic({ acme }: Issuer): boolean {
  return PUBLIC_AUTHORITY.test(URL.parse(acme?.server ?? '')?.hostname ?? '')
}

/** Higher is more specific: a listed name, then the longest zone, then the most labels. Undefined: not selected. */
function rankOf(solver: Solver, name: string, labels: StringMap): number[] | undefined {
  const { dnsNames, dnsZones } = solver
  const zones = dnsZones
    .map(zone => zone.toLowerCase().replace(/\.$/, ''))
    .filter(zone => `.${name}`.endsWith(`.${zone}`))
  const isSelected =
    hasLabels(labels, solver.labels) &&
    (dnsNames.length === 0 || dnsNames.includes(name)) &&
    (dnsZones.length === 0 || zones.length > 0)
  return isSelected
    ? [Math.min(1, dnsNames.length), Math.max(0, ...zones.map(zone => zone.split('.').length)), solver.labels.size]
    : undefined
}

/** The first of the most specific. Only DNS-01 proves a wildcard. */
export function solverFor(name: string, solvers: readonly Solver[], labels: StringMap): Solver | undefined {
  let best: { solver: Solver; rank: readonly number[] } | undefined
  for (const solver of solvers) {
    const rank = solver.isDns || (solver.isHttp && !name.startsWith('*.')) ? rankOf(solver, name, labels) : undefined
    if (rank && (!best || compareRanks(rank, best.rank) > 0)) best = { solver, rank }
  }
  return best?.solver
}

/** The Ingress that cert-manager would make, as the API server would store it. */
function solverIngress(
  host: string,
  { namespace, ...site }: Ingress,
  settings: SolverIngress,
  cluster: ClusterView,
): Ingress {
  const name = 'cm-acme-http-solver'
  const annotations = new Map(settings.annotations)
  if (settings.classAnnotation) annotations.set(CLASS_ANNOTATION, settings.classAnnotation)
  const byDefault = annotations.has(CLASS_ANNOTATION) ? undefined : defaultClassOf(cluster.ingressClasses())?.name
  const field = 'spec.rules[0]'
  const backend = { type: 'service', name, port: 8089, field } as const
  const paths = [
    { host, path: '/.well-known/acme-challenge/token', pathType: 'ImplementationSpecific', backend, field },
  ] as const
  const rules = [{ host, hasHttp: true, paths, field }]
  const spec = { className: settings.className ?? byDefault, defaultBackend: undefined, rules, tls: NONE }
  return { ...site, namespace, name, key: keyOf(namespace, name), uid: undefined, annotations, spec, paths }
}

/** An HTTP-01 challenge that has yet to get through, for a host that the Ingress serves. */
export interface Challenge {
  readonly request: Request
  readonly issuer: Issuer
  readonly host: string
  /** The Ingress that answers it: the reviewed one where that is edited in place. */
  readonly solver: BoundIngress
}

/** One for each request and solver: the hosts of one fare alike. */
export const challengesOf = perView((bound: BoundIngress, cluster: ClusterView): readonly Challenge[] => {
  const challenges: Challenge[] = []
  for (const request of requestsOf(bound, cluster)) {
    const { issuer, overrides, labels, names, isIssued } = request
    if (!issuer?.acme || isIssued || overrides.length > 1) continue
    const routed = new Set(bound.ingress.spec.rules.map(({ host }) => host))
    const seen = new Set<SolverIngress>()
    for (const host of names.filter(name => routed.has(name))) {
      const own = solverFor(host, issuer.acme.solvers, labels)?.ingress
      if (!own || seen.has(own)) continue
      seen.add(own)
      const settings = overrides[0] ? { ...overrides[0], annotations: own.annotations } : own
      if (settings.name && settings.name !== bound.ingress.name) continue
      const solver = settings.name ? bound : cluster.bind(solverIngress(host, bound.ingress, settings, cluster))
      challenges.push({ request, issuer, host, solver })
    }
  }
  return challenges
})
