import { defineRule } from '../../../model/rule.js'
import { service } from '../../../toolkit/examples.js'
import { listOf } from '../../../util/text.js'
import { backendServices } from '../annotations/service-users.js'
import { PROVIDER_SOURCE, traefikIngress, traefikWith } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { CHART, PROVIDER } from '../names.js'
import { hasUnusualService } from './triggers.js'

const ALLOW = `--${PROVIDER}.allowexternalnameservices`

export const externalName = defineRule({
  id: 'traefik-external-name',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: ['Service'],
  summary: 'A backend is an ExternalName Service, and Traefik is not set to allow those.',
  why: 'Traefik drops the path with only a log line.',
  source: PROVIDER_SOURCE,
  examples: () => ({
    given: [
      service('shop/web', { type: 'ExternalName', spec: { externalName: 'web.example.net', selector: undefined } }),
    ],
    bad: [traefikWith(), traefikIngress('shop/site')],
    good: [traefikWith(`${ALLOW}=true`), traefikIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasUnusualService] },
  *ingress(bound, cluster) {
    for (const [backend, { key, spec }] of backendServices(bound, cluster)) {
      if (spec.type !== 'ExternalName') continue
      const setups = setupsServing([bound], cluster)
      if (setups.some(({ externalNames }) => externalNames !== false)) return
      const owners = setups.flatMap(({ installation }) => installation?.workload.key ?? [])
      yield {
        subject: key,
        field: backend.field,
        onDependency: { field: 'spec.type' },
        message: `Service ${key} is of type ExternalName, which ${listOf(owners, 'and', 3)} is not set to allow. Traefik drops the path.`,
        fix: `Start Traefik with ${ALLOW} (chart: ${CHART}.allowExternalNameServices), or use a Service with endpoints.`,
      }
    }
  },
})
