import { defineRule } from '../../../model/rule.js'
import { deployment, service } from '../../../toolkit/examples.js'
import { describeInstallation } from '../../../toolkit/installation/installations.js'
import { backendsOf } from '../../../toolkit/routing/bound.js'
import { contourIngress } from '../examples.js'
import { refusesExternalNames } from '../installation/workload.js'

export const externalName = defineRule({
  id: 'contour-external-name',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: ['Service'],
  summary: 'A backend is an ExternalName Service, and Contour does not have enableExternalNameService.',
  why: 'Contour drops the path. The rule speaks only where the configuration can be seen.',
  source: 'projectcontour/contour internal/dag/accessors.go',
  examples: () => ({
    given: [
      deployment('projectcontour/contour', {
        image: 'ghcr.io/projectcontour/contour:v1.33.0',
        args: ['serve', '--ingress-status-address=192.0.2.1'],
      }),
    ],
    bad: [
      service('shop/web', { type: 'ExternalName', spec: { externalName: 'web.example.net' } }),
      contourIngress('shop/site'),
    ],
    good: [service('shop/web'), contourIngress('shop/site')],
  }),
  *ingress(bound, cluster) {
    for (const { name, field } of backendsOf(bound)) {
      const found = cluster.service(bound.ingress.namespace, name)
      const installation = found?.spec.type === 'ExternalName' && refusesExternalNames(bound, cluster)
      if (!installation) continue
      yield {
        subject: name,
        field,
        onDependency: { field: 'spec.type' },
        message: `Service ${found.key} is of type ExternalName, which ${describeInstallation(installation)} does not allow, so Contour drops the path.`,
        fix: "Set enableExternalNameService: true in Contour's configuration file (chart value configInline), or use another type of Service.",
      }
    }
  },
})
