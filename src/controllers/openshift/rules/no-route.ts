import { defineRule } from '../../../model/rule.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { describeRoute } from '../../../toolkit/routing/hosts.js'
import { entriesOf, obstacleTo, tlsFor, type Obstacle } from '../entries.js'
import { openShiftIngress } from '../examples.js'

const OBSTACLES: Record<Obstacle, { because: string; fix: string; isPerHost?: true; onlyWarns?: true }> = {
  'no-host': { because: 'its rule has no host', fix: 'Name a host.', isPerHost: true },
  resource: { because: 'its backend is no Service', fix: 'Name a Service.' },
  exact: { because: 'its pathType is Exact', fix: 'Use the pathType Prefix, which takes the paths below it too.' },
  'passthrough-path': {
    because: 'a passthrough Route cannot have a path',
    fix: 'Use the pathType ImplementationSpecific and an empty path.',
    onlyWarns: true,
  },
  'no-secret': {
    because: 'the tls entry of its host has no secretName',
    fix: 'Name a Secret, or use the empty entry {} for the default certificate.',
    isPerHost: true,
    onlyWarns: true,
  },
}

export const noRoute = defineRule({
  id: 'openshift-no-route',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'OpenShift cannot turn a path of an Ingress into a Route.',
  why: 'It skips Exact paths, rules without a host and backends that are no Service, with only an Event. It is denied if no path is left.',
  source: 'openshift/route-controller-manager pkg/route/ingress/ingress.go',
  examples: () => ({
    bad: [openShiftIngress('shop/site', { pathType: 'Exact' })],
    good: [openShiftIngress('shop/site')],
  }),
  *ingress(bound) {
    const { ingress } = bound
    // Refusing a solver would hide the cause in cert-manager's log.
    const isDenied = entriesOf(bound).size === 0 && !isSolver(ingress)
    for (const path of ingress.paths) {
      const obstacle = obstacleTo(path, tlsFor(ingress, path.host))
      if (!obstacle) continue
      const { because, fix, isPerHost, onlyWarns } = OBSTACLES[obstacle]
      yield {
        subject: `${obstacle} ${path.host} ${isPerHost ? '' : path.path}`,
        field: path.field,
        severity: isDenied && !onlyWarns ? 'deny' : 'warn',
        message: `OpenShift makes no Route for ${describeRoute({ host: path.host, path: path.path || '/' })}, because ${because}.`,
        fix,
      }
    }
    if (ingress.paths.length > 0 || !ingress.spec.defaultBackend) return
    yield {
      subject: 'defaultBackend',
      field: ingress.spec.defaultBackend.field,
      severity: 'warn',
      message: 'OpenShift makes no Route for a defaultBackend, so this Ingress routes nothing.',
      fix: 'Replace it with a rule that has a host and the Prefix path "/".',
    }
  },
})
