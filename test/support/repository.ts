import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readRevisions } from '../../src/cli/check/base.js'
import type { CheckOptions } from '../../src/cli/check/options.js'
import { reviewInput } from '../../src/cli/check/review-input.js'
import { relativePath } from '../../src/cli/formats/report.js'
import { loadConfig } from '../../src/input/config.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { folderWith } from './folder.js'
import { gitIn } from './git.js'
import { decodeAll, toYaml } from './review.js'
import { createStore, storeFromState } from './store.js'

/** By path: a text, a list of manifests, or null to delete. */
export type Files = Record<string, string | readonly object[] | null>

export function edit(folder: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name)
    if (content === null) rmSync(path, { recursive: true })
    else {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, typeof content === 'string' ? content : toYaml(content))
    }
  }
  return folder
}

export function treeWith(files: Files): string {
  return edit(realpathSync(folderWith()), files)
}

export function commit(folder: string, files: Files): string {
  gitIn(edit(folder, files), 'add', '--all')
  gitIn(folder, 'commit', '--allow-empty', '--message', 'Change')
  return folder
}

/** A repository with one commit, on `main`. */
export function repositoryWith(files: Files): string {
  const folder = treeWith({})
  gitIn(folder, 'init', '--initial-branch', 'main')
  return commit(folder, files)
}

export interface Run extends Partial<CheckOptions> {
  readonly paths?: readonly string[]
  readonly stored?: readonly object[]
}

/** `check` in this process, run from the folder. `found` has a line for each finding, and `said` all their words. */
export async function checkIn(folder: string, { paths = ['.'], stored, ...flags }: Run = {}) {
  const home = process.cwd()
  process.chdir(folder)
  try {
    const loadedConfig = await loadConfig(flags.config, paths)
    const defaults = { namespace: 'default', format: 'text', offline: true, renderTimeout: 120 } as const
    const { input, base } = await readRevisions(paths, { ...defaults, ...flags, loadedConfig }, builtInCatalogue)
    const store = stored ? storeFromState(decodeAll(stored)) : createStore()
    const report = reviewInput(input, store, { mutated: Boolean(stored), now: 0, base })
    for (const { error } of report.failures) throw error
    return {
      ...report,
      found: report.findings
        .map(
          ({ severity, rule, object, position }) =>
            `${severity} ${rule} ${position ? relativePath(position.file) : object.key}`,
        )
        .sort(),
      said: report.findings.map(({ message, fix }) => `${message} ${fix}`).join('\n'),
    }
  } finally {
    process.chdir(home)
  }
}
