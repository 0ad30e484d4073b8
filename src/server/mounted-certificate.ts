import { readFile } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { createSecureContext } from 'node:tls'
import { InputError } from '../input/input-error.js'
import { certificateOf, endOf, type CertificateSink, type KeyPair } from '../kube/certificates/pem.js'
import { messageOf } from '../util/text.js'

export interface KeyPairFiles {
  readonly certFile: string
  readonly keyFile: string
}

// The kubelet swaps a symlink, which file events miss.
const POLL_MS = 1000

export async function readKeyPair({ certFile, keyFile }: KeyPairFiles, known?: KeyPair): Promise<KeyPair> {
  try {
    const pair = { cert: await readFile(certFile, 'utf8'), key: await readFile(keyFile, 'utf8') }
    const certificate = certificateOf(pair)
    if (endOf(certificate) < Date.now()) throw new Error(`it expired on ${certificate.validTo}`)
    // This takes milliseconds, and the files are read every second.
    if (pair.cert !== known?.cert || pair.key !== known.key) createSecureContext(pair)
    return pair
  } catch (error) {
    throw new InputError(certFile, undefined, `no usable certificate with the key in ${keyFile}: ${messageOf(error)}`)
  }
}

/** Calls `reload` every second until the signal comes. Each failure is counted, and each new cause logged. */
export async function followFiles(
  what: string,
  reload: () => Promise<void>,
  sink: Omit<CertificateSink, 'use'>,
  signal: AbortSignal,
): Promise<void> {
  let lastProblem: string | undefined
  while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
    try {
      await reload()
      lastProblem = undefined
    } catch (error) {
      sink.failed()
      if (lastProblem !== messageOf(error)) sink.log.error({ cause: messageOf(error) }, `keeping the last good ${what}`)
      lastProblem = messageOf(error)
    }
  }
}

/** Hands on each new good pair until the signal comes. A broken one leaves the last in use. */
export function followKeyPair(
  files: KeyPairFiles,
  first: KeyPair,
  sink: CertificateSink,
  signal: AbortSignal,
): Promise<void> {
  let current = first
  const reload = async (): Promise<void> => {
    const next = await readKeyPair(files, current)
    if (next.cert === current.cert) return
    sink.use((current = next))
    sink.log.info('certificate reloaded')
  }
  sink.use(first)
  return followFiles('certificate', reload, sink, signal)
}
