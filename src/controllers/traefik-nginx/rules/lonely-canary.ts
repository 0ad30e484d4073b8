import { defineRule } from '../../../model/rule.js'
import { describeRoute } from '../../../toolkit/routing/hosts.js'
import { isOn } from '../annotations.js'
import { pairingKey, pathsOf, primaries } from '../canaries.js'
import { faultsInDialects } from '../dialects.js'
import { servedByTraefik, site, SOURCE } from '../examples.js'

const canary = { canary: 'true', 'canary-weight': '20' }

export const lonelyCanary = defineRule({
  id: 'traefik-nginx-canary-without-primary',
  severity: 'warn',
  harms: 'self',
  summary: 'No Ingress in the namespace of a canary has its host, path and path type.',
  why: 'Unlike ingress-nginx, the provider pairs a canary only within its namespace. Unpaired, it gets no traffic.',
  source: `${SOURCE}/build.go`,
  examples: () => ({
    given: [...servedByTraefik(), site('shop/site')],
    bad: [site('next/site', canary, { service: 'next' })],
    good: [site('shop/next', canary, { service: 'next' })],
  }),
  indexes: [primaries],
  wakesOn: { ingress: [/\/canary$/] },
  ingress(bound, cluster) {
    const { ingress } = bound
    if (!cluster.knows('Ingress')) return []
    return faultsInDialects(bound, cluster, dialect =>
      (isOn(ingress, 'canary', dialect) ? pathsOf(ingress) : [])
        .filter(entry => cluster.lookup(primaries, pairingKey(ingress, entry)).length === 0)
        .map(entry => ({
          subject: `${entry.host} ${entry.path}`,
          field: entry.field,
          message: `No Ingress in namespace ${ingress.namespace} has ${describeRoute(entry)} as a ${entry.pathType} path, so this canary gets no traffic.`,
          fix: 'Give the canary the namespace, host, path and pathType of its primary.',
        })),
    )
  },
})
