import type { Arrival, Controls, Limit, Protection } from '../../model/controls.js'
import type { ClusterView } from '../../model/view.js'
import { otherAnnotations, otherFields, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { given, haproxyLimits, haproxySeconds, limitOf, NO_LIMIT, type Given } from '../../toolkit/hops/limits.js'
import { textAt } from '../../toolkit/hops/spec-values.js'
import { isAddressOrRange } from '../../toolkit/shared/haproxy.js'
import { annotationField } from '../../util/field.js'
import { PREFIXES } from './annotations.js'
import type { Entry } from './entries.js'
import { routersFor } from './installation.js'
import { ingressControllers } from './kinds/ingress-controller.js'

const PREFIX = 'haproxy.router.openshift.io/'

export function controlsOf(
  { object, tls }: Pick<Entry, 'object' | 'tls'>,
  isRewritten: boolean,
  { request }: Arrival,
  cluster: ClusterView,
): Controls {
  const read = (name: string): Given =>
    given(name, object.annotations.get(PREFIX + name), annotationField(PREFIX + name))
  const [router] = routersFor(object, cluster)
  const managed = cluster.lookup(ingressControllers, '').find(({ name }) => `openshift-${name}` === router?.className)
  const spec = managed && wholeSpecOf(managed)
  const protections: Protection[] = []
  const { text: list = '', ...listed } = read(read('ip_allowlist').text ? 'ip_allowlist' : 'ip_whitelist')
  // The router passes over a bad item, and over the whole list if it starts or ends with a space.
  const ranges = list === list.trim() ? list.split(/\s+/).filter(isAddressOrRange) : []
  if (ranges.length > 0) protections.push({ ...listed, type: 'allow-list', ranges })
  const limiting = read('rate-limit-connections')
  const hasRate = ['concurrent-tcp', 'rate-tcp', 'rate-http'].some(name => read(`rate-limit-connections.${name}`).text)
  if (hasRate && /^true$/i.test(limiting.text ?? '')) protections.push({ ...limiting, type: 'rate-limit' })
  const isEnded = request.scheme === 'https' && tls?.termination !== 'passthrough'
  if (isEnded && textAt(spec, 'clientTLS.clientCertificatePolicy') === 'Required')
    protections.push({ type: 'client-certificate', because: 'the IngressController requires one', field: 'spec.tls' })

  // The variables of a router without an IngressController are not kept.
  const tuned = (name: string, stock: number): Limit | undefined =>
    router && !spec
      ? undefined
      : limitOf(given(name, textAt(spec, `tuningOptions.${name}`).replace(/^0s$/, ''), 'spec'), haproxySeconds, stock)
  const server = limitOf(read('timeout'), haproxySeconds) ?? tuned('serverTimeout', 30)
  const modelled = new RegExp(`^(termination|ip_\\w+list|timeout${isRewritten ? '|rewrite-target' : ''})$`)
  return {
    protections,
    limits: haproxyLimits(tuned('connectTimeout', 5), server, NO_LIMIT),
    unmodelled: [
      ...otherAnnotations(object, [...PREFIXES, 'router.openshift.io/'], { modelled, tuning: /^(?!rewrite-target)/ }),
      ...otherFields(wholeSpecOf(object), 'the Route', { modelled: /^(?!httpHeaders$)/, tuning: /^/ }),
      ...otherFields(spec, 'the IngressController', {
        modelled: /^(?!(httpHeaders|clientTLS|tlsSecurityProfile)$)/,
        tuning: /^/,
      }),
    ],
  }
}
