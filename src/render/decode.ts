import { isDeepStrictEqual } from 'node:util'
import { noManifests, readDocument } from '../input/manifests.js'
import type { PathMatcher } from '../input/path-globs.js'
import { sortUnfilled, type Plain } from '../input/tree.js'
import type { Catalogue } from '../model/catalogue.js'
import { reviewedKindsLike } from '../input/mistakes.js'
import type { Deployed } from './deployer.js'

/** The same object from the same place, which two apps or an app and its parent deploy. */
function isRepeat(a: Deployed, b: Deployed): boolean {
  return isDeepStrictEqual(a.value, b.value) && a.locate([]).file === b.locate([]).file
}

/** Decodes what goes to one cluster. */
export function decodeAll(
  objects: readonly Deployed[],
  catalogue: Catalogue,
  isExcluded: PathMatcher | undefined,
): Plain {
  const found: Plain = { ...noManifests(), omissions: [] }
  const generated = new Map<string, number>()
  const copies = new Map<string, Deployed[]>()
  for (const object of objects) {
    const { value, locate, group, kind, namespace, name } = object
    const key = [group, kind, namespace, name].join(' ')
    const earlier = copies.get(key) ?? []
    if (earlier.some(copy => isRepeat(copy, object)) || isExcluded?.(locate([]).file)) continue
    copies.set(key, [...earlier, object])
    const own = { ...found, errors: [] }
    readDocument(value, { catalogue, namespace, discovered: true, locate, generated }, own)
    const { errors, omissions } = sortUnfilled(own.errors)
    found.omissions.push(...omissions)
    // A chart's Secret or Deployment may well be left for a later step to fill in.
    if (reviewedKindsLike(kind, catalogue).length > 0 && !object.mayLackValues) found.errors.push(...errors)
    else
      found.omissions.push(
        ...errors.map(({ file, reason }) => ({
          reason: `Cannot be read${object.mayLackValues ? ', maybe for a value that the chart was built without' : ''}, so rules do not see it. ${reason}`,
          path: file,
        })),
      )
  }
  return found
}
