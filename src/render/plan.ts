/** Decides in which order roots are built, so that few are built alone and then turn out to be part of an app. */
import { join, resolve, sep } from 'node:path'
import { concat, distinct } from '../util/collections.js'
import { follow, type Followed, type Surroundings } from './follow.js'
import { readBy, type Root } from './roots.js'

export interface Deployment extends Followed {
  readonly root: Root
  /** What its apps read, as absolute paths. */
  readonly reads: ReadonlySet<string>
}

/** What the declarations seem to point at. It is a guess, made without building, on which no verdict rests. */
export function pathsNamedIn({ declarations }: Root): string[] {
  return distinct(
    concat(declarations, text => [...text.matchAll(/\bpath["']? ?: *["']?([\w./-]+)/g)].map(([, path = '']) => path)),
  )
}

/** A chart that declares apps has one root for each cluster. Another chart is deployed as its apps say, if it has any. */
function isPartOf(root: Root, { root: other, reads }: Deployment): boolean {
  const path = root.declarations.length > 0 ? root.path : (root.chart ?? root.path)
  return root !== other && root.target === undefined && reads.has(resolve(path))
}

/** Those that declare apps and that the fewest others point at; at last, all that declare none. */
function nextWave(pending: readonly Root[], repositoryRoot: string): readonly Root[] {
  const declaring = pending.filter(({ declarations, target }) => declarations.length > 0 || target !== undefined)
  if (declaring.length === 0) return pending
  const pointers = declaring.map(root => ({
    root,
    at: pathsNamedIn(root).map(path => resolve(join(repositoryRoot, path)) + sep),
  }))
  const counts = declaring.map(root => {
    const own = resolve(root.path) + sep
    const source = root.chart ?? root.path
    return pointers.filter(
      ({ root: other, at }) => (other.chart ?? other.path) !== source && at.some(path => own.startsWith(path)),
    ).length
  })
  const least = Math.min(...counts)
  return declaring.filter((_, index) => counts[index] === least)
}

async function deploy(root: Root, around: Surroundings): Promise<Deployment> {
  const followed = await follow(root.app, around)
  const apps = followed.deliveries.slice(root.target === undefined ? 1 : 0).map(({ app }) => app)
  return { ...followed, root, reads: new Set(concat(apps, ({ sources }) => concat(sources, readBy))) }
}

/** Builds every root that is no part of another. */
export async function deployAll(
  roots: readonly Root[],
  surroundings: (root: Root) => Surroundings,
  repositoryRoot: string,
): Promise<Deployment[]> {
  const built = new Set<Deployment>()
  for (let pending = roots; pending.length > 0;) {
    const wave = new Set(nextWave(pending, repositoryRoot))
    const more = await Promise.all([...wave].map(root => deploy(root, surroundings(root))))
    for (const deployment of more) built.add(deployment)
    pending = pending.filter(root => !wave.has(root) && !more.some(deployment => isPartOf(root, deployment)))
  }
  // One by one, so that of two which deploy each other one stays.
  for (const deployment of [...built].reverse())
    if ([...built].some(other => isPartOf(deployment.root, other))) built.delete(deployment)
  return [...built]
}
