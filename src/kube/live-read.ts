import { reviewedType } from '../model/decode/index.js'
import type { Resource, Reviewed } from '../model/resources.js'
import { hasStatus, type Api } from './api.js'
import { versionOf } from './claims/sightings.js'
import { pathOf } from './feeds.js'

export interface LiveObject {
  readonly resource: Resource
  readonly version: string | undefined
}

/** The object as the API server has it now, whatever the watch has shown. Nothing, if it has none. */
export async function readLive(
  api: Api,
  { kind, key }: Pick<Reviewed, 'kind' | 'key'>,
  signal: AbortSignal,
): Promise<LiveObject | undefined> {
  const [namespace = '', name = ''] = key.split('/')
  const type = reviewedType(kind)
  try {
    const raw = await api.json({ path: `${pathOf({ type, namespace })}/${encodeURIComponent(name)}`, signal })
    return { resource: type.decode(raw, namespace), version: versionOf(raw) }
  } catch (error) {
    if (hasStatus(error, 404)) return undefined
    throw error
  }
}
