/** What kustomize's error means, and how to build the rest where it comes from something that cannot be had. */
import { resolve, sep } from 'node:path'
import { isFolder } from '../../input/files.js'
import { fieldsAt, textAt } from '../../input/kustomization.js'
import { groupBy } from '../../util/collections.js'
import { clip } from '../../util/text.js'
import { documentsOf, isEncrypted } from './documents.js'
import { Gap } from './gaps.js'
import type { Layer } from './layer.js'
import type { Stage } from './stage.js'
import { dropReplacements, dropVars } from './unfilled.js'

const CAUSE_LENGTH = 300

/** What kustomize wraps around the real message, once for each level. */
const WRAPPER =
  /recursed (?:accumulation of|merging from) path '[^']*': |couldn't make target for path '[^']*': |accumulating (?:resources|components): |accumulateDirectory: "|accumulation err='|^(?:E|e)rror: /gm

function copyPattern({ folder }: Stage): RegExp {
  const name = folder.slice(folder.lastIndexOf(sep) + 1)
  return new RegExp(`[^\\s'"]*${name}[\\\\/]+(\\d+)`, 'g')
}

/** The innermost layer that the error names. */
function failedLayer(stage: Stage, complaint: string): Layer {
  const id = [...complaint.matchAll(copyPattern(stage))].at(-1)?.[1]
  return stage.top.all().find(layer => layer.id === id) ?? stage.top
}

/** kustomize knows the copies and absolute paths. The user knows neither. */
function withOwnPaths(stage: Stage, text: string): string {
  const layers = stage.top.all()
  const folders = new Map(layers.map(({ id, kustomization }) => [id, kustomization.folder]))
  return layers
    .flatMap(({ kustomization }) => kustomization.references)
    .filter(({ path, isRemote }) => !isRemote && text.includes(resolve(path)) && !isFolder(path))
    .reduce((so, { path }) => so.replaceAll(resolve(path), () => path), text)
    .replace(copyPattern(stage), (_, id: string) => folders.get(id) ?? id)
}

