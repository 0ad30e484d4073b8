import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { KeyPairFiles } from '../server/key-pair.js'
import { selfSigned } from '../server/self-signed.js'

const NAMES = ['localhost', '127.0.0.1', 'ingress-guard.ingress-guard.svc']
const DAYS = 365

/** Writes a new self-signed pair, good on loopback and for the Service of the shipped manifests. */
export async function writeDevCertificate(folder: string): Promise<KeyPairFiles> {
  const { cert, key } = await selfSigned(NAMES, DAYS)
  const files = { certFile: join(folder, 'tls.crt'), keyFile: join(folder, 'tls.key') }
  await mkdir(folder, { recursive: true })
  await writeFile(files.keyFile, key, { mode: 0o600 })
  await writeFile(files.certFile, cert)
  return files
}
