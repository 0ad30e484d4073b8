/** Traces what `helm template` printed back to the chart, by the `# Source:` comment above each document. */
import { readdirSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import { mapDefined } from '../util/collections.js'
import {
  localFolderOf,
  readChart,
  readIfPossible,
  vendoredPaths,
  type Chart,
  type Dependency,
} from './chart-metadata.js'
import type { Locate } from './documents.js'
import { loadYaml } from './go-yaml.js'
import type { Position } from './input-error.js'
import { positionFinder } from './locate.js'
import { offsetInTemplate, outlineOf } from './template-outline.js'

/** The chart that stands for a dependency which is not in `charts/`. */
type FindDependency = (parent: Chart, dependency: Dependency) => Chart | undefined
type Place = (value: unknown, steps: readonly string[]) => Position

/** Bounds the search for a piped chart, which may start in a home folder. */
const MOST_FOLDERS = 5_000

/** `shop/charts/db/templates/service.yaml` */
export function sourceOf(document: string): string | undefined {
  const source = /^\s*# Source: ([^\n]+)/.exec(document)?.[1]?.trim()
  return source && /^[^/]+\/(charts|templates|crds)\//.test(source) && !source.split(/[\\/]/).includes('..')
    ? source
    : undefined
}

function placeInTemplate(file: string): Place | undefined {
  const template = readIfPossible(file)
  if (template === undefined) return undefined
  const [documents, positionAt] = [outlineOf(template), positionFinder(file, template)]
  return (value, steps) => positionAt(offsetInTemplate(documents, value, steps))
}

/** `path` starts below the chart's name. */
function placeInChart(chart: Chart, path: readonly string[], findDependency: FindDependency): Place | undefined {
  const [folder, alias, ...rest] = path
  if (folder !== 'charts') return placeInTemplate(join(chart.folder, ...path))
  const dependency = chart.dependencies.find(listed => (listed.alias ?? listed.name) === alias)
  const subchart =
    mapDefined(vendoredPaths(chart.folder), readChart).find(({ name }) => name === (dependency?.name ?? alias)) ??
    (dependency && findDependency(chart, dependency))
  return (subchart && placeInChart(subchart, rest, findDependency)) ?? (dependency && (() => dependency.locate()))
}

/** Reads nothing until a field is located, and each template once. */
export class ChartOrigins {
  readonly #places = new Map<string, Place | undefined>()

  constructor(
    private readonly chartsNamed: (name: string) => readonly Chart[],
    private readonly findDependency: FindDependency,
  ) {}

  #placeOf(source: string): Place | undefined {
    if (!this.#places.has(source)) {
      const [name = '', ...path] = source.split('/')
      const places = mapDefined(this.chartsNamed(name), chart => placeInChart(chart, path, this.findDependency))
      this.#places.set(source, places.length === 1 ? places[0] : undefined)
    }
    return this.#places.get(source)
  }

  locator(source: string, value: () => unknown): Locate {
    return steps => {
      const position = this.#placeOf(source)?.(value(), steps) ?? { file: source, line: 1, column: 1, source: '' }
      return { ...position, isTemplate: true }
    }
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

/** The nearest first. */
function chartsBelow(start: string): Chart[] {
  const folders = [start]
  const withChart: string[] = []
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (entry.name === 'Chart.yaml') withChart.push(folder)
      else if (
        entry.isDirectory() &&
        folders.length < MOST_FOLDERS &&
        !/^(\.|(node_modules|templates)$)/.test(entry.name)
      )
        folders.push(join(folder, entry.name))
    }
  }
  return mapDefined(withChart, readChart)
}

/** For standard input: gives the places of a document that helm printed, in the chart of its name below `start`. */
export function pipedOrigins(start = '.'): (document: string) => Locate | undefined {
  let charts: Chart[] | undefined
  const origins = new ChartOrigins(
    wanted => (charts ??= chartsBelow(start)).filter(({ name }) => name === wanted),
    (parent, dependency) => {
      const folder = localFolderOf(parent, dependency)
      return folder === undefined ? undefined : readChart(folder)
    },
  )
  return document => {
    const source = sourceOf(document)
    // Parsed again, so that the values of a large input are not kept in memory.
    return source === undefined ? undefined : origins.locator(source, () => loadYaml(document))
  }
}