/** The real message, in one line. */
function innermost(stage: Stage, complaint: string): string {
  const text = complaint
    .replace(/^# Warning.*$/gm, '')
    .replace(/\\+"/g, '"')
    .replace(/\\+n/g, ' ')
    .replace(/trouble configuring builtin \w+ with config: `[^]*?\s`: /, '')
  const message = (text.split(WRAPPER).at(-1) ?? text)
    .replace(/': (must build at directory|new root ').*/s, '')
    .replace(/^accumulating resources from '([^']*)'/, '$1')
    .replace(/\s+/g, ' ')
    .trim()
  return withOwnPaths(stage, message.split('"').length % 2 === 0 ? message.replace(/"+$/, '') : message)
}

export function causeOf(stage: Stage, complaint: string): string {
  const layer = failedLayer(stage, complaint)
  const { file, patches } = layer.kustomization
  // kustomize's own message would quote the whole of such a patch.
  const locked = /unable to parse SM or JSON patch|MalformedYAML/.test(complaint) && patches.find(isEncrypted)
  const cause = locked ? new Gap('encrypted', locked).message : innermost(stage, complaint)
  return clip(layer === stage.top ? cause : `${file}: ${cause}`, CAUSE_LENGTH)
}

/** A resource that could not be downloaded, or that is too encrypted to be read as an object. */
function dropResource(stage: Stage, complaint: string): Layer | undefined {
  for (const layer of stage.top.all())
    for (const { role, steps, path, isRemote } of layer.kustomization.references) {
      if (role !== 'resource' || layer.edits.drops(steps)) continue
      if (!complaint.includes(`accumulating resources from '${isRemote ? path : resolve(path)}'`)) continue
      if (!isRemote && !isEncrypted(path)) continue
      const gap = isRemote
        ? new Gap('unreachable', `${path} (${clip(innermost(stage, complaint), CAUSE_LENGTH)})`)
        : new Gap('encrypted', path)
      stage.leaveOut(layer, steps, gap)
      return layer
    }
  return undefined
}

/** As kustomize prints it. */
function idOfSelector(selector: unknown): string {
  const text = (field: string, none: string): string => textAt(selector, field) ?? `[no${none}]`
  const type = [text('kind', 'Kind'), text('version', 'Ver'), text('group', 'Grp')].join('.')
  return `${type}/${text('name', 'Name')}.${text('namespace', 'Ns')}`
}

function idOf(object: unknown): string {
  const [version, group] = (textAt(object, 'apiVersion') ?? '').split('/').reverse()
  const [kind, name, namespace] = ['kind', 'metadata.name', 'metadata.namespace'].map(field => textAt(object, field))
  return idOfSelector({ kind, version, group, name, namespace })
}

/** A patch without a `target` fails where its object is missing. The file's other patches stay. */
function dropPatch(layer: Layer, complaint: string): boolean {
  const id = /no matches for Id (\S+);/.exec(complaint)?.[1]
  if (!id || layer.missingIds.has(id)) return false
  layer.missingIds.add(id)
  const { kustomization } = layer
  const documents = ['patchesStrategicMerge.*', 'patches.*.path', 'patches.*.patch']
    .flatMap(pattern => documentsOf(kustomization, pattern))
    .filter(({ at }) => !fieldsAt(kustomization.fields, 'patches.*.target').some(isBeside(at.steps)))
  for (const [, patches] of groupBy(documents, ({ at }) => at)) {
    const steps = patches[0]?.at.steps ?? []
    const kept = patches.filter(({ value }) => !layer.missingIds.has(idOf(value))).map(({ text }) => text)
    if (kept.length === patches.length) continue
    const options = fieldsAt(kustomization.fields, 'patches.*.options').find(isBeside(steps))?.value
    layer.edits.replace(steps.slice(0, 2), ...kept.map(patch => (steps.length > 2 ? { patch, options } : patch)))
  }
  return true
}

function isBeside([list, index]: readonly string[]): (field: { steps: readonly string[] }) => boolean {
  return ({ steps }) => steps[0] === list && steps[1] === index
}

/** The other entries that need an object of their name, and the error where it is missing. */
const NEEDS_OBJECT = [
  ['configMapGenerator.*.name', /Kind:"ConfigMap".*Name:"([^"]*)".*does not exist; cannot merge/],
  ['secretGenerator.*.name', /Kind:"Secret".*Name:"([^"]*)".*does not exist; cannot merge/],
  ['replicas.*.name', /resource with name (\S+) does not match a config/],
] as const

function dropEntry(layer: Layer, complaint: string): boolean {
  const entries = NEEDS_OBJECT.flatMap(([pattern, error]) => {
    const name = error.exec(complaint.replace(/\\+"/g, '"'))?.[1]
    return fieldsAt(layer.kustomization.fields, pattern).filter(({ value }) => value === name)
  })
    .map(({ steps }) => steps.slice(0, 2))
    .filter(steps => !layer.edits.drops(steps))
  for (const steps of entries) layer.edits.replace(steps)
  return entries.length > 0
}

/** Something that changes, or reads, an object that was left out. */
function dropDependant(stage: Stage, complaint: string): Layer | undefined {
  // Only the top layer resolves `vars`, so the error does not say whose it is.
  const isLostVar = (_: unknown, name: string): boolean => complaint.includes(`var '{${name} `)
  const owner = stage.top.all().find(layer => layer.mayLackObjects() && dropVars(layer, isLostVar))
  const failed = failedLayer(stage, complaint)
  if (owner ?? !failed.mayLackObjects()) return owner
  const isLost = (source: unknown): boolean => complaint.includes(`nothing selected by ${idOfSelector(source)}`)
  return dropPatch(failed, complaint) || dropEntry(failed, complaint) || dropReplacements(failed, isLost)
    ? failed
    : undefined
}

/** Edits the copy so that another try gets further. False if the error is the user's to mend. */
export function workAround(stage: Stage, complaint: string): boolean {
  const edited = dropResource(stage, complaint) ?? dropDependant(stage, complaint)
  if (edited) stage.write(edited)
  return edited !== undefined
}
