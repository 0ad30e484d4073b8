import type { Controls, Unmodelled } from '../../model/controls.js'
import type { HttpRequest } from '../../model/request.js'
import { concat, distinct, distinctBy, groupBy, mapDefined, NONE } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { compareHops, EXPOSURE_UNSEEN } from './compare-hops.js'
import type { Difference } from './difference.js'
import { isUnserved, reachesBackend, type Contender, type Handling } from './handling.js'
import { both, type Pair, type Side } from './side.js'

/** Weighs the differences of a request against what is in doubt or not modelled. */

/** Something that is not worked out, so that the two sides cannot be called equal. */
export interface Gap {
  /** A sentence. */
  readonly reason: string
  /** False where both sides have it, word for word. */
  readonly differs: boolean
}

export interface Comparison {
  readonly differences: readonly Difference[]
  readonly gaps: readonly Gap[]
}

/** How the load balancers of the two sides relate. */
export interface Move {
  readonly isOtherBalancer: boolean
  readonly isOtherProduct: boolean
  /** They have other titles, and are taken to be one proxy all the same. */
  readonly isOneProxy?: boolean
}

const NO_CONTROLS: Controls = { protections: NONE, limits: {}, unmodelled: NONE }

/** Without the names of objects, as a rename is no change. */
function essenceOf({ what, content }: Unmodelled): string {
  return `${what.replace(/(?<=\b[A-Z]\w+ )[\w.-]+\/[\w.-]+/g, '')}\n${content}`
}

/** Another product may make something else of the same setting. */
function onlyIn(own: Controls, other: Controls, { isOtherProduct }: Move): readonly Unmodelled[] {
  const shared = new Set(isOtherProduct ? NONE : other.unmodelled.map(essenceOf))
  return own.unmodelled.filter(found => !shared.has(essenceOf(found)))
}

/** What may decide a request is named singly, so that it is one group over all routes. The rest is one list. */
function gapsIn(controls: Pair<Controls>, lone: Pair<readonly Unmodelled[]>): Gap[] {
  const names = both(lone, list => list.map(({ what }) => what))
  const fateOf = ({ what }: Unmodelled): string =>
    !names.after.includes(what) ? 'Gone' : names.before.includes(what) ? 'Changed' : 'New'
  const all = distinctBy([...lone.before, ...lone.after], ({ what }) => what)
  const batches = groupBy(all, found => (found.mayDecide ? found : fateOf(found)))
  const kept = controls.after.unmodelled.filter(found => found.mayDecide && !lone.after.includes(found))
  return [
    ...mapDefined(batches.values(), batch => {
      const whats = batch.map(found => found.what).sort(compareText)
      const what = listOf(whats, 'and', Infinity).replace(/(?<=, | and )the annotation /g, '')
      return batch[0] && { reason: `${fateOf(batch[0])}, and not modelled: ${what}.`, differs: true }
    }),
    ...kept.map(unchangedGap),
  ]
}

export function unchangedGap({ what }: Unmodelled): Gap {
  return { reason: `On both sides, and not modelled: ${what}.`, differs: false }
}

function exposureGaps({ before, after }: Pair<Handling>, move: Move): Gap[] {
  const isUnseen =
    move.isOtherBalancer &&
    !move.isOneProxy &&
    !before.exposure &&
    !after.exposure &&
    reachesBackend(before) &&
    reachesBackend(after)
  return isUnseen ? [{ reason: EXPOSURE_UNSEEN, differs: true }] : []
}

/** Without its objects, fields and values, which a rename or a new order can change. */
function kindOf(doubt: string): string {
  return doubt.replace(/"(?:[^"\\]|\\.)*"|(?:\b[A-Z]\w+ )?[\w.-]+\/[\w.-]+|\bspec\.\S+/g, '')
}

/** Whether both sides have the same kinds of doubt, and each route that may win has its equal on the other side. */
function haveSameDoubts(handlings: Pair<Handling>, isSame: (pair: Pair<Contender>) => boolean): boolean {
  const kinds = both(handlings, ({ doubts }) => doubts.map(kindOf).join())
  const { before: old, after: left } = both(handlings, ({ contenders }) => [...(contenders ?? NONE)])
  if (kinds.before !== kinds.after || old.length !== left.length) return false
  return old.every(before => {
    const at = left.findIndex(after => before.claim === after.claim && isSame({ before, after }))
    return at >= 0 && left.splice(at, 1).length > 0
  })
}

