import { readdirSync, readFileSync, statSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { isMapping, mapDefined } from '../util/collections.js'
import { compareText } from '../util/text.js'
import { readDocuments, type Locate } from './documents.js'
import { normalText } from './encoding.js'
import type { Position } from './input-error.js'

export interface Dependency {
  readonly name: string
  readonly alias: string | undefined
  /** A range. */
  readonly version: string | undefined
  readonly repository: string
  locate(): Position
}

export interface Chart {
  readonly folder: string
  readonly name: string
  readonly version: string | undefined
  readonly dependencies: readonly Dependency[]
}

interface ChartFile {
  readonly fields: Record<string, unknown>
  readonly locate: Locate
}

function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value) || (typeof value === 'number' ? String(value) : undefined)
}

/** What is wrong with a chart's files is for helm to say. */
export function readIfPossible(file: string): string | undefined {
  try {
    return statSync(file).isFile() ? normalText(readFileSync(file, 'utf8')) : undefined
  } catch {
    return undefined
  }
}

function readChartFile(file: string): ChartFile | undefined {
  const [first] = readDocuments(file, readIfPossible(file) ?? '')
  return first && 'value' in first && isMapping(first.value) ? { fields: first.value, locate: first.locate } : undefined
}

function dependenciesIn(file: ChartFile | undefined): Dependency[] | undefined {
  if (!file || !Array.isArray(file.fields.dependencies)) return undefined
  return mapDefined<[number, unknown], Dependency>(file.fields.dependencies.entries(), ([index, entry]) => {
    if (!isMapping(entry)) return undefined
    return {
      name: textOf(entry.name) ?? '',
      alias: textOf(entry.alias),
      version: textOf(entry.version),
      repository: textOf(entry.repository) ?? '',
      locate: () => file.locate(['dependencies', String(index), 'name']),
    }
  })
}

export function readChart(folder: string): Chart | undefined {
  const file = readChartFile(join(folder, 'Chart.yaml'))
  const name = textOf(file?.fields.name)
  if (!name) return undefined
  const dependencies = dependenciesIn(readChartFile(join(folder, 'requirements.yaml'))) ?? dependenciesIn(file) ?? []
  return { folder, name, version: textOf(file?.fields.version), dependencies }
}

/** The dependencies with the versions that `helm dependency update` chose. */
export function lockedDependencies({ folder }: Chart): Dependency[] {
  const lock = readChartFile(join(folder, 'Chart.lock')) ?? readChartFile(join(folder, 'requirements.lock'))
  return dependenciesIn(lock) ?? []
}

/** The folders and archives that helm loads from `charts/`. */
export function vendoredPaths(folder: string): string[] {
  const charts = join(folder, 'charts')
  const names = statSync(charts, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(charts) : []
  return names
    .filter(name => !/^[._]/.test(name))
    .sort(compareText)
    .map(name => join(charts, name))
}

/** The folder that a `file://` dependency names. */
export function localFolderOf({ folder }: Chart, { repository }: Dependency): string | undefined {
  if (!repository.startsWith('file://')) return undefined
  const path = repository.slice('file://'.length)
  return isAbsolute(path) ? path : join(folder, path)
}
