import { auditedObjects } from '../../engine/audit.js'
import { reviewStored } from '../../engine/review-stored.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Finding } from '../../model/finding.js'
import { isIngress, type Ingress } from '../../model/records.js'
import { identityOf } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { isSolver } from '../../toolkit/routing/bound.js'
import { concat, distinct, groupBy } from '../../util/collections.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'
import { annotationReasons } from './annotations.js'
import { behaviourOf, type Behaviour, type Pair } from './behaviour.js'
import { gatewayReasons } from './gateway.js'
import { whileMoved } from './move.js'
import { findingCharges, sharedPathCharges } from './neighbours.js'
import { notesOn } from './notes.js'
import { change, merged, type Reason, type Status } from './reason.js'
import { defaultBackendReasons, exposureReasons, routeReasons } from './routes.js'
import { findTarget, type Target } from './target.js'
import { behaviourToday } from './today.js'

export interface Sorted {
  readonly ingress: Ingress
  /** Its class today. Empty for none. */
  readonly from: string
  readonly status: Status
  /** Lost protection first. */
  readonly reasons: readonly Reason[]
}

export interface Migration {
  readonly target: Target
  readonly sorted: readonly Sorted[]
  /** Those that do not move. */
  readonly left: Readonly<Record<'onTarget' | 'otherClass' | 'solvers', readonly Ingress[]>>
  readonly notes: readonly string[]
  /** `old`: it is there today. Of those that the move brings, a reason has `told` most. */
  standingOf(finding: Finding): 'old' | 'told' | 'untold'
}

export interface MigrationChoice {
  readonly asClass: string
  /** Absent: all. The empty name stands for no class. */
  readonly fromClass?: readonly string[] | undefined
  /** The others move too, so that conflicts with them show. */
  isSelected(ingress: Ingress): boolean
}

/** Their findings say again what the reasons about annotations say. */
const RESTATING_RULES = ['foreign-annotation', 'foreign-protection', 'traefik-nginx-ignored-annotation']

function checkClasses(wanted: readonly string[], all: readonly BoundIngress[]): void {
  const inUse = distinct(all.map(({ className }) => className))
  const stray = wanted.find(name => !inUse.includes(name))
  if (stray === undefined) return
  const meant = nearest(stray, inUse)
  const hint = meant ? `Did you mean ${meant}?` : `They have ${listOf(inUse.map(quote)) || 'none'}.`
  throw new UsageError(`--from-class ${quote(stray)} is the class of no Ingress. ${hint}`)
}

function keyOf({ rule, object, subject, other }: Finding): string {
  return [rule, identityOf(object), subject, other?.key].join('\n')
}

function findingsIn(store: ClusterStore, now: number): Finding[] {
  return concat(auditedObjects(store), object => reviewStored(object, store, now).findings).filter(
    ({ rule, severity }) => severity !== 'info' && !RESTATING_RULES.includes(rule),
  )
}

function* ownReasons({ bound: { ingress, controller } }: Behaviour, store: ClusterStore): Iterable<Reason> {
  if (ingress.owner)
    yield change(
      'owner',
      'An operator writes it, and would undo an edit.',
      [ingress.owner],
      'Make the change in the object that owns it.',
    )
  if (controller === store.catalogue.fallback)
    yield change(
      'old-controller',
      'Its controller today is not known, so what changes cannot be told.',
      [],
      "Compare by hand, or name the controller in the policy's classes.",
    )
}

