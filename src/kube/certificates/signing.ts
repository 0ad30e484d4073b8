import 'reflect-metadata'
import { createPrivateKey, KeyObject, randomBytes, webcrypto } from 'node:crypto'
import { isIP } from 'node:net'
import * as x509 from '@peculiar/x509'
import type { KeyPair } from './pem.js'

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }

/** Milliseconds since the epoch. */
export interface Validity {
  readonly from: number
  readonly to: number
}

function asServer(names: readonly string[]): x509.Extension[] {
  return [
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    new x509.SubjectAlternativeNameExtension(names.map(value => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
  ]
}

const IS_AUTHORITY = new x509.BasicConstraintsExtension(true, 0, true)

function importKey(pem: string): Promise<webcrypto.CryptoKey> {
  const der = createPrivateKey(pem).export({ type: 'pkcs8', format: 'der' })
  return webcrypto.subtle.importKey('pkcs8', der, ALGORITHM, false, ['sign'])
}

async function issue(
  subject: string,
  extensions: x509.Extension[],
  { from, to }: Validity,
  issuer?: KeyPair,
): Promise<KeyPair> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify'])
  const certificate = await x509.X509CertificateGenerator.create({
    subject,
    issuer: issuer ? new x509.X509Certificate(issuer.cert).subjectName : subject,
    notBefore: new Date(from),
    notAfter: new Date(to),
    signingAlgorithm: ALGORITHM,
    publicKey: keys.publicKey,
    signingKey: issuer ? await importKey(issuer.key) : keys.privateKey,
    extensions,
  })
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString()
  return { cert: `${certificate.toString('pem')}\n`, key }
}

/** Each has a name of its own, so that two in one bundle are never mistaken for each other. */
export function newAuthority(validity: Validity): Promise<KeyPair> {
  const signsCertificates = new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true)
  return issue(`CN=ingress-guard CA ${randomBytes(4).toString('hex')}`, [IS_AUTHORITY, signsCertificates], validity)
}

export function newLeaf(names: readonly string[], validity: Validity, authority: KeyPair): Promise<KeyPair> {
  return issue('CN=ingress-guard', asServer(names), validity, authority)
}

/** A certificate that is its own authority: give it to the API server as the `caBundle`. */
export function selfSigned(names: readonly string[], validity: Validity): Promise<KeyPair> {
  return issue('CN=ingress-guard', [IS_AUTHORITY, ...asServer(names)], validity)
}

/** From an hour ago, for clocks that lag. */
export function validFor(days: number, now: number): Validity {
  return { from: now - 3_600_000, to: now + days * 86_400_000 }
}
