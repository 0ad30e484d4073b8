import { relative } from 'node:path'
import { both, type Pair } from '../../explain/diff/side.js'
import { loadConfig } from '../../input/config.js'
import { digestOf } from '../../input/digest.js'
import type { Omission } from '../../input/omissions.js'
import type { Input } from '../../input/targets.js'
import type { Catalogue } from '../../model/catalogue.js'
import { identityOf, type Resource } from '../../model/resource.js'
import { NONE } from '../../util/collections.js'
import { problemsSince } from '../check/base-problems.js'
import { pairTargets } from '../check/base-targets.js'
import { readRevisions, toBaseTarget, type BaseTarget } from '../check/base.js'
import type { ReadOptions } from '../check/options.js'
import { EXCLUDED, readInput } from '../check/read-input.js'
import { originOf } from '../formats/errors.js'
import { relativePath } from '../formats/report.js'

/** The two sides of `diff`, as they are read from files. */

/** Each manifest, with its file as seen from its side's root. */
export type Manifests = ReadonlyMap<Resource, string>

export interface NotCompared extends Pick<Omission, 'reason' | 'path'> {
  /** False where both sides have the same bytes there. */
  readonly differs: boolean
}

export interface Revisions {
  readonly targets: readonly { readonly name: string | undefined; readonly manifests: Pair<Manifests> }[]
  readonly notCompared: readonly NotCompared[]
}

type Unread = Pick<Omission, 'reason' | 'path'> & { readonly digest: string }

function unreadIn({ omissions, errors }: Pick<Input, 'omissions' | 'errors'>): Unread[] {
  const unreadable = errors.map(error => ({ reason: `Unreadable: ${error.message}`, path: originOf(error).file }))
  return [...omissions.filter(({ reason }) => reason !== EXCLUDED), ...unreadable].map(({ reason, path }) => ({
    reason,
    path: relativePath(path),
    digest: digestOf(path),
  }))
}

function notComparedIn({ before, after }: Pair<readonly Unread[]>): NotCompared[] {
  const digests = both({ before, after }, side => new Set(side.map(({ digest }) => digest)))
  const paths = new Set(after.map(({ path }) => path))
  return [...before.filter(({ path, digest }) => !paths.has(path) && !digests.after.has(digest)), ...after].map(
    ({ reason, path, digest }) => ({
      reason,
      path,
      differs: !digests.before.has(digest) || !digests.after.has(digest),
    }),
  )
}

function paired(before: readonly BaseTarget[], after: Input): Revisions['targets'] {
  const [[onlyBefore, ...moreBefore], [onlyAfter, ...moreAfter]] = [before, after.targets]
  // One environment may be compared with another, or with one in which every object is new.
  if (onlyBefore && onlyAfter && moreBefore.length + moreAfter.length === 0)
    return [{ name: undefined, manifests: { before: onlyBefore.files, after: toBaseTarget(onlyAfter).files } }]
  return pairTargets(before, after.targets).map(({ head, base }) => ({
    name: head.name,
    manifests: { before: base, after: toBaseTarget(head).files },
  }))
}

/** What cannot be read would look deleted. */
function refuseErrors({ errors }: Pick<Input, 'errors'>): void {
  if (errors.length > 0) throw new AggregateError(errors)
}

async function readSide(path: string, options: ReadOptions, catalogue: Catalogue): Promise<Input> {
  return readInput([path], { ...options, loadedConfig: await loadConfig(options.config, [path]) }, catalogue)
}

/** Without `before`, the manifests are compared with the state alone. */
export async function readTwoPaths(
  paths: { readonly before: string | undefined; readonly after: string },
  options: ReadOptions,
  catalogue: Catalogue,
): Promise<Revisions> {
  const nothing: Input = { targets: NONE, errors: NONE, omissions: NONE }
  const inputs = {
    before: paths.before === undefined ? nothing : await readSide(paths.before, options, catalogue),
    after: await readSide(paths.after, options, catalogue),
  }
  refuseErrors({ errors: [...inputs.before.errors, ...inputs.after.errors] })
  const below = (root: string, files: Manifests): Manifests =>
    new Map([...files].map(([manifest, file]) => [manifest, relative(root, file)]))
  return {
    targets: paired(inputs.before.targets.map(toBaseTarget), inputs.after).map(({ name, manifests }) => ({
      name,
      manifests: { before: below(paths.before ?? '.', manifests.before), after: below(paths.after, manifests.after) },
    })),
    notCompared: notComparedIn(both(inputs, unreadIn)),
  }
}

export async function readSince(
  paths: readonly string[],
  options: ReadOptions,
  catalogue: Catalogue,
): Promise<Revisions> {
  let unreadBefore: readonly Unread[] = NONE
  const settings = { ...options, loadedConfig: await loadConfig(options.config, paths) }
  const { input, base } = await readRevisions(paths, settings, catalogue, old => (unreadBefore = unreadIn(old)))
  if (!base) throw new Error('no base was read')
  const problems = problemsSince(base, input)
  refuseErrors(problems)
  const withHidden = ({ before, after }: Pair<Manifests>): Pair<Manifests> => {
    const present = new Set([...after.keys()].map(identityOf))
    const hidden = [...before].filter(([old, file]) => !present.has(identityOf(old)) && problems.mayHide(file))
    return { before, after: new Map([...hidden, ...after]) }
  }
  return {
    targets: paired(base.targets, input).map(({ name, manifests }) => ({ name, manifests: withHidden(manifests) })),
    notCompared: notComparedIn({ before: unreadBefore, after: unreadIn(input) }),
  }
}
