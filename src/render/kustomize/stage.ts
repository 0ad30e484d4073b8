/**
 * Copies each kustomization of a build into a scratch folder, with paths that lead back to the repository. Every path
 * passes through here, which is what keeps kustomize off the network and inside the repository.
 */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isFolder } from '../../input/files.js'
import { fieldsAt, textAt, type Kustomization, type Reference } from '../../input/kustomization.js'
import type { Omission } from '../../input/omissions.js'
import { isMapping } from '../../util/collections.js'
import { buildChart } from '../helm/build.js'
import { BuildError, type Workspace } from '../workspace.js'
import { chartSourceOf } from './charts.js'
import { documentsIn, documentsOf, isEncrypted, type Document, type Settings } from './documents.js'
import { Gap, reasonFor } from './gaps.js'
import { Edits, Layer } from './layer.js'
import { filesOfPlugin, isBuiltIn } from './built-in.js'
import { kustomizationAt } from './top.js'
import { dropReplacements, dropVars } from './unfilled.js'

export const CHARTS_FILE = 'helm-charts.json'
/** Bases that list each other twice double the work at each level. */
const MAX_LAYERS = 20_000
const LISTS_ONLY = new Set(['apiVersion', 'kind', 'metadata', 'resources', 'bases'])

/** kustomize tries an inline patch that it cannot parse as a path. With a line break at its end, that finds no file. */
function endInlinePatches(edits: Edits, fields: unknown, pattern: string): void {
  for (const { steps, value } of fieldsAt(fields, pattern))
    if (typeof value === 'string') edits.replace(steps, `${value}\n`)
}

export class Stage {
  readonly folder: string
  readonly top: Layer
  readonly omissions: Omission[] = []
  /** The kinds and names that the generators which were left out would have made or changed. */
  readonly #ungenerated = new Set<string>()
  #layers = 0

  /** Throws a BuildError if a part that changes other objects cannot be had. */
  constructor(
    top: Kustomization,
    private readonly workspace: Workspace,
  ) {
    this.top = this.#layerOf(top, undefined)
    this.folder = workspace.newFolder()
  }

  /** Leaves out a part that only adds objects. */
  leaveOut(layer: Layer, steps: readonly string[], error: unknown, name = layer.kustomization.file): void {
    if (!(error instanceof BuildError)) throw error
    layer.edits.replace(steps)
    layer.isPartial = true
    const path = error instanceof Gap ? error.path : `${name} (${error.message})`
    const reason = reasonFor(error instanceof Gap ? error.kind : 'unbuilt')
    this.omissions.push({ reason, path, ...(error.isFailure && { isFailure: true }) })
  }

  /** Builds the charts, and writes all the copies. */
  async prepare(): Promise<void> {
    const layers = this.top.all()
    await Promise.all(layers.map(layer => this.#addCharts(layer)))
    // kustomize would not miss a generator that merges into another, and would copy the other's placeholders.
    const isLost = (source: unknown): boolean =>
      this.#ungenerated.has(`${textAt(source, 'kind') ?? ''}/${textAt(source, 'name') ?? ''}`)
    for (const layer of layers) {
      if (this.#ungenerated.size > 0 && layer.mayLackObjects()) {
        dropReplacements(layer, isLost)
        dropVars(layer, isLost)
      }
      this.write(layer)
    }
  }

  write(layer: Layer): void {
    const folder = join(this.folder, layer.id)
    const edited = layer.edits.appliedTo(layer.kustomization.fields)
    const resources = fieldsAt(edited, 'resources.*').map(({ value }) => value)
    const items = layer.chartObjects.map(({ value }) => value)
    const fields = {
      ...(isMapping(edited) && edited),
      ...(items.length > 0 && { resources: [...resources, CHARTS_FILE] }),
      buildMetadata: ['originAnnotations', ...(layer.asksFor('managedByLabel') ? ['managedByLabel'] : [])],
    }
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'kustomization.yaml'), JSON.stringify(fields))
    if (items.length > 0)
      writeFileSync(join(folder, CHARTS_FILE), items.map(item => JSON.stringify(item)).join('\n---\n'))
  }

  #layerOf(kustomization: Kustomization, parent: Layer | undefined): Layer {
    const { file, fields, problem, references } = kustomization
    if (!this.workspace.repository.holds(file)) throw new Gap('outside', file)
    if (problem) throw new BuildError(problem, true)
    if (parent?.lineage().some(above => above.kustomization.file === file))
      throw new BuildError(`${file} lists itself, directly or through another kustomization`, true)
    if (this.#layers >= MAX_LAYERS) throw new BuildError(`it lists more than the limit of ${MAX_LAYERS} kustomizations`)
    const layer = new Layer(`${this.#layers++}`, kustomization, parent)
    endInlinePatches(layer.edits, fields, 'patchesStrategicMerge.*')
    for (const reference of references) this.#add(layer, reference)
    this.#addPlugins(layer)
    // Validators change nothing, and charts are built apart.
    for (const name of ['validators', 'helmCharts', 'helmGlobals'])
      for (const { steps } of fieldsAt(fields, name)) layer.edits.replace(steps)
    for (const { steps } of fieldsAt(fields, 'helmChartInflationGenerator'))
      this.leaveOut(layer, steps, new BuildError('helmChartInflationGenerator is not supported; use helmCharts'))
    return layer
  }

