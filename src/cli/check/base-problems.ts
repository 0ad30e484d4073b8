import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { InputError } from '../../input/input-error.js'
import type { Omission } from '../../input/omissions.js'
import { isInFolder } from '../../input/paths.js'
import type { Input } from '../../input/targets.js'
import { groupBy } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { originOf } from '../formats/errors.js'
import { relativePath } from '../formats/report.js'
import type { Base } from './base.js'

export interface Problems extends Pick<Input, 'errors' | 'omissions'> {
  /** Whether what came from this file of the base may be missing only because something cannot be read now. */
  mayHide(file: string): boolean
}

function causeOf({ message }: InputError): string {
  return message.slice(message.indexOf(': ') + 2)
}

function asSentence(cause: string): string {
  return cause.replace(/\.?$/, '.')
}

/** Lines shift and files move, so neither counts. */
function keyOf(error: InputError): string {
  return `${basename(relativePath(originOf(error).file))}\n${causeOf(error)}`
}

function pathsOf(omissions: readonly Omission[]): Set<string> {
  return new Set(omissions.map(({ path }) => relativePath(path)))
}

/** What the base lacks for a cause that is gone now. Its old faults then look new, so that is said. */
function gapsIn(base: Base, mended: readonly InputError[], head: Input): Omission[] {
  const stillOmitted = pathsOf(head.omissions)
  const causes = [
    ...mended.map(error => ({ path: originOf(error).file, reason: asSentence(causeOf(error)) })),
    ...base.omissions.filter(
      ({ isFailure, isUnrendered, path }) => (isFailure ?? isUnrendered) && !stillOmitted.has(relativePath(path)),
    ),
  ]
  return causes.map(({ path, reason }) => ({
    path,
    reason: `Not read as it was at ${quote(base.ref)}, so its old findings count as new. The cause there: ${reason}`,
  }))
}

/** Only what a change makes unreadable is its error. */
export function problemsSince(base: Base, head: Input): Problems {
  const old = groupBy(base.errors, keyOf)
  const errors: InputError[] = []
  const omissions: Omission[] = []
  for (const error of head.errors) {
    const reason = `Unreadable, as it was at ${quote(base.ref)}: ${asSentence(causeOf(error))}`
    if (old.get(keyOf(error))?.pop()) omissions.push({ reason, path: originOf(error).file })
    else errors.push(error)
  }
  const failed = pathsOf(base.omissions.filter(({ isFailure }) => isFailure))
  for (const omission of head.omissions) {
    if (!omission.isFailure || failed.has(relativePath(omission.path))) omissions.push(omission)
    else errors.push(new InputError(omission.path, undefined, omission.reason))
  }
  omissions.push(...gapsIn(base, [...old.values()].flat(), head))

  const omitted = new Set(base.omissions.map(({ path, reason }) => `${relativePath(path)}\n${reason}`))
  const unread = [
    ...errors.map(error => originOf(error).file),
    ...head.omissions
      .filter(({ path, reason, hidesNothing }) => !hidesNothing && !omitted.has(`${relativePath(path)}\n${reason}`))
      .map(({ path }) => path),
  ]
  // A build takes files from anywhere, so any file that is still there may belong to the one that is missing.
  const lacksBuild = base.isRendered && unread.length > 0
  return {
    errors,
    omissions,
    mayHide: file => (lacksBuild && existsSync(file)) || unread.some(path => isInFolder(path, file)),
  }
}
