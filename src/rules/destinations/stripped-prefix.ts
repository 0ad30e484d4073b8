import type { Manifest } from '../../model/manifest.js'
import { defineRule } from '../../model/rule.js'
import { deployment, ingress, service } from '../../toolkit/examples.js'
import { describeWorkload, probesOf } from '../../toolkit/hops/pods.js'
import { legsOf } from '../../toolkit/hops/request-path.js'
import { underPrefix } from '../../toolkit/routing/requests.js'
import { concat, mapDefined } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { namesOnePage } from '../../toolkit/hops/path-names.js'
import { arrivesUnder, changesPath, trialsOf } from './rewritten.js'

function probed(path: string): Manifest[] {
  return [
    deployment('shop/web', { readinessProbe: { httpGet: { path, port: 8080 } } }),
    ingress('shop/orders', {
      className: 'nginx',
      annotations: { 'nginx.ingress.kubernetes.io/rewrite-target': '/$2' },
      path: '/orders(/|$)(.*)',
      pathType: 'ImplementationSpecific',
    }),
  ]
}

export const strippedPrefix = defineRule({
  id: 'rewrite-strips-served-prefix',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "A rewrite takes off a prefix that the pod's own probes ask for.",
  why: 'The probes show that the application serves under that prefix, so it answers 404 without it.',
  source: "each controller's rewrite, and the probes of the workload",
  examples: () => ({ given: [service('shop/web')], bad: probed('/orders/health'), good: probed('/health') }),
  wakesOn: { routes: [changesPath] },
  *routes(set, cluster) {
    for (const trial of trialsOf(set, cluster)) {
      const { route, mount, rewrite, sent, received } = trial
      if (mount.prefix === '' || arrivesUnder(trial) !== '' || namesOnePage(mount.prefix)) continue
      const leg = legsOf(set, cluster).find(({ routes }) => routes.some(({ field }) => field === route.field))
      const [pod] = leg?.pods ?? []
      // The settings of a well-known application say more than its probes.
      if (!leg || !pod || leg.application) continue
      const asked = mapDefined(concat(leg.pods, probesOf), ({ path }) => path)
      const [first] = asked
      if (!first || !asked.every(path => underPrefix(path, mount.prefix))) continue
      yield {
        subject: `${leg.service.name} ${mount.prefix}`,
        field: route.field,
        message: `As ${rewrite.because}, ${quote(sent)} arrives as ${quote(received)}. But ${describeWorkload(pod.workload)} is probed at ${quote(first)}, so it seems to expect the prefix.`,
        fix: `${rewrite.howToKeep ?? 'Remove the rewrite'}, and use the plain prefix ${quote(mount.prefix)}.`,
      }
    }
  },
})
