import { concat } from '../../../util/collections.js'
import { at, listAt, quantity, seconds, takeAuthService, textAt, type Reading } from './reading.js'
import { requireCertificate } from './standard.js'

/** The policies of Envoy Gateway. */

function rangesOf(rules: readonly unknown[]): string[] {
  return concat(rules, rule => listAt(rule, 'principal.clientCIDRs')).map(String)
}

function isByAddressAlone(rule: unknown): boolean {
  const principal = Object.keys(at(rule, 'principal') ?? {})
  return principal.join() === 'clientCIDRs' && !at(rule, 'operation') && !at(rule, 'cel')
}

/** The first rule that matches decides. What two lists cannot say stays unmodelled. */
function readAuthorization(reading: Reading): void {
  const rules = listAt(reading.spec, 'authorization.rules')
  const allowing = rules.filter(rule => at(rule, 'action') === 'Allow')
  const leading = allowing.length > 0 ? rules.slice(0, rules.indexOf(allowing[0])) : rules
  const denied = rangesOf(leading.filter(isByAddressAlone))
  if (denied.length > 0) reading.protect('authorization', 'deny-list', { ranges: denied })
  const isClosed = at(reading.spec, 'authorization.defaultAction') !== 'Allow'
  if (isClosed && allowing.every(rule => at(rule, 'principal.clientCIDRs')))
    reading.protect('authorization', 'allow-list', { ranges: rangesOf(allowing) })
  if (rules.every(isByAddressAlone) && leading.length + allowing.length === rules.length) reading.take('authorization')
}

export function readSecurity(reading: Reading): void {
  const { spec } = reading
  reading.protect('basicAuth', 'basic-auth', { against: reading.takeReference('basicAuth.users') })
  for (const scheme of ['http', 'grpc']) {
    const service = `extAuth.${scheme}`
    const isListed = reading.has(`${service}.backendRefs`)
    const path = `${service}.${reading.has(`${service}.pathOverride`) ? 'pathOverride' : 'path'}`
    const against = takeAuthService(reading, scheme, `${service}.${isListed ? 'backendRefs.0' : 'backendRef'}`, path)
    if (listAt(spec, `${service}.backendRefs`).length === 1) reading.take(`${service}.backendRefs`)
    reading.protect(service, 'external-auth', { against })
  }
  if (!at(spec, 'jwt.optional'))
    reading.protect('jwt', 'token-auth', { against: textAt(spec, 'jwt.providers.0.issuer') })
  reading.protect('oidc', 'token-auth', { against: textAt(spec, 'oidc.provider.issuer') })
  reading.protect('apiKeyAuth', 'token-auth', { against: reading.nameOf(at(spec, 'apiKeyAuth.credentialRefs.0')) })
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
    at(reading.spec, `${path}.mode`) ?? (at(reading.spec, `${path}.optional`) ? 'Request' : 'RequireAndVerify')
  if (mode !== 'RequireAndVerify') return
  for (const key of ['mode', 'optional']) reading.take(`${path}.${key}`)
  requireCertificate(reading, path)
}
