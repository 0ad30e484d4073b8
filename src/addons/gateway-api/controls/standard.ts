import type { Controls } from '../../../model/controls.js'
import { keyOf } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { contentOf, otherFields, wholeSpecOf } from '../../../toolkit/hops/controls.js'
import { itemsAt, textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { isMapping } from '../../../util/collections.js'
import { fieldSteps, valueAt as stepInto } from '../../../util/field.js'
import type { Place } from '../attachment.js'
import { tlsPolicyOf } from '../backend-tls.js'
import { nameOf } from '../lookups.js'
import type { BackendReference, Filter, GatewayRoute, RouteRule } from '../records.js'
import { Reading, takeAuthService } from './reading.js'

/** What the specification's own fields ask for. The records leave most of it out, so it comes from the whole spec. */

const TUNING_FILTERS = ['RequestHeaderModifier', 'ResponseHeaderModifier', 'RequestMirror', 'CORS']
const RULE_FIELDS = {
  modelled: /^(name|matches|filters|backendRefs|timeouts)$/,
  tuning: /^(retry|sessionPersistence)$/,
}

export function asWritten(route: GatewayRoute, { field }: { readonly field: string }): unknown {
  return stepInto({ spec: wholeSpecOf(route) }, fieldSteps(field))
}

export function filterControls(route: GatewayRoute, filter: Filter): Partial<Controls> {
  const { type, field } = filter
  const path = (filter.rewrite ?? filter.redirect)?.path
  // Only some implementations expand a `$`, and the hops follow no backend's own path.
  const isFollowed = !path?.value.includes('$') && !(filter.rewrite?.path && field.includes('.backendRefs['))
  if ((filter.rewrite ?? filter.redirect) && isFollowed) return {}
  const written = asWritten(route, filter)
  const externalAuth = valueAt(written, 'externalAuth')
  if (!isMapping(externalAuth)) {
    const mayDecide = !TUNING_FILTERS.includes(type)
    return { unmodelled: [{ what: `the ${type} filter`, content: contentOf(written ?? type), mayDecide }] }
  }
  const reading = new Reading({ externalAuth }, route.namespace, 'a filter', field)
  const scheme = reading.take('externalAuth.protocol') === 'GRPC' ? 'grpc' : 'http'
  const against = takeAuthService(reading, scheme, reading.take('externalAuth.backendRef'), 'externalAuth.http.path')
  reading.protect('externalAuth', 'external-auth', { against })
  return reading.controls(type, /./)
}

export function ruleControls(route: GatewayRoute, rule: RouteRule): Partial<Controls> {
  const unmodelled = otherFields(asWritten(route, rule), 'the rule', RULE_FIELDS)
  const perTry = rule.hasRetry && rule.timeouts?.backendRequest
  if (perTry) unmodelled.push({ what: 'the timeout of each try', content: `backendRequest ${perTry}` })
  return { unmodelled }
}

/** The hops tell that TLS is spoken, but not how the backend's certificate is checked. */
export function backendTlsControls(
  { namespace, name, port }: BackendReference,
  cluster: ClusterView,
): Partial<Controls> {
  const servicePort = cluster.service(namespace, name)?.spec.ports.find(found => found.port === port)
  const policy = tlsPolicyOf({ key: keyOf(namespace, name) }, servicePort, cluster)
  return policy ? new Reading(wholeSpecOf(policy), namespace, nameOf(policy)).controls(policy.kind, /./) : {}
}

/** An entry for the listener's port replaces the default, even if it asks for nothing. */
export function frontendControls({ gateway, listener }: Place): Partial<Controls> {
  if (listener.protocol !== 'HTTPS') return {}
  const frontend = valueAt(wholeSpecOf(gateway), 'tls.frontend')
  const own = itemsAt(frontend, 'perPort').find(entry => valueAt(entry, 'port') === listener.port)
  const validation = own ? valueAt(own, 'tls.validation') : valueAt(frontend, 'default.validation')
  if (!validation) return {}
  const reading = new Reading({ validation }, gateway.namespace, nameOf(gateway))
  if (textAt(validation, 'mode') !== 'AllowInsecureFallback') {
    reading.take('validation.mode')
    requireCertificate(reading, 'validation')
  }
  return reading.controls('Gateway', /./)
}

export function requireCertificate(reading: Reading, path: string): void {
  const authorities = itemsAt(reading.spec, `${path}.caCertificateRefs`).map(found => reading.nameOf(found))
  reading.take(`${path}.caCertificateRefs`)
  reading.protect(path, 'client-certificate', { against: authorities.sort().join(', ') })
}
