import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { KUSTOMIZATION_NAMES, readKustomization, type Kustomization } from './kustomization.js'

const CHART_PARTS = new Set(['templates', 'charts', 'crds', 'ci'])

/** The folders that hold a path, from the nearest up. They stay relative if it is. */
function* foldersAbove(path: string): Iterable<string> {
  for (let folder = dirname(path); ; folder = join(folder, '..')) {
    yield folder
    if (dirname(resolve(folder)) === resolve(folder)) return
  }
}

export function isKustomizationFile(path: string): boolean {
  return KUSTOMIZATION_NAMES.some(name => name === basename(path))
}

/** Says which files belong to a chart or a kustomization, and so are no manifests by themselves. */
export class Layout {
  readonly #charts = new Map<string, boolean>()
  readonly #kustomizations = new Map<string, Kustomization | undefined>()
  readonly #parts = new Map<string, 'resource' | 'patch' | 'data'>()

  /** A patch may lie anywhere, so the kustomizations among `files` are read first. */
  constructor(files: readonly string[]) {
    for (const file of files.filter(isKustomizationFile)) this.kustomizationIn(dirname(file))
  }

  #isChart(folder: string): boolean {
    const known = this.#charts.get(folder) ?? existsSync(join(folder, 'Chart.yaml'))
    this.#charts.set(folder, known)
    return known
  }

  /** The outermost chart that has this path among its templates or subcharts. */
  chartOf(path: string): string | undefined {
    let [chart, below]: [string | undefined, string] = [undefined, path]
    for (const folder of foldersAbove(path)) {
      const part = basename(resolve(below))
      if (CHART_PARTS.has(part) && this.#isChart(folder)) chart = folder
      below = folder
    }
    return chart
  }

  kustomizationIn(folder: string): Kustomization | undefined {
    const key = resolve(folder)
    if (this.#kustomizations.has(key)) return this.#kustomizations.get(key)
    const found = readKustomization(folder)
    this.#kustomizations.set(key, found)
    for (const file of found?.otherFiles ?? [])
      if (!this.#parts.has(resolve(file))) this.#parts.set(resolve(file), 'data')
    for (const file of found?.patches ?? [])
      if (this.#parts.get(resolve(file)) !== 'resource') this.#parts.set(resolve(file), 'patch')
    for (const file of found?.resources ?? []) this.#parts.set(resolve(file), 'resource')
    return found
  }

  /** What the kustomizations make of a file. `unlisted`: it lies at or below one, and none names it. */
  roleOf(path: string): 'resource' | 'patch' | 'data' | 'unlisted' | undefined {
    const above = [...foldersAbove(path)].filter(folder => this.kustomizationIn(folder))
    return this.#parts.get(resolve(path)) ?? (above.length > 0 ? 'unlisted' : undefined)
  }
}
