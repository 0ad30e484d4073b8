import { createPrivateKey, X509Certificate } from 'node:crypto'
import type { Logger } from 'pino'

export interface KeyPair {
  readonly cert: string
  readonly key: string
}

/** Where a source of serving certificates reports to. */
export interface CertificateSink {
  readonly log: Pick<Logger, 'info' | 'error'>
  use(pair: KeyPair, authority?: X509Certificate): void
  failed(): void
}

/** Whatever is no certificate is left out. */
export function certificatesIn(pem: string): X509Certificate[] {
  return (pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []).flatMap(block => {
    try {
      return [new X509Certificate(block)]
    } catch {
      return []
    }
  })
}

export function startOf(certificate: X509Certificate): number {
  return Date.parse(certificate.validFrom)
}

export function endOf(certificate: X509Certificate): number {
  return Date.parse(certificate.validTo)
}

/** Renewal comes at two thirds of the life. */
export function renewalOf(certificate: X509Certificate): number {
  return startOf(certificate) + ((endOf(certificate) - startOf(certificate)) * 2) / 3
}

/** The first certificate of a pair. Throws unless the key is its own. */
export function certificateOf({ cert, key }: KeyPair): X509Certificate {
  const [certificate] = certificatesIn(cert)
  if (!certificate) throw new Error('there is no certificate in PEM')
  if (!certificate.checkPrivateKey(createPrivateKey(key))) throw new Error('the key belongs to another certificate')
  return certificate
}

export function fromBase64(text: string | undefined): string {
  return Buffer.from(text ?? '', 'base64').toString()
}

export function toBase64(text: string): string {
  return Buffer.from(text).toString('base64')
}
