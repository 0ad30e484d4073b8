import { defineRule } from '../../../model/rule.js'
import { releasesServing } from '../../../toolkit/installation/installations.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { annotationField } from '../../../util/field.js'
import { PREFIX } from '../annotations.js'
import { contourIngress, PROCESSOR, TLS } from '../examples.js'
import { tlsHostsOf } from '../paths.js'

const MINIMUM = 'tls-minimum-protocol-version'
const MAXIMUM = 'tls-maximum-protocol-version'
const MAXIMUM_SINCE = '1.26'

export const tlsVersions = defineRule({
  id: 'contour-tls-versions',
  severity: 'deny',
  harms: 'balancer',
  summary: 'The minimum TLS version is above the maximum.',
  why: 'Contour gives up on TLS at this Ingress, so those that it has not reached yet lose HTTPS too.',
  source: PROCESSOR,
  examples: () => ({
    bad: [contourIngress('shop/site', { [MINIMUM]: '1.3', [MAXIMUM]: '1.2' }, { spec: TLS })],
    good: [contourIngress('shop/site', { [MINIMUM]: '1.2', [MAXIMUM]: '1.3' }, { spec: TLS })],
  }),
  wakesOn: { ingress: [keysNamed(PREFIX + MINIMUM)] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    // Any other value falls back to a default that is in order.
    if (ingress.annotations.get(PREFIX + MINIMUM) !== '1.3' || ingress.annotations.get(PREFIX + MAXIMUM) !== '1.2')
      return
    const inUse = tlsHostsOf(ingress).size > 0
    const isIgnored = releasesServing(bound, cluster).some(release => isBefore(release, MAXIMUM_SINCE))
    const condition = isIgnored ? `From release ${MAXIMUM_SINCE} on, ` : inUse ? '' : 'Once spec.tls names a host, '
    yield {
      subject: inUse ? 'in use' : 'unused',
      field: annotationField(PREFIX + MINIMUM),
      severity: inUse && !isIgnored && !isSolver(ingress) ? 'deny' : 'warn',
      message: `${MINIMUM} "1.3" is above ${MAXIMUM} "1.2". ${condition}Contour stops setting up TLS here, for other Ingresses too.`,
      fix: 'Lower the minimum to "1.2", or raise the maximum to "1.3".',
    }
  },
})
