import type { Protection } from '../../model/controls.js'
import { protection, rangeList, secretName, type Lookup } from '../hops/settings.js'

/** The protections and limits that ingress-nginx's annotations ask for, for it and its imitators. */

/** In bytes. nginx takes 0 for no limit. */
export function bodySize(text: string): number | undefined {
  const [, digits, unit = ''] = /^(\d+)([kmg]?)$/.exec(text.toLowerCase()) ?? []
  return digits === undefined ? undefined : Number(digits) * 1024 ** ['', 'k', 'm', 'g'].indexOf(unit) || Infinity
}

export function wholeSeconds(text: string): number | undefined {
  return /^\+?\d+$/.test(text) ? Number(text) : undefined
}

export function allowList(own: Lookup, byDefault?: ReturnType<Lookup>): Protection[] {
  return rangeList('allow-list', own('allowlist-source-range') ?? own('whitelist-source-range') ?? byDefault)
}

export function basicAuth(own: Lookup, namespace: string): Protection[] {
  const secret = own('auth-type') && own('auth-secret')
  return secret ? protection('basic-auth', secret, secretName(secret.text, namespace)) : []
}

export function rateLimit(own: Lookup): Protection[] {
  const limits = ['limit-rps', 'limit-rpm', 'limit-connections'].map(own)
  return protection(
    'rate-limit',
    limits.find(limit => Number(limit?.text) > 0),
  )
}

/** An optional certificate keeps nobody out. */
export function clientCertificate(holder: Lookup, namespace: string): Protection[] {
  const secret = holder('auth-tls-secret')
  if (!secret || /^(?:off|optional)/.test(holder('auth-tls-verify-client')?.text ?? '')) return []
  return protection('client-certificate', secret, secretName(secret.text, namespace))
}
