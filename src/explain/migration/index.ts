import { auditedObjects } from '../../engine/audit.js'
import { reviewStored } from '../../engine/review-stored.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Finding } from '../../model/finding.js'
import { isIngress, type Ingress } from '../../model/records.js'
import { identityOf } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { isSolver } from '../../toolkit/routing/bound.js'
import { concat, distinct, groupBy, mapDefined } from '../../util/collections.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'
import { annotationReasons } from './annotations.js'
import { behaviourOf, type Behaviour } from './behaviour.js'
import { gatewayReasons, sharedPathReasons } from './gateway.js'
import { whileMoved } from './move.js'
import { notesOn, type Pair } from './notes.js'
import { change, compareReasons, type Reason, type Status } from './reason.js'
import { defaultBackendReasons, exposureReasons, merged, routeReasons } from './routes.js'
import { findTarget, type Target } from './target.js'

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
}

export interface MigrationChoice {
  readonly asClass: string
  /** Absent: all. The empty name stands for no class. */
  readonly fromClass?: readonly string[] | undefined
  /** The others move too, so that conflicts with them show. */
  isSelected(ingress: Ingress): boolean
}

/** Their findings say again what the reasons about annotations say. */
export const RESTATING_RULES = ['foreign-annotation', 'foreign-protection', 'traefik-nginx-ignored-annotation']

function checkClasses(wanted: readonly string[], all: readonly BoundIngress[]): void {
  const inUse = distinct(all.map(({ className }) => className))
  const stray = wanted.find(name => !inUse.includes(name))
  if (stray === undefined) return
  const meant = nearest(stray, inUse)
  const hint = meant ? `Did you mean ${meant}?` : `They have ${listOf(inUse.map(quote)) || 'none'}.`
  throw new UsageError(`--from-class ${quote(stray)} is the class of no Ingress. ${hint}`)
}

function findingsOf(all: readonly BoundIngress[], store: ClusterStore, now: number): Map<string, Finding> {
  const stored = mapDefined(all, ({ ingress }) => store.findBound(ingress.key)?.ingress)
  return new Map(
    concat(stored, ingress => reviewStored(ingress, store, now).findings)
      .filter(({ rule, severity }) => severity !== 'info' && !RESTATING_RULES.includes(rule))
      .map(found => [[found.rule, found.object.key, found.subject, found.other?.key].join('\n'), found]),
  )
}

/** By identity. A conflict counts against both parties, since the one that moves may be the one that wins. */
function findingReasons(findings: readonly Finding[], { catalogue }: ClusterStore): Map<string, Reason[]> {
  const charges = concat(findings, ({ rule, object, other, message, fix }) => {
    const { summary = rule, impact } = catalogue.ruleById.get(rule) ?? {}
    const reason = {
      ...change(rule, summary, [`${object.key}: ${message}`], fix),
      protection: impact === 'unprotected',
      rule,
    }
    return (isIngress(other) ? [object, other] : [object]).map(party => ({ party: identityOf(party), reason }))
  })
  return new Map(
    [...groupBy(charges, ({ party }) => party)].map(([party, own]) => [party, own.map(({ reason }) => reason)]),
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

function sort({ before, after }: Pair, further: readonly Reason[], target: Target, store: ClusterStore): Sorted {
  const cluster = new StoreView(store)
  const byAnnotation = [...annotationReasons(before, after, target, cluster)]
  const byRequest = [
    ...(target.kind === 'GatewayClass' ? gatewayReasons(before, target, cluster) : []),
    ...(after ? routeReasons(before, (_, index) => after.routes[index], target) : []),
    ...(after ? [...exposureReasons(before.exposure, after.exposure), ...defaultBackendReasons(before, after)] : []),
  ]
  const isKept = after?.routes.every(({ redirectsToHttps }) => redirectsToHttps)
  const reasons = merged([
    ...byAnnotation.filter(({ id }) => id !== 'https-redirect' || !isKept),
    ...byRequest.filter(({ id, protection }) => !protection || !byAnnotation.some(reason => reason.id === id)),
    ...further,
    ...ownReasons(before, store),
  ]).sort(compareReasons)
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
  const moving = (parts.get('moving') ?? []).map(bound => behaviourOf(bound, new StoreView(store)))
  const shown = moving.filter(({ bound }) => choice.isSelected(bound.ingress))
  const finish = (pairs: readonly Pair[], further: (ingress: Ingress) => readonly Reason[] | undefined): Result =>
    work({
      target,
      sorted: pairs.map(pair => sort(pair, further(pair.before.bound.ingress) ?? [], target, store)),
      left: { onTarget: selected('onTarget'), otherClass: selected('otherClass'), solvers: selected('solvers') },
      notes: notesOn(pairs, target),
    })

  if (target.kind === 'GatewayClass') {
    const shared = sharedPathReasons(moving)
    return finish(
      shown.map(before => ({ before, after: undefined })),
      ingress => shared.get(ingress),
    )
  }
  const today = findingsOf(all, store, now)
  return whileMoved(
    moving.map(({ bound }) => bound.ingress),
    target,
    store,
    () => {
      const brought = mapDefined(findingsOf(all, store, now), ([key, finding]) =>
        today.has(key) ? undefined : finding,
      )
      const reasons = findingReasons(brought, store)
      const pairs = shown.map(before => {
        const moved = store.findBound(before.bound.ingress.key)
        return { before, after: moved && behaviourOf(moved, new StoreView(store)) }
      })
      return finish(pairs, ingress => reasons.get(identityOf(ingress)))
    },
  )
}