/** `brought` are its own new findings, and `further` the reasons that they and its neighbours give. */
function sort(
  { before, after }: Pair,
  brought: readonly Finding[],
  further: readonly Reason[],
  target: Target,
  store: ClusterStore,
): Sorted {
  const cluster = new StoreView(store)
  const byAnnotation = [...annotationReasons(before, after, target, cluster)]
  // A rule that faults a path says best what is wrong with it.
  const isFaulted = (field: string): boolean =>
    brought.some(found => !found.other && /^(?:\.path(?:Type)?)?$/.test(found.field.replace(field, '')))
  const next = after?.routes.map(found => (isFaulted(found.route.field) ? { ...found, reach: undefined } : found))
  const byRequest = [
    ...(target.kind === 'GatewayClass' ? gatewayReasons(before, target, cluster) : []),
    ...routeReasons(before, (_, index) => next?.[index], target),
    ...(after ? exposureReasons(before.exposure, after.exposure) : []),
    ...(after && !isFaulted('spec.defaultBackend') ? defaultBackendReasons(before, after) : []),
  ]
  const has = (side: Behaviour | undefined, id: string): boolean =>
    side?.routes.some(({ controls }) => controls?.protections.some(({ type }) => type === id)) ?? false
  const isKept = (id: string): boolean =>
    has(before, id) && has(after, id) && !byRequest.some(reason => reason.id === id)
  const reasons = merged([
    ...byAnnotation.filter(({ id, equivalent }) => !equivalent || !isKept(id)),
    ...byRequest.filter(
      ({ id, problem, protection }) =>
        !protection || !byAnnotation.some(reason => reason.id === id && reason.problem === problem),
    ),
    ...further,
    ...ownReasons(before, store),
  ])
  const status = reasons.some(reason => reason.status === 'blocked') ? 'blocked' : (reasons[0]?.status ?? 'ready')
  return { ingress: before.bound.ingress, from: before.bound.className, status, reasons }
}

/** Sorts the Ingresses. For an Ingress class, `work` runs on the store as it would be after the move. */
export function withMigration<Result>(
  store: ClusterStore,
  choice: MigrationChoice,
  now: number,
  work: (migration: Migration) => Result,
): Result {
  const target = findTarget(choice.asClass, store)
  const all = auditedObjects(store)
    .filter(isIngress)
    .map(ingress => store.bind(ingress))
  checkClasses(choice.fromClass ?? [], all)
  const parts = groupBy(all, ({ ingress, className, via }) => {
    if (isSolver(ingress)) return 'solvers'
    if (target.kind === 'IngressClass' && className === target.name && via !== 'none') return 'onTarget'
    return choice.fromClass?.includes(className) === false ? 'otherClass' : 'moving'
  })
  const selected = (part: keyof Migration['left']): Ingress[] =>
    (parts.get(part) ?? []).map(({ ingress }) => ingress).filter(ingress => choice.isSelected(ingress))
  const { behaviours, guesses } = behaviourToday(parts.get('moving') ?? [], store)

  const finish = (pairs: readonly Pair[], brought: readonly Finding[]): Result => {
    const charged =
      target.kind === 'GatewayClass' ? sharedPathCharges(behaviours) : findingCharges(brought, store.catalogue)
    const charges = groupBy(charged, ({ key }) => key)
    const findings = groupBy(brought, ({ object }) => identityOf(object))
    const shown = pairs.filter(({ before }) => choice.isSelected(before.bound.ingress))
    const told = new Set(shown.map(({ before }) => identityOf(before.bound.ingress)))
    const isNew = new Set(brought.map(keyOf))
    return work({
      target,
      sorted: shown.map(pair => {
        const { ingress } = pair.before.bound
        const further = (charges.get(ingress.key) ?? []).map(({ reason }) => reason)
        return sort(pair, findings.get(identityOf(ingress)) ?? [], further, target, store)
      }),
      left: { onTarget: selected('onTarget'), otherClass: selected('otherClass'), solvers: selected('solvers') },
      notes: [...guesses, ...notesOn(shown, target)],
      standingOf: finding =>
        !isNew.has(keyOf(finding)) ? 'old' : told.has(identityOf(finding.object)) ? 'told' : 'untold',
    })
  }

  if (target.kind === 'GatewayClass')
    return finish(
      behaviours.map(before => ({ before, after: undefined })),
      [],
    )
  const today = new Set(findingsIn(store, now).map(keyOf))
  const moving = behaviours.map(({ bound }) => bound.ingress)
  return whileMoved(moving, target, store, () => {
    const pairs = behaviours.map(before => {
      const moved = store.findBound(before.bound.ingress.key)
      return { before, after: moved && behaviourOf(moved, new StoreView(store)) }
    })
    return finish(
      pairs,
      findingsIn(store, now).filter(finding => !today.has(keyOf(finding))),
    )
  })
}
