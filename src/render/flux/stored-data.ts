import { z } from 'zod'
import { isMapping } from '../../util/collections.js'
import { flag } from '../declaration.js'
import type { DeployContext } from '../deployer.js'

export const dataReference = z.object({ kind: z.enum(['ConfigMap', 'Secret']), name: z.string(), optional: flag })

export interface StoredData {
  /** Undefined for a value that cannot be seen. */
  readonly values: ReadonlyMap<string, string | undefined>
  /** It has no other keys. */
  readonly isComplete: boolean
}

export function isEncrypted(text: string): boolean {
  return text.includes('ENC[AES256_GCM,')
}

function entriesOf(map: unknown, decode: (text: string) => string | undefined): [string, string | undefined][] {
  return Object.entries(isMapping(map) ? map : {}).map(([key, value]) => {
    const text = typeof value === 'string' && !isEncrypted(value) ? decode(value) : undefined
    return [key, text === undefined || isEncrypted(text) ? undefined : text]
  })
}

function fromBase64(text: string): string | undefined {
  return /^[\w+/=\s]*$/.test(text) ? Buffer.from(text, 'base64').toString() : undefined
}

/** The keys of a ConfigMap or Secret. Undefined if nothing in the repository is seen to make it. */
export function storedData(
  context: DeployContext,
  namespace: string,
  { kind, name }: z.infer<typeof dataReference>,
): StoredData | undefined {
  const object = context.find(kind, namespace, name)?.value
  if (object) {
    const data = entriesOf(object['data'], kind === 'Secret' ? fromBase64 : String)
    return { values: new Map([...data, ...entriesOf(object['stringData'], String)]), isComplete: true }
  }
  if (kind !== 'Secret') return undefined
  const sealed = context.find('SealedSecret', namespace, name)?.value['spec']
  if (isMapping(sealed)) {
    const templated = isMapping(sealed['template']) ? sealed['template']['data'] : undefined
    const values = new Map([sealed['encryptedData'], templated].flatMap(map => entriesOf(map, () => undefined)))
    return { values, isComplete: true }
  }
  return context.find('ExternalSecret', namespace, name) && { values: new Map(), isComplete: false }
}
