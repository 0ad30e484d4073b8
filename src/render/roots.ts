/** Finds what a repository may deploy by itself: charts, top-level kustomizations, and files that declare apps. */
import { basename, dirname, join, relative, resolve } from 'node:path'
import { localFolderOf, readChart, readIfPossible } from '../input/chart-metadata.js'
import type { Config } from '../input/config.js'
import { STDIN, type TextFile } from '../input/files.js'
import { isKustomizationFile, Layout } from '../input/layout.js'
import { concat, groupBy, mapDefined } from '../util/collections.js'
import { declaresApps } from './builder.js'
import { reachedBy } from './kustomize/build.js'
import type { App, Source } from './sources.js'

export interface Root {
  readonly app: App
  /** A folder or file. If an app reads it, it is no root after all. */
  readonly path: string
  /** The chart, where `path` is one of its values files. */
  readonly chart?: string
  /** The texts of its files that declare apps. */
  readonly declarations: readonly string[]
  /** Values that other files add to: they need not be complete. */
  readonly mayFail?: boolean
  /** A chart with templates of routes, and no values but its defaults. */
  readonly promisesRoutes?: boolean
  /** From the config file. */
  readonly target?: string
}

export interface Survey {
  readonly roots: readonly Root[]
  /** The manifests that belong to no chart or kustomization. */
  readonly loose: readonly TextFile[]
  /** Those at or below a kustomization that none lists. */
  readonly unlisted: readonly TextFile[]
}

export const ROUTE_KIND = /^(Ingress|\w*Route)$/
const VALUES_FILE = /^(values[-._][^\\/]+|[^\\/]+[-._]values|(values|envs?|environments)[\\/][^\\/]+)\.ya?ml$/
const COMMON_VALUES = /^(values[-._])?(common|base|global|shared|defaults?)([-._]values)?\.ya?ml$/

/** The files and folders that a build reads, as absolute paths. */
export function readBy(source: Source): string[] {
  if (source.type === 'chart') {
    const files = source.values.flatMap(values => ('file' in values ? values.file : []))
    return [...(typeof source.chart === 'string' ? [source.chart] : []), ...files].map(path => resolve(path))
  }
  return (source.type === 'files' ? source.files : [source.folder, ...reachedBy(source)]).map(path => resolve(path))
}

function appOf(name: string, source: Source, namespace?: string): App {
  return { name, sources: [source], namespace, destination: undefined }
}

function chartApp(chart: string, files: readonly string[], namespace: string, release?: string): App {
  const name = files.length > 0 ? `${chart} (${files.map(file => relative(chart, file)).join(', ')})` : chart
  const own = (readChart(chart)?.name ?? '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 53)
    .replace(/^-|-$/g, '')
  const values = files.map(file => ({ file }))
  return appOf(name, { type: 'chart', chart, release: release ?? (own || 'release'), namespace, values }, namespace)
}

/** Whether a values file is named as an addition to another: `values-prod-eu.yaml` to `values-prod.yaml`, all to `values-common.yaml`. */
function addsTo(file: string, other: string): boolean {
  if (COMMON_VALUES.test(basename(other))) return !COMMON_VALUES.test(basename(file))
  const stem = other.replace(/\.ya?ml$/, '')
  return file.startsWith(stem) && /^[-._].+\.ya?ml$/.test(file.slice(stem.length))
}

/** With its defaults, and with each values file beside it. */
function chartRoots(
  chart: string,
  files: readonly string[],
  templates: readonly TextFile[],
  namespace: string,
): Root[] {
  const declarations = templates.map(({ text }) => text).filter(declaresApps)
  const kinds = concat(templates, ({ text }) => [...text.matchAll(/^kind: *(\w+)/gm)])
  const variants = files.filter(file => VALUES_FILE.test(relative(chart, file)))
  return [
    {
      app: chartApp(chart, [], namespace),
      path: chart,
      declarations,
      mayFail: variants.length > 0,
      promisesRoutes: variants.length === 0 && kinds.some(([, kind = '']) => ROUTE_KIND.test(kind)),
    },
    ...variants.map(path => {
      const below = variants.filter(other => addsTo(path, other))
      const layers = [...below.sort((a, b) => (addsTo(a, b) ? 1 : -1)), path]
      const mayFail = variants.some(other => addsTo(other, path))
      return { app: chartApp(chart, layers, namespace), path, chart, declarations, mayFail }
    }),
  ]
}

function configuredRoots({ targets }: Config, namespace: string): Root[] {
  return targets.flatMap(({ name: target, charts }) =>
    charts.map(({ path, values = [], release, namespace: own }) => ({
      app: chartApp(path, values, own ?? namespace, release),
      path,
      declarations: [],
      target,
    })),
  )
}

export function survey(files: readonly TextFile[], config: Config, namespace: string): Survey {
  const paths = files.map(({ name }) => name)
  const layout = new Layout(paths)
  const declaring = new Map(
    files.filter(({ text }) => declaresApps(text)).map(({ name, text }) => [resolve(name), text]),
  )
  const declarationsIn = (some: readonly string[]): string[] => mapDefined(some, path => declaring.get(resolve(path)))

  const inChart = groupBy(files, ({ name }) => layout.chartOf(name))
  const outside = (inChart.get(undefined) ?? []).map(({ name }) => name)
  const charts = mapDefined(
    outside.filter(path => basename(path) === 'Chart.yaml'),
    path => readChart(dirname(path)) ?? { folder: dirname(path), name: '', version: undefined, dependencies: [] },
  )
  const kustomizations = mapDefined(outside.filter(isKustomizationFile), path => layout.kustomizationIn(dirname(path)))
    .filter(({ fields }) => !('spec' in fields))
    .map(({ folder, isComponent }) => {
      const source = { type: 'kustomization', folder } as const
      return { source, isComponent, reads: readBy(source).filter(path => path !== resolve(folder)) }
    })
  const parts = new Set([
    ...concat(kustomizations, ({ reads }) => reads),
    ...concat(charts, chart => mapDefined(chart.dependencies, dependency => localFolderOf(chart, dependency))).map(
      folder => resolve(folder),
    ),
  ])
  const isTop = (folder: string): boolean => !parts.has(resolve(folder))

  const unclaimed = new Set(outside.filter(isTop))
  const rest = groupBy(
    files.filter(({ name }) => unclaimed.has(name)),
    ({ name, discovered }) => name !== STDIN && discovered && layout.roleOf(name) !== undefined,
  )
  const loose = rest.get(false) ?? []
  const roots = [
    ...configuredRoots(config, namespace),
    ...kustomizations
      .filter(({ source, isComponent }) => !isComponent && isTop(source.folder))
      .map(({ source, reads }) => ({
        app: appOf(source.folder, source),
        path: source.folder,
        declarations: declarationsIn(reads),
      })),
    ...charts
      .filter(({ folder }) => isTop(folder) && !isLibrary(folder))
      .flatMap(({ folder }) => chartRoots(folder, outside, inChart.get(folder) ?? [], namespace)),
    ...loose
      .filter(({ name }) => declaring.has(resolve(name)))
      .map(({ name: path }) => ({
        app: appOf(path, { type: 'files', files: [path] }),
        path,
        declarations: declarationsIn([path]),
      })),
  ]
  return { roots, loose, unlisted: rest.get(true) ?? [] }
}

function isLibrary(folder: string): boolean {
  return /^type: *["']?library/m.test(readIfPossible(join(folder, 'Chart.yaml')) ?? '')
}
