import { itemsAt, textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { concat } from '../../../util/collections.js'
import { quantity, seconds, takeAuthService, type Reading } from './reading.js'
import { requireCertificate } from './standard.js'

/** The policies of Envoy Gateway. */

function rangesOf(rules: readonly unknown[]): string[] {
  return concat(rules, rule => itemsAt(rule, 'principal.clientCIDRs')).map(String)
}

function isByAddressAlone(rule: unknown): boolean {
  const principal = Object.keys(valueAt(rule, 'principal') ?? {})
  return principal.join() === 'clientCIDRs' && !valueAt(rule, 'operation') && !valueAt(rule, 'cel')
}

/** The first rule that matches decides. What two lists cannot say stays unmodelled. */
function readAuthorization(reading: Reading): void {
  const rules = itemsAt(reading.spec, 'authorization.rules')
  const allowing = rules.filter(rule => valueAt(rule, 'action') === 'Allow')
  const leading = allowing.length > 0 ? rules.slice(0, rules.indexOf(allowing[0])) : rules
  const denied = rangesOf(leading.filter(isByAddressAlone))
  if (denied.length > 0) reading.protect('authorization', 'deny-list', { ranges: denied })
  const isClosed = valueAt(reading.spec, 'authorization.defaultAction') !== 'Allow'
  if (isClosed && allowing.every(rule => valueAt(rule, 'principal.clientCIDRs')))
    reading.protect('authorization', 'allow-list', { ranges: rangesOf(allowing) })
  if (rules.every(isByAddressAlone) && leading.length + allowing.length === rules.length) reading.take('authorization')
}

export function readSecurity(reading: Reading): void {
  const { spec } = reading
  reading.protect('basicAuth', 'basic-auth', { against: reading.takeReference('basicAuth.users') })
  for (const scheme of ['http', 'grpc']) {
    const service = `extAuth.${scheme}`
    const listed = itemsAt(spec, `${service}.backendRefs`)
    if (listed.length === 1) reading.take(`${service}.backendRefs`)
    const path = `${service}.${reading.has(`${service}.pathOverride`) ? 'pathOverride' : 'path'}`
    const against = takeAuthService(reading, scheme, listed[0] ?? reading.take(`${service}.backendRef`), path)
    reading.protect(service, 'external-auth', { against })
  }
  if (!valueAt(spec, 'jwt.optional'))
    reading.protect('jwt', 'token-auth', { against: textAt(itemsAt(spec, 'jwt.providers')[0], 'issuer') })
  reading.protect('oidc', 'token-auth', { against: textAt(spec, 'oidc.provider.issuer') })
  reading.protect('apiKeyAuth', 'token-auth', {
    against: reading.nameOf(itemsAt(spec, 'apiKeyAuth.credentialRefs')[0]),
  })
  readAuthorization(reading)
}

export function readBackendTraffic(reading: Reading): void {
  reading.limit('requestBuffer.limit', quantity, 'body-size')
  reading.limit('timeout.tcp.connectTimeout', seconds, 'connect-timeout')
  reading.limit('timeout.http.requestTimeout', seconds, 'request-timeout')
  reading.limit('timeout.http.streamIdleTimeout', seconds, 'read-timeout', 'send-timeout')
  reading.protect('rateLimit', 'rate-limit')
}

export function readClientTraffic(reading: Reading): void {
  reading.limit('timeout.http.streamIdleTimeout', seconds, 'read-timeout', 'send-timeout')
  const path = 'tls.clientValidation'
  const mode =
    valueAt(reading.spec, `${path}.mode`) ??
    (valueAt(reading.spec, `${path}.optional`) ? 'Request' : 'RequireAndVerify')
  if (mode !== 'RequireAndVerify') return
  for (const key of ['mode', 'optional']) reading.take(`${path}.${key}`)
  requireCertificate(reading, path)
}
