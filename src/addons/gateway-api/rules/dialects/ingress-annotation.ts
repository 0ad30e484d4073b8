import type { Fault } from '../../../../model/finding.js'
import type { Reviewed } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { annotationField } from '../../../../util/field.js'
import { listOf, quote } from '../../../../util/text.js'
import { route } from '../../examples.js'
import { implementationOf, UNKNOWN_IMPLEMENTATION, type Implementation } from '../../implementations.js'
import { servedBy } from './examples.js'
import { protectionAskedBy } from './protections.js'
import { serversOf } from './servers.js'

const FOR_INGRESSES = /^(?:(?:[a-z]+\.)?ingress\.kubernetes\.io|ingress\.cilium\.io)\//
const ALSO_FOR_SERVICES = /^(?!nginx\.)/
/** Their vendors have a Gateway controller too, which may read them. */
const OF_VENDORS = /^(?:konghq\.com|nginx\.org)\//

function isUnread(key: string, object: Reviewed, implementation: Implementation): boolean {
  const isUnknown = implementation === UNKNOWN_IMPLEMENTATION
  const mayBeCopied = object.kind === 'Gateway' && (isUnknown || implementation.copiesAnnotations)
  if (mayBeCopied && ALSO_FOR_SERVICES.test(key)) return false
  const vendor = OF_VENDORS.exec(key)?.[0]
  return vendor ? !isUnknown && vendor !== implementation.annotationPrefix : FOR_INGRESSES.test(key)
}

function* check(object: Reviewed, readers: () => readonly Implementation[], cluster: ClusterView): Iterable<Fault> {
  const keys = [...object.annotations.keys()]
    .filter(key => FOR_INGRESSES.test(key) || OF_VENDORS.test(key))
    .filter(key => readers().every(reader => isUnread(key, object, reader)))
  const protecting = keys.filter(key =>
    cluster.catalogue.controllers.some(reader => protectionAskedBy(key, object, reader)),
  )
  const shown = [...protecting, ...keys.filter(key => !protecting.includes(key))]
  const [first] = shown
  if (!first) return
  const [does, it] = keys.length > 1 ? ['do', 'them'] : ['does', 'it']
  const danger = protecting.length > 0 ? ' It is served WITHOUT that protection.' : ''
  yield {
    subject: protecting.length > 0 ? 'protection' : 'settings',
    field: annotationField(first),
    message: `${listOf(shown.map(quote), 'and', 3)} ${does} nothing on this ${object.kind}: only an Ingress controller reads ${it}.${danger}`,
    fix: `Use a filter, or a policy of the Gateway's controller, and remove ${it}.`,
  }
}

export const ingressAnnotation = defineRule({
  id: 'gateway-ingress-annotation',
  severity: 'warn',
  harms: 'self',
  summary: "A route, Gateway or ListenerSet has an Ingress controller's annotation.",
  why: 'No Gateway controller reads it. If it asks for a login or an address list, the backend is open.',
  source: 'kubernetes-sigs/ingress2gateway README.md',
  examples: () => ({
    given: servedBy(),
    bad: [route('shop/site', {}, { annotations: { 'nginx.ingress.kubernetes.io/proxy-body-size': '50m' } })],
    good: [route('shop/site')],
  }),
  wakesOn: { gatewayRoute: [FOR_INGRESSES, OF_VENDORS] },
  gatewayRoute: (object, cluster) =>
    check(object, () => serversOf(object, cluster).map(({ implementation }) => implementation), cluster),
  gateway: (object, cluster) => check(object, () => [implementationOf(object, cluster)], cluster),
  listenerSet: (object, cluster) => check(object, () => [UNKNOWN_IMPLEMENTATION], cluster),
})
