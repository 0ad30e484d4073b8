import type { Release } from '../../../model/installation.js'
import { defineRule } from '../../../model/rule.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { releasesServing } from '../../../toolkit/installation/installations.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { annotationField } from '../../../util/field.js'
import { annotation, PREFIX, protocolList } from '../annotations.js'
import { forcesHttps } from '../conditions.js'
import { kongController, kongIngress, REPOSITORY } from '../examples.js'

/** Earlier releases ignore a bad list. These hand it to Kong as it stands. */
function passesListOn(release: Release | undefined): boolean {
  return isBefore(release, isBefore(release, '3.5') ? '3.4.14' : '3.5.7') === false
}

export const invalidProtocols = defineRule({
  id: 'kong-invalid-protocols',
  severity: 'deny',
  harms: 'balancer',
  summary: 'protocols lists something that is no protocol of Kong.',
  why: "Kong's own webhook refuses the Ingress. Without it, the route is refused or gets other protocols than those written.",
  source: `${REPOSITORY} internal/util/protocol.go, internal/dataplane/kongstate/route.go`,
  examples: () => ({
    given: [kongController('3.5.7')],
    bad: [kongIngress('shop/site', { protocols: 'HTTPS' })],
    good: [kongIngress('shop/site', { protocols: 'https' })],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}protocols`)] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const text = annotation(ingress, 'protocols') ?? ''
    const bad = badValue('protocols', text, protocolList)
    if (!bad) return
    // A default backend ignores a bad list, force-ssl-redirect replaces it, and the traditional routers replace one with "grpc".
    const mayBeReplaced = ingress.paths.length === 0 || forcesHttps(ingress) || text.includes('grpc')
    const releases = releasesServing(bound, cluster)
    const isPassedOn = releases.length > 0 && releases.every(passesListOn)
    const effect =
      mayBeReplaced || isPassedOn
        ? 'Kong refuses the route, or serves it on other protocols'
        : 'Kong refuses the route from controller 3.4.14 and 3.5.7 on. Earlier ones serve it on HTTP and HTTPS'
    const field = annotationField(`${PREFIX}protocols`)
    yield {
      subject: text,
      field,
      severity: mayBeReplaced || !isPassedOn || isSolver(ingress) ? 'warn' : undefined,
      message: `${bad.complaint}. ${effect}.`,
      fix: bad.fix,
      patch: bad.patchAt(field),
    }
  },
})
