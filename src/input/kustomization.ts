/** What a kustomization file refers to. Paths are relative to the working directory, and normalised. */
import { existsSync, readFileSync, statSync } from 'node:fs'
import { isAbsolute, join, relative } from 'node:path'
import { distinct, isMapping } from '../util/collections.js'
import { messageOf } from '../util/text.js'
import { readDocuments, type Locate } from './documents.js'
import { decodeText } from './encoding.js'

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'] as const

/** The fields that name a file or a folder. `*` is each item of a list. */
const FIELDS_BY_ROLE = {
  resource: ['resources.*', 'bases.*'],
  component: ['components.*'],
  patch: ['patches.*', 'patches.*.path', 'patchesStrategicMerge.*', 'patchesJson6902.*.path'],
  data: ['configMapGenerator', 'secretGenerator'].flatMap(list =>
    ['files.*', 'envs.*', 'env'].map(field => `${list}.*.${field}`),
  ),
  generator: ['generators.*'],
  transformer: ['transformers.*'],
  validator: ['validators.*'],
  values: ['helmCharts.*.valuesFile', 'helmCharts.*.additionalValuesFiles.*'],
  setting: ['replacements.*.path', 'configurations.*', 'crds.*', 'openapi.path'],
}
export type Role = keyof typeof FIELDS_BY_ROLE
const ROLES = Object.keys(FIELDS_BY_ROLE).filter((role): role is Role => role in FIELDS_BY_ROLE)

export interface Reference {
  readonly role: Role
  /** Where the kustomization says it. */
  readonly steps: readonly string[]
  /** A URL if it is remote. A local one need not exist. */
  readonly path: string
  readonly isRemote: boolean
  /** The `key=` in front of a generator's file, or nothing. */
  readonly prefix: string
}

export interface Kustomization {
  readonly folder: string
  readonly file: string
  readonly isComponent: boolean
  readonly fields: Readonly<Record<string, unknown>>
  readonly locate: Locate
  readonly references: readonly Reference[]
  /** Local files and folders, from `resources`, `bases` and `components`. */
  readonly resources: readonly string[]
  readonly patches: readonly string[]
  /** All else that it reads, the folders of local charts too. None of it is an object by itself. */
  readonly otherFiles: readonly string[]
  readonly remotes: readonly string[]
  /** Why the file cannot be read. The lists are then empty. */
  readonly problem?: string
}

export interface Field {
  readonly steps: readonly string[]
  readonly value: unknown
}

/** The fields that a pattern such as `patches.*.path` finds. kustomize ignores the case of their names. */
export function fieldsAt(root: unknown, pattern: string): Field[] {
  const below = ({ steps, value }: Field, step: string): Field[] => {
    if (step === '*')
      return Array.isArray(value) ? value.map((item: unknown, at) => ({ steps: [...steps, `${at}`], value: item })) : []
    if (!isMapping(value)) return []
    const keys = Object.keys(value).filter(key => key.toUpperCase() === step.toUpperCase())
    return keys.map(key => ({ steps: [...steps, key], value: value[key] }))
  }
  return pattern
    .split('.')
    .reduce<Field[]>((found, step) => found.flatMap(field => below(field, step)), [{ steps: [], value: root }])
}

export function valueAt(root: unknown, pattern: string): unknown {
  return fieldsAt(root, pattern)[0]?.value
}

export function textAt(root: unknown, pattern: string): string | undefined {
  const value = valueAt(root, pattern)
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** The lists whose items may be YAML or JSON instead of a path. */
const TAKES_INLINE = /^(patchesStrategicMerge|generators|transformers|validators|paths)\.\*$/

/** An object has at least two fields, so it takes several lines or braces. */
function isInline(text: string): boolean {
  return !isRemote(text) && /^\s*\{|:[^]*\n[^]*:/.test(text)
}

/** All that kustomize would download or clone: a URL, `user@host:repository`, or a path at github.com. */
function isRemote(text: string): boolean {
  return /^(git::|[a-z][a-z\d+.-]*:\/\/|https?:|[a-z][a-z\d-]*@|github\.com[/:])/i.test(text)
}

function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? relative('.', path) || '.' : join(folder, path, '.')
}

/** The paths in the fields that these patterns find. */
export function referencesAt(folder: string, fields: unknown, role: Role, patterns: readonly string[]): Reference[] {
  return patterns.flatMap(pattern =>
    fieldsAt(fields, pattern).flatMap(({ steps, value }) => {
      if (typeof value !== 'string' || value === '' || (TAKES_INLINE.test(pattern) && isInline(value))) return []
      const prefix = pattern.endsWith('files.*') ? value.slice(0, value.indexOf('=') + 1) : ''
      const text = value.slice(prefix.length)
      return { role, steps, prefix, isRemote: isRemote(text), path: isRemote(text) ? text : pathFrom(folder, text) }
    }),
  )
}

/** Where kustomize looks for an item of `helmCharts` before it pulls the chart. */
export function chartFolderOf({ folder, fields }: Pick<Kustomization, 'folder' | 'fields'>, chart: unknown): string {
  const home = pathFrom(folder, textAt(fields, 'helmGlobals.chartHome') ?? 'charts')
  const [name = '', repo, version] = ['name', 'repo', 'version'].map(field => textAt(chart, field))
  return join(home, repo && version ? `${name}-${version}` : '', name)
}

/** A kustomization with these fields, which need not be on disk. */
export function kustomizationOf(given: Pick<Kustomization, 'folder' | 'file' | 'fields' | 'locate'>): Kustomization {
  const references = ROLES.flatMap(role => referencesAt(given.folder, given.fields, role, FIELDS_BY_ROLE[role]))
  const local = (roles: readonly Role[]): string[] =>
    distinct(references.filter(({ role, isRemote }) => !isRemote && roles.includes(role)).map(({ path }) => path))
  const charts = fieldsAt(given.fields, 'helmCharts.*').map(({ value }) => chartFolderOf(given, value))
  return {
    ...given,
    isComponent: given.fields['kind'] === 'Component',
    references,
    resources: local(['resource', 'component']),
    patches: local(['patch']),
    otherFiles: [
      ...local(['data', 'generator', 'transformer', 'validator', 'values', 'setting']),
      ...charts.filter(chart => existsSync(chart)),
    ],
    remotes: distinct(references.filter(({ isRemote }) => isRemote).map(({ path }) => path)),
  }
}

export function kustomizationFileIn(folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map(name => join(folder, name)).find(file => existsSync(file) && statSync(file).isFile())
}

function firstDocument(file: string): Pick<Kustomization, 'fields' | 'locate'> {
  const [document] = readDocuments(file, decodeText(readFileSync(file)).text)
  if (!document) throw new Error(`${file} is empty`)
  if ('error' in document) throw document.error
  if (!isMapping(document.value)) throw new Error(`${file} is not a map of fields`)
  return { fields: document.value, locate: document.locate }
}

export function readKustomization(folder: string): Kustomization | undefined {
  const file = kustomizationFileIn(folder)
  if (!file) return undefined
  try {
    return kustomizationOf({ folder, file, ...firstDocument(file) })
  } catch (error) {
    const locate: Locate = () => ({ file, line: 1, column: 1, source: '' })
    return { ...kustomizationOf({ folder, file, fields: {}, locate }), problem: messageOf(error) }
  }
}