export function compare(handlings: Pair<Handling>, request: HttpRequest, sides: Pair<Side>, move: Move): Comparison {
  const { before, after } = handlings
  const controls = both(handlings, handling => handling.controls ?? NO_CONTROLS)
  const lone = {
    before: onlyIn(controls.before, controls.after, move),
    after: onlyIn(controls.after, controls.before, move),
  }
  const clauses = both(handlings, ({ condition }) => condition?.clause)
  const isOnOneCondition = clauses.before === clauses.after
  const doubts = both(handlings, ({ doubts, condition }) => [
    ...doubts,
    ...(condition && !isOnOneCondition ? [`A route takes it only if ${condition.clause}.`] : NONE),
  ])
  const allDoubts = distinct([...doubts.before, ...doubts.after])
  const areDoubtsAlike =
    isOnOneCondition &&
    haveSameDoubts(handlings, pair => {
      const { differences, gaps } = compare(pair, request, sides, move)
      return differences.length === 0 && !gaps.some(({ differs }) => differs)
    })
  // Only in a tie does it say nothing which route is shown as the winner.
  if (areDoubtsAlike && before.isTied && after.isTied && after.contenders)
    return {
      differences: NONE,
      gaps: [
        ...gapsIn(controls, { before: NONE, after: NONE }),
        ...[...(after.assumptions ?? NONE), ...allDoubts].map(reason => ({ reason, differs: false })),
      ],
    }

  const isAnyDeciding = [...lone.before, ...lone.after].some(({ mayDecide }) => mayDecide)
  const doubtOf = ({ aspect, doubt, silentSide }: Difference): string | undefined => {
    // What sees a whole host may answer before any redirect does.
    const hostWide = aspect === 'redirect' ? [...lone.before, ...lone.after].filter(found => found.isHostWide) : NONE
    const deciding = mapDefined(silentSide ? lone[silentSide] : hostWide, ({ mayDecide, what }) =>
      mayDecide ? what : undefined,
    )
    if (deciding.length > 0) return `What is not modelled may make up for it: ${distinct(deciding).join('; ')}.`
    const isSure = (handling: Handling): boolean =>
      !handling.condition && (handling.isBackendSure ?? handling.doubts.length === 0)
    const isPrescribed = aspect === 'backend' || (aspect === 'tls' && !move.isOtherProduct)
    return doubt ?? (isPrescribed && isSure(before) && isSure(after) ? undefined : allDoubts[0])
  }
  const onCondition = (found: Difference): Difference =>
    isOnOneCondition && clauses.after ? { ...found, after: `${found.after}, if ${clauses.after}` } : found
  const differences = compareHops(handlings, controls, request, sides)
    // A snippet is listed anyway, and hides the path in any case.
    .filter(({ aspect, doubt }) => !(aspect === 'path' && doubt && isAnyDeciding))
    .map(found => onCondition({ ...found, doubt: doubtOf(found) }))

  // What comes and goes with a whole route says nothing more than that.
  const isRouteOnBoth = !isUnserved(before) && !isUnserved(after)
  const gaps = [
    ...(isRouteOnBoth || (isUnserved(before) && isUnserved(after)) ? gapsIn(controls, lone) : NONE),
    ...exposureGaps(handlings, move),
    ...(after.assumptions ?? NONE).map(reason => ({ reason, differs: !before.assumptions?.includes(reason) })),
    ...(differences.length > 0 ? NONE : allDoubts.map(reason => ({ reason, differs: !areDoubtsAlike }))),
  ]
  const rest = both(handlings, handling => handling.condition?.otherwise ?? handling)
  const others =
    (before.condition ?? after.condition) && isOnOneCondition ? [compare(rest, request, sides, move)] : NONE
  return {
    differences: [...differences, ...concat(others, other => other.differences)],
    gaps: [...gaps, ...concat(others, other => other.gaps)],
  }
}