  #add(layer: Layer, reference: Reference): void {
    const { role, steps, path } = reference
    if (role === 'component') layer.edits.replace(steps, this.#listed(layer, reference))
    else if (role === 'patch' || role === 'setting') layer.edits.replace(steps, this.#pathTo(reference))
    else if (role === 'data') this.#addData(layer, reference)
    else if (role === 'resource') {
      try {
        layer.edits.replace(steps, this.#listed(layer, reference))
      } catch (error) {
        this.leaveOut(layer, steps, error, path)
      }
    }
  }

  #addData(layer: Layer, reference: Reference): void {
    const { steps, path } = reference
    try {
      layer.edits.replace(steps, this.#pathTo(reference))
      if (isEncrypted(path)) throw new Gap('encrypted', path)
    } catch (error) {
      // The whole generator goes: a Secret with half of its keys would mislead.
      const [list = '', index = ''] = steps
      this.leaveOut(layer, [list, index], error, path)
      const name = textAt(fieldsAt(layer.kustomization.fields, `${list}.*`)[Number(index)]?.value, 'name')
      this.#ungenerated.add(`${/^secret/i.test(list) ? 'Secret' : 'ConfigMap'}/${name ?? ''}`)
    }
  }

  /** How a copy names a file or URL. Throws a Gap. */
  #pathTo({ path, isRemote, prefix }: Reference): string {
    if (isRemote && /^(git::)?file:/i.test(path)) throw new Gap('outside', path)
    if (isRemote && this.workspace.options.offline) throw new Gap('offline', path)
    if (isRemote) return prefix + path
    if (!existsSync(path)) throw new Gap('absent', path)
    if (!this.workspace.repository.holds(path)) throw new Gap('outside', path)
    return prefix + resolve(path)
  }

  #listed(layer: Layer, reference: Reference): string {
    const target = this.#pathTo(reference)
    if (reference.isRemote || !isFolder(target)) return target
    const kustomization = kustomizationAt(reference.path)
    if (!kustomization) throw new Gap('absent', join(reference.path, 'kustomization.yaml'))
    const child = this.#layerOf(kustomization, layer)
    layer.children.push(child)
    return `../${child.id}`
  }

  /** The documents of a file of plugin settings, or of a folder that only lists such files. */
  #pluginsAt(reference: Reference, above: readonly string[] = []): Document[] {
    const { path, isRemote } = reference
    const target = this.#pathTo(reference)
    if (isRemote) throw new BuildError(`${path} is a remote ${reference.role}, which may name a plugin`)
    if (!isFolder(target)) return documentsIn(path)
    const list = kustomizationAt(path)
    if (
      !list ||
      list.problem ||
      above.includes(list.file) ||
      !Object.keys(list.fields).every(key => LISTS_ONLY.has(key))
    )
      throw new BuildError(`${path} is a folder of ${reference.role}s whose kustomization does more than list them`)
    return list.references.flatMap(inner => this.#pluginsAt({ ...inner, role: reference.role }, [...above, list.file]))
  }

  /** A plugin's settings as inline text, with its own paths checked. */
  #inlined(settings: Settings, name: string): string {
    if (!isBuiltIn(settings)) throw new Gap('plugin', name)
    const edits = new Edits()
    endInlinePatches(edits, settings.fields, 'paths.*')
    for (const reference of filesOfPlugin(settings)) edits.replace(reference.steps, this.#pathTo(reference))
    return JSON.stringify(edits.appliedTo(settings.fields))
  }

  #addPlugins(layer: Layer): void {
    const { kustomization } = layer
    const { folder, fields, file, references } = kustomization
    for (const pattern of ['generators.*', 'transformers.*'])
      for (const { steps } of fieldsAt(fields, pattern)) {
        const reference = references.find(listed => listed.steps.join() === steps.join())
        try {
          const documents = reference
            ? this.#pluginsAt(reference)
            : documentsOf(kustomization, pattern).filter(({ at }) => at.steps.join() === steps.join())
          const problem = documents.find(document => document.problem)?.problem
          if (problem) throw new BuildError(problem, true)
          const plugins = documents.map(({ value, locate }) => ({ folder, fields: value, locate }))
          layer.edits.replace(steps, ...plugins.map(plugin => this.#inlined(plugin, reference?.path ?? file)))
          if (pattern === 'transformers.*') layer.transformers.push(...plugins)
        } catch (error) {
          if (pattern === 'transformers.*') throw error
          this.leaveOut(layer, steps, error)
        }
      }
  }

  async #addCharts(layer: Layer): Promise<void> {
    const { kustomization } = layer
    const builds = fieldsAt(kustomization.fields, 'helmCharts.*').map(async ({ steps, value }) => {
      try {
        const source = chartSourceOf(kustomization, value, layer.namespace)
        const { objects, omissions } = await buildChart(source, this.workspace)
        this.omissions.push(...omissions)
        // Not even a whole chart gives the kinds that nothing reads, and a patch may name one.
        layer.isPartial = true
        return objects
      } catch (error) {
        this.leaveOut(layer, steps, error, `${kustomization.file}: chart ${textAt(value, 'name') ?? ''}`)
        return []
      }
    })
    layer.chartObjects.push(...(await Promise.all(builds)).flat())
  }
}
