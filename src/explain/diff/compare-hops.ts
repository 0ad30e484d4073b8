import type { Controls } from '../../model/controls.js'
import type { Certificate } from '../../model/hops.js'
import type { HttpRequest } from '../../model/request.js'
import { keyOf } from '../../model/resource.js'
import { NONE } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { labelOf } from '../deletion/probe.js'
import type { Exposure } from '../exposure.js'
import { compareAnswers } from './compare-answers.js'
import { compareAccess, compareLimits } from './compare-controls.js'
import type { Difference } from './difference.js'
import { isUnserved, reachesBackend, type Handling } from './handling.js'
import { both, type Pair, type Side } from './side.js'

/** How the two ways of a request differ, hop by hop. */

export const EXPOSURE_UNSEEN =
  "Whether a load balancer is public cannot be seen. Say it with internetFacing, in the policy's classes or gatewayClasses."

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

export function compareHops(
  handlings: Pair<Handling>,
  controls: Pair<Controls>,
  request: HttpRequest,
  sides: Pair<Side>,
): Difference[] {
  const { before, after } = handlings
  const answers = compareAnswers(handlings, request, sides)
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
