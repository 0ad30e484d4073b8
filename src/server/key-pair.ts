import { readFile } from 'node:fs/promises'
import { createSecureContext } from 'node:tls'
import type { Logger } from 'pino'
import { InputError } from '../input/input-error.js'
import { messageOf } from '../model/text.js'

export interface KeyPair {
  readonly cert: string
  readonly key: string
}

export interface KeyPairFiles {
  readonly certFile: string
  readonly keyFile: string
}

// The kubelet swaps a symlink, which file events miss.
const POLL_MS = 2000

export async function readKeyPair({ certFile, keyFile }: KeyPairFiles): Promise<KeyPair> {
  try {
    const pair = { cert: await readFile(certFile, 'utf8'), key: await readFile(keyFile, 'utf8') }
    if (!pair.cert.trim() || !pair.key.trim()) throw new Error('a file is empty')
    createSecureContext(pair)
    return pair
  } catch (error) {
    throw new InputError(certFile, undefined, `no usable certificate with the key in ${keyFile}: ${messageOf(error)}`)
  }
}

/** Calls `use` with each new good pair; a broken one leaves the last in use. Returns a function that stops it. */
export function followKeyPair(
  files: KeyPairFiles,
  first: KeyPair,
  use: (pair: KeyPair) => void,
  log: Logger,
): () => void {
  let current = first
  let lastProblem: string | undefined
  const poll = async (): Promise<void> => {
    try {
      const next = await readKeyPair(files)
      lastProblem = undefined
      if (next.cert === current.cert) return
      use((current = next))
      log.info('certificate reloaded')
    } catch (error) {
      if (lastProblem !== messageOf(error)) log.error({ cause: messageOf(error) }, 'keeping the last good certificate')
      lastProblem = messageOf(error)
    }
  }
  const timer = setInterval(() => void poll(), POLL_MS).unref()
  return () => clearInterval(timer)
}
