import { existsSync, readFileSync, realpathSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { relative } from 'node:path'
import type { FileEdit } from '../../fix/place-patch.js'
import { inCopyWith, withDrafts, type Drafts } from '../../fix/trial-input.js'
import { NO_CONFIG } from '../../input/config.js'
import { isFolder } from '../../input/files.js'
import { InputError } from '../../input/input-error.js'
import { isInFolder } from '../../input/paths.js'
import type { Input } from '../../input/targets.js'
import type { Catalogue } from '../../model/catalogue.js'
import { findCheckout } from '../../render/checkout.js'
import { distinct, distinctBy } from '../../util/collections.js'
import { counted, messageOf, quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'
import { labelOf, unfolded, type PlacedFinding } from '../formats/report.js'
import { onceAcrossTargets } from '../formats/targets.js'
import { forCopy } from './base.js'
import { draftsOf, planFixes, type Left, type Repair } from './fix-plan.js'
import type { CheckOptions } from './options.js'
import { exclusion, readInput } from './read-input.js'
import type { Checked } from './review-input.js'

export interface Fixing {
  readonly paths: readonly string[]
  readonly options: CheckOptions
  readonly catalogue: Catalogue
  readonly review: (input: Input) => Checked
  /** Gets each line about what was changed and what was left. */
  readonly say: (line: string) => void
}

async function reviewBuiltWith(drafts: Drafts, { paths, options, catalogue, review }: Fixing): Promise<Checked> {
  const near = paths.map(path => relative('.', path) || '.')
  const checkout = findCheckout(near[0] ?? '.')
  const roots = near.map(path => (isInFolder(checkout.root, path) ? checkout.root : findCheckout(path).root))
  const settings = { ...(await forCopy(options, checkout.root)), checkout }
  return inCopyWith(drafts, distinct(roots), async () => review(await readInput(near, settings, catalogue)))
}

function refusePipes(paths: readonly string[]): void {
  const pipe = paths.find(path => path === '-' || (existsSync(path) && !isFolder(path) && !statSync(path).isFile()))
  if (pipe !== undefined)
    throw new UsageError(`--fix with --render reads its input again, so it takes files and folders, not ${quote(pipe)}`)
}

/** A link or a kustomization may lead to files that the user did not name. */
function guardOf({ paths, options }: Fixing): (edit: FileEdit) => string | undefined {
  const given = paths.filter(path => path !== '-' && existsSync(path)).map(path => realpathSync(path))
  const isExcluded = exclusion(paths, options, options.loadedConfig ?? NO_CONFIG)
  return ({ file, position }) => {
    if (!given.some(path => isInFolder(path, file.path))) return 'the file is outside the given paths'
    if (isExcluded?.(position.file) || isExcluded?.(relative('.', file.path))) return 'the file is excluded'
    return file.isWritable() ? undefined : 'the file is read-only'
  }
}

/** In place, so that the mode, the owner and all links stay. Gives the files that could not be written. */
function write(repairs: readonly Repair[], drafts: Drafts): Map<string, InputError> {
  const failures = new Map<string, InputError>()
  const edits = repairs.flatMap(repair => repair.edits)
  for (const { file, position } of distinctBy(edits, edit => edit.file)) {
    try {
      if (!readFileSync(file.path).equals(file.bytes)) throw new Error('it has changed since it was read')
      const bytes = drafts.get(file.path) ?? file.bytes
      // Not emptied first, or a full disk would leave nothing of it.
      writeFileSync(file.path, bytes, { flag: 'r+' })
      truncateSync(file.path, bytes.length)
    } catch (error) {
      failures.set(file.path, new InputError(position.file, undefined, `--fix cannot write it: ${messageOf(error)}`))
    }
  }
  return failures
}

function fixedLine({ file, position, start, end, text }: FileEdit, { findings }: Repair): string {
  const rules = distinct(findings.map(({ rule }) => rule)).join(', ')
  const [was, now] = [file.text.slice(start, end), text].map(part => part.replace(/\s+/g, ' ').trim() || '(nothing)')
  return `${position.file}:${position.line}: fixed [${rules}] ${was} -> ${now}`
}

function leftLine({ finding: { position, object, rule }, reason }: Left): string {
  const place = position ? `${position.file}:${position.line}` : labelOf(object)
  return `${place}: not fixed [${rule}]: ${reason}`
}

function closingLine(made: readonly FileEdit[], left: number, remaining: readonly PlacedFinding[]): string {
  const files = counted(distinct(made.map(({ file }) => file.path)).length, 'file')
  const offered = onceAcrossTargets(unfolded(remaining)).filter(({ patch }) => patch && !patch.safe).length
  return [
    made.length > 0 ? `--fix made ${counted(made.length, 'change')} in ${files}.` : '--fix changed nothing.',
    ...(left > 0 ? [`${counted(left, 'certain patch was', 'certain patches were')} left.`] : []),
    ...(offered > 0
      ? [`${counted(offered, 'patch is', 'patches are')} not certain, and only offered: see --format json.`]
      : []),
  ].join(' ')
}

/** Writes the certain patches into the files, and reports what remains. */
export async function fixInput(original: Input, fixing: Fixing): Promise<Checked> {
  const { paths, options, catalogue, review, say } = fixing
  if (options.render) refusePipes(paths)
  const reading = { catalogue, namespace: options.namespace }
  const whyNot = guardOf(fixing)
  const made: FileEdit[] = []
  let input = original
  // One repair may clear the way for another. Each round removes a finding and adds none, so this ends.
  for (;;) {
    const report = review(input)
    const { repairs, left } = await planFixes(report, {
      whyNot,
      reviewWith: async drafts =>
        options.render ? reviewBuiltWith(drafts, fixing) : review(withDrafts(input, drafts, reading)),
    })
    if (repairs.length === 0) {
      const lines = distinct(left.map(leftLine))
      for (const line of [...lines, closingLine(made, lines.length, report.findings)]) say(line)
      return report
    }
    const drafts = draftsOf(repairs)
    const failures = write(repairs, drafts)
    for (const repair of repairs)
      for (const edit of repair.edits.filter(({ file }) => !failures.has(file.path))) {
        made.push(edit)
        say(fixedLine(edit, repair))
      }
    const written = new Map([...drafts].filter(([path]) => !failures.has(path)))
    input = options.render ? await readInput(paths, options, catalogue) : withDrafts(input, written, reading)
    if (failures.size > 0) return review({ ...input, errors: [...input.errors, ...failures.values()] })
  }
}
