import type { Controls, Unmodelled } from '../../model/controls.js'
import type { Certificate } from '../../model/hops.js'
import type { HttpRequest } from '../../model/request.js'
import { keyOf } from '../../model/resource.js'
import { concat, distinct, distinctBy, groupBy, mapDefined, NONE } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { labelOf } from '../deletion/probe.js'
import type { Exposure } from '../exposure.js'
import { compareAnswers } from './compare-answers.js'
import { compareAccess, compareLimits } from './compare-controls.js'
import type { Difference } from './difference.js'
import { isUnserved, reachesBackend, type Handling } from './handling.js'
import { both, type Pair, type Side } from './side.js'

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

const EXPOSURE_UNSEEN =
  "Whether a load balancer is public cannot be seen. Say it with internetFacing, in the policy's classes or gatewayClasses."
const NO_CONTROLS: Controls = { protections: NONE, limits: {}, unmodelled: NONE }

function comparePaths(handlings: Pair<Handling>, request: HttpRequest): Difference[] {
  const { before, after } = handlings
  const paths = both(handlings, ({ path }) => path ?? 'not known')
  const hosts = both(handlings, ({ upstream }) => `Host: ${upstream?.host ?? request.host}`)
  const common = { aspect: 'path', effect: 'alters' } as const
  const ofPath: Difference = {
    ...common,
    ...paths,
    subject: [before, after].map(({ taker }) => taker && `${labelOf(taker.object)} ${taker.field}`).join(),
    inGeneral: both(handlings, ({ path }) =>
      path === undefined ? 'not known' : path === request.path ? 'kept' : 'rewritten',
    ),
    silentSide: after.path === request.path ? 'after' : before.path === request.path ? 'before' : undefined,
    doubt: before.path && after.path ? undefined : 'The path that the pod receives cannot be told on one side.',
  }
  const ofHost: Difference = {
    ...common,
    ...hosts,
    silentSide: after.upstream?.host ? 'before' : 'after',
    doubt: before.upstream && after.upstream ? undefined : 'What one proxy sends to the pod cannot be told.',
  }
  return [ofPath, ofHost].filter(found => found.before !== found.after)
}

function describeCertificate(certificate: Certificate | undefined): string {
  switch (certificate?.type) {
    case 'secret':
      return `the certificate of Secret ${keyOf(certificate.namespace, certificate.name)}`
    case 'default':
      return certificate.secretKey
        ? `the certificate of Secret ${certificate.secretKey}`
        : "the controller's default certificate"
    case 'elsewhere':
      return certificate.names?.length
        ? `the certificate of ${listOf(certificate.names.toSorted(compareText), 'and', Infinity)}`
        : 'a certificate that no Secret holds'
    case 'none':
      return 'no certificate'
    case undefined:
      return 'a certificate that is not known'
  }
}

function compareCertificates(handlings: Pair<Handling>): Difference[] {
  const words = both(handlings, ({ certificate }) => describeCertificate(certificate))
  const { before, after } = both(handlings, ({ certificate }) => certificate)
  if (words.before === words.after) return []
  const isOwn = (found: Certificate | undefined): boolean =>
    found?.type === 'secret' || found?.type === 'elsewhere' || (found?.type === 'default' && Boolean(found.secretKey))
  // One that the controller discovers may be the very one that the other side names.
  const mayBeSame =
    [before, after].every(found => found?.type === 'elsewhere') &&
    [before, after].some(found => found?.type === 'elsewhere' && found.names?.length === 0)
  return [
    {
      aspect: 'tls',
      ...words,
      inGeneral: isOwn(before) && isOwn(after) ? { ...words, before: 'another certificate' } : undefined,
      effect: isOwn(before) && after && !isOwn(after) ? 'loses-protection' : 'alters',
      doubt: before && after && !mayBeSame ? undefined : 'Which certificate is served cannot be told on one side.',
    },
  ]
}

function compareUpstreams(handlings: Pair<Handling>): Difference[] {
  const { before, after } = both(handlings, ({ upstream }) => upstream)
  if (Boolean(before?.tls) === Boolean(after?.tls) && before?.passthrough === after?.passthrough) return []
  const words = both(handlings, ({ upstream }) => {
    if (!upstream) return 'what the pod is sent is not known'
    return upstream.passthrough
      ? "the client's own TLS to the pod"
      : `${upstream.tls ? 'TLS' : 'plain text'} to the pod`
  })
  return [
    {
      aspect: 'tls',
      ...words,
      effect: before?.tls && !after?.tls ? 'loses-protection' : 'alters',
      silentSide: after?.tls ? 'before' : 'after',
      doubt: before && after ? undefined : 'Whether one proxy speaks TLS to the pod cannot be told.',
    },
  ]
}

function compareProtocols(handlings: Pair<Handling>): Difference[] {
  const { before, after } = both(handlings, ({ upstream }) => upstream?.http2)
  if (before === undefined || after === undefined || before === after) return []
  const words = both({ before, after }, http2 => `${http2 ? 'HTTP/2' : 'HTTP/1.1'} to the pod`)
  return [{ aspect: 'backend', ...words, effect: 'alters', silentSide: after ? 'before' : 'after' }]
}

function describeExposure(exposure: Exposure): string {
  if (!exposure) return 'not known'
  return `${exposure.certain ? '' : 'probably '}${exposure.value ? 'public' : 'internal'}`
}

function compareExposures(handlings: Pair<Handling>): Difference[] {
  const exposures = both(handlings, ({ exposure }) => exposure)
  const { before, after } = both(exposures, exposure => exposure?.value)
  if (before === after) return []
  const isKnown = before !== undefined && after !== undefined
  return [
    {
      aspect: 'exposure',
      ...both(exposures, describeExposure),
      effect: before === false ? 'loses-protection' : 'alters',
      doubt: isKnown ? undefined : EXPOSURE_UNSEEN,
    },
  ]
}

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

function differencesOf(handlings: Pair<Handling>, request: HttpRequest, sides: Pair<Side>): Difference[] {
  const { before, after } = handlings
  const controls = both(handlings, handling => handling.controls ?? NO_CONTROLS)
  // The same routes tie on both sides, so whichever is named first says nothing.
  const isSameTie = before.contenders !== undefined && before.contenders === after.contenders
  const answers = isSameTie ? [] : compareAnswers(handlings, request, sides)
  if (isUnserved(before) || isUnserved(after)) return answers
  const certificates = request.scheme === 'https' ? compareCertificates(handlings) : NONE
  if (!reachesBackend(before) || !reachesBackend(after)) return [...answers, ...certificates]
  return [
    ...answers,
    ...comparePaths(handlings, request),
    ...certificates,
    ...compareUpstreams(handlings),
    ...compareProtocols(handlings),
    ...compareExposures(handlings),
    ...compareAccess(controls),
    ...compareLimits(controls),
  ]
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
  const differences = differencesOf(handlings, request, sides)
    // A snippet is listed anyway, and hides the path in any case.
    .filter(({ aspect, doubt }) => !(aspect === 'path' && doubt && isAnyDeciding))
    .map(found => onCondition({ ...found, doubt: doubtOf(found) }))

  // What comes and goes with a whole route says nothing more than that.
  const isRouteOnBoth = !isUnserved(before) && !isUnserved(after)
  // A doubt names its objects, so after a rename its words differ although it is the same doubt.
  const areDoubtsAlike = doubts.before.length === doubts.after.length && before.contenders === after.contenders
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
