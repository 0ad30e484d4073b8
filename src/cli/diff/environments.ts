import { dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { copiesOf, nearestCopy, type Copy } from '../../engine/copies.js'
import { both, type Pair } from '../../explain/diff/side.js'
import type { Resource } from '../../model/resource.js'
import { distinctBy, groupBy, mapDefined } from '../../util/collections.js'
import type { Manifests } from './revisions.js'

export interface Environment {
  /** The folder that it is seen from. Absent where no object has several manifests. */
  readonly folder: string | undefined
  readonly manifests: Pair<readonly Resource[]>
}

/**
 * Several manifests of one object usually stand for several environments. As in `check`, a changed file then meets the
 * nearest copy of every other object.
 */
export function environmentsOf(manifests: Pair<Manifests>): Environment[] {
  const copies = both(manifests, side => copiesOf([...side.keys()], manifest => side.get(manifest) ?? ''))
  const objects = both(copies, side => groupBy(side, ({ identity }) => identity))
  const plain = {
    folder: undefined,
    manifests: both(objects, side => mapDefined(side.values(), same => same.at(-1)?.manifest)),
  }
  if (objects.before.size === copies.before.length && objects.after.size === copies.after.length) return [plain]

  const isNotIn =
    (side: ReadonlyMap<string, readonly Copy[]>) =>
    (copy: Copy): boolean =>
      !side
        .get(copy.identity)
        ?.some(other => other.file() === copy.file() && isDeepStrictEqual(other.manifest, copy.manifest))
  const changed = [...copies.after.filter(isNotIn(objects.before)), ...copies.before.filter(isNotIn(objects.after))]
  const views = distinctBy(changed, copy => copy.file()).map(anchor => ({
    folder: dirname(anchor.file()),
    chosen: both(objects, side => mapDefined(side.values(), same => nearestCopy(same, anchor))),
  }))
  const found = distinctBy(views, ({ chosen }) =>
    [...chosen.before, ...chosen.after].map(({ ordinal }) => ordinal).join(),
  )
  return found.length === 0
    ? [plain]
    : found.map(({ folder, chosen }) => ({
        folder: found.length > 1 ? folder : undefined,
        manifests: both(chosen, side => side.map(({ manifest }) => manifest)),
      }))
}
