import type { FrozenBalancer } from '../../engine/frozen-balancers.js'
import type { Impact, Weighed } from '../../engine/impact.js'
import { identityOf, type Resource, type Reviewed } from '../../model/resource.js'
import { concat, distinct, groupBy, mapDefined, NONE } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { NO_BALANCER } from './balancers.js'
import { marksOf } from './marks.js'
import { REACHES, type MapFinding, type MapObject, type MapRoute, type MapStep, type MapTarget } from './model.js'
import type { MapBalancer, RouteMap } from './model.js'
import { idOf, Pool } from './pool.js'
import type { Row } from './row.js'
import { allRows } from './rows.js'
import { conditionToShow, wordsToShow } from './withheld.js'

/** What `audit` found for the objects that are shown. */
export interface Audit {
  readonly reviewed: readonly { readonly object: Reviewed }[]
  readonly findings: readonly Weighed[]
  readonly frozen: readonly FrozenBalancer[]
}

const BREAKING: readonly Impact[] = ['frozen', 'no-traffic', 'unprotected', 'broken']

/** Named hosts, then wildcards, then the rest. */
function hostOrder({ host }: Row): string {
  return `${host ? Number(host.startsWith('*')) : host === '' ? 2 : 3}${host ?? ''}`
}

function inDrawingOrder(a: Row, b: Row): number {
  return (
    compareText(hostOrder(a), hostOrder(b)) ||
    compareText(a.label, b.label) ||
    a.object.createdAt - b.object.createdAt ||
    compareText(identityOf(a.object), identityOf(b.object))
  )
}

/** The rows of each load balancer. Proxies come before single Services, and of each the most public first. */
function byBalancer(rows: readonly Row[]): Row[][] {
  const groups = [...groupBy(rows, ({ balancer }) => `${balancer.name}\n${balancer.controller}`)]
  const ranked = groups.map(([key, own]) => {
    const widest = own.reduce<number>((least, { reach }) => Math.min(least, REACHES.indexOf(reach)), REACHES.length)
    const kind = own[0]?.balancer === NO_BALANCER ? 2 : Number(own.every(({ takes }) => takes !== 'requests'))
    return { order: `${kind}${widest}${key}`, own: own.sort(inDrawingOrder) }
  })
  return ranked.sort((a, b) => compareText(a.order, b.order)).map(({ own }) => own)
}

/** `impactTags` has the words for each impact. */
export function routeMapOf(
  snapshot: ClusterSnapshot,
  { reviewed, findings, frozen }: Audit,
  impactTags: (impact: Impact) => string,
): RouteMap {
  const shown = new Set(reviewed.map(({ object }) => object))
  const groups = byBalancer(allRows(snapshot, object => shown.has(object)))
  const marks = marksOf(findings, groups.flat())

  const [objects, targets, steps] = [new Pool<MapObject>(), new Pool<MapTarget>(), new Pool<MapStep>()]
  const objectAt = ({ kind, namespace, name }: Resource): number => objects.add({ kind, namespace, name })
  const each = concat(findings.entries(), ([at, shown]) => (shown.standsFor ?? [shown]).map(own => ({ at, own })))
  const byObject = groupBy(each, ({ own }) => own.object)
  const unserved = new Set(mapDefined(each, ({ own }) => (snapshot.rule(own)?.leavesUnserved ? own.object : undefined)))
  const frozenOf = new Map(concat(frozen, found => found.members.map(member => [member, found] as const)))

  const toBalancer = (rows: readonly Row[]): MapBalancer => {
    const { name, controller, facts, parts } = rows[0]?.balancer ?? NO_BALANCER
    const [stuck] = mapDefined(rows, ({ object }) => frozenOf.get(object))
    const own = concat(parts, part => byObject.get(part) ?? NONE).map(({ at }) => at)
    const frozen = stuck && (stuck.certain ? 'surely' : 'probably')
    return { name, controller, facts, frozen, findings: distinct(own).sort((a, b) => a - b) }
  }

  const toRoute = (row: Row, balancer: number): MapRoute => {
    const { hostField, ...plain } = row
    return {
      ...plain,
      id: idOf(
        row.balancer.name,
        identityOf(row.object),
        row.field,
        hostField,
        row.host,
        row.label,
        conditionToShow(row.condition),
      ),
      balancer,
      object: objectAt(row.object),
      condition: conditionToShow(row.condition),
      reach: unserved.has(row.object) ? 'unserved' : row.reach,
      targets: row.targets.map(({ target: { service, port, targetPort, externalName, workloads, problem } }) =>
        targets.add({ service, port, isReached: targetPort !== undefined, externalName, workloads, problem }),
      ),
      steps: distinct(row.steps.map(step => steps.add(step))),
      marks: marks.get(row) ?? NONE,
    }
  }

  const toFinding = (finding: Weighed): MapFinding => {
    const { rule, severity, impact, object, other, field, winner } = finding
    return {
      // Not of the subject, which may hold a value that is withheld.
      id: idOf(rule, identityOf(object), field, other && identityOf(other), wordsToShow(finding).message),
      rule,
      severity,
      impact: impactTags(impact),
      breaks: BREAKING.includes(impact),
      isConflict:
        impact === 'contested' || (other !== undefined && (snapshot.rule(finding)?.isConflict ?? winner !== undefined)),
      object: objectAt(object),
      other: other && objectAt(other),
      field,
      ...wordsToShow(finding),
    }
  }

  return {
    balancers: groups.map(toBalancer),
    routes: concat(groups.entries(), ([balancer, rows]) => rows.map(row => toRoute(row, balancer))),
    findings: findings.map(toFinding),
    objects: objects.values,
    targets: targets.values,
    steps: steps.values,
  }
}
