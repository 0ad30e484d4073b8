/** Leads from built objects back to the files that they came from. */
import { relative, resolve, sep } from 'node:path'
import type { Locate } from '../../input/documents.js'
import { fieldsAt, textAt, valueAt } from '../../input/kustomization.js'
import { isMapping } from '../../util/collections.js'
import type { Mapping, Rendered } from '../sources.js'
import { below, documentsIn, type Located } from './documents.js'
import { History, type Birth } from './history.js'
import type { Layer } from './layer.js'
import { CHARTS_FILE } from './stage.js'
import { likeness, trace } from './trace.js'

const ORIGIN = 'config.kubernetes.io/origin'

/** What the annotation says: a layer, and one of its files unless it made or downloaded the object. */
interface Origin {
  readonly layer: Layer
  readonly file: string | undefined
}

/** The right name counts most, then the right namespace, then equal content. No patch is read. */
function fitness(birth: Birth, value: Mapping): number {
  let name = textAt(birth.value, 'metadata.name') ?? ''
  let namespace = textAt(birth.value, 'metadata.namespace')
  for (const { kustomization } of birth.layer.route()) {
    const text = (key: string): string => textAt(kustomization.fields, key) ?? ''
    name = text('namePrefix') + name + text('nameSuffix')
    namespace = text('namespace') || namespace
  }
  const isNamed = name === textAt(value, 'metadata.name')
  const isPlaced = namespace === textAt(value, 'metadata.namespace')
  return (isNamed ? 4 : 0) + (isPlaced ? 2 : 0) + 1 - 1 / (1 + likeness(birth.value, value))
}

function unwrapped({ value, locate }: Located): Located[] {
  if (!textAt(value, 'kind')?.endsWith('List')) return [{ value, locate }]
  return fieldsAt(value, 'items.*').map(item => ({ ...item, locate: below(locate, item.steps) }))
}

function generatedBy({ kustomization: { fields, locate } }: Layer): Located[] {
  return Object.entries({ ConfigMap: 'configMapGenerator.*', Secret: 'secretGenerator.*' }).flatMap(([kind, pattern]) =>
    fieldsAt(fields, pattern).map(({ steps, value }) => ({
      value: { kind, metadata: value },
      locate: () => locate(steps),
    })),
  )
}

export class Origins {
  readonly #layers: Map<string, Layer>
  readonly #objectsByFile = new Map<string, Located[]>()

  constructor(private readonly top: Layer) {
    this.#layers = new Map(top.all().map(layer => [layer.id, layer]))
  }

  /** The object as the user's own build would give it. Nothing is read until its history is needed. */
  restore(printed: Mapping): Rendered & { history: () => History | undefined } {
    const { metadata } = printed
    const { annotations: noted, ...rest } = isMapping(metadata) ? metadata : {}
    const { [ORIGIN]: note, ...annotations } = isMapping(noted) ? noted : {}
    if (typeof note === 'string' && this.top.asksFor('originAnnotations')) annotations[ORIGIN] = this.#ownNote(note)
    const value = { ...printed, metadata: { ...rest, ...(Object.keys(annotations).length > 0 && { annotations }) } }
    let known: History | undefined
    const history = (): History | undefined => (known ??= this.#historyOf(value, typeof note === 'string' ? note : ''))
    const locate: Locate = steps => trace(value, history()?.setters ?? [], steps) ?? this.top.kustomization.locate([])
    return { value, locate, history }
  }

  /** kustomize joins the path of the layer's folder, `../7`, with the absolute path that the copy lists. */
  #parse(note: string): Origin | undefined {
    const [, key, id = this.top.id, path = ''] =
      /^(path|configuredIn): ['"]?(?:\.\.[\\/](\d+))?(.*?)['"]?$/m.exec(note) ?? []
    const layer = this.#layers.get(id)
    if (!key || !layer || /^repo: /m.test(note)) return undefined
    const isListed = key === 'path' && !path.endsWith(CHARTS_FILE)
    const file = layer.kustomization.resources.find(listed => path.endsWith(resolve(listed)))
    return { layer, file: isListed ? file : undefined }
  }

  #ownNote(note: string): string {
    const origin = this.#parse(note)
    if (!origin) return note
    const path = relative(this.top.kustomization.folder, origin.file ?? origin.layer.kustomization.file)
    return note.replace(/^(path|configuredIn): .*$/m, (_, key: string) => `${key}: ${path.replaceAll(sep, '/')}`)
  }

  #objectsIn(file: string): Located[] {
    const objects = this.#objectsByFile.get(file) ?? documentsIn(file).flatMap(unwrapped)
    this.#objectsByFile.set(file, objects)
    return objects
  }

  #birthsIn({ layer, file }: Origin): Birth[] {
    const files = file === undefined ? layer.kustomization.resources : [file]
    const made = file === undefined ? [...layer.chartObjects, ...generatedBy(layer)] : []
    return [...files.flatMap(path => this.#objectsIn(path)), ...made].map(object => ({ ...object, layer }))
  }

  /** A downloaded object has no file here, so the line that lists its source stands for it. */
  #download(value: Mapping, note: string): Birth | undefined {
    const source = /^(?:repo|path): (?:\.\.\/\d+\/)?\w+:\/+(\S+?)(?:\.git)?$/m.exec(note)?.[1]
    for (const layer of source ? this.#layers.values() : []) {
      const listed = layer.kustomization.references.find(
        ({ path, isRemote }) => isRemote && path.includes(source ?? ''),
      )
      if (listed) return { layer, value, locate: () => layer.kustomization.locate(listed.steps) }
    }
    return undefined
  }

  #historyOf(value: Mapping, note: string): History | undefined {
    // A patch that replaces all annotations takes the note with it, and kustomize then names the patch as the origin.
    const origin = /^ +kind: \w+Transformer$/m.test(note) ? undefined : this.#parse(note)
    const origins = origin ? [origin] : this.top.all().map(layer => ({ layer, file: undefined }))
    const birth =
      this.#download(value, note) ??
      origins
        .flatMap(place => this.#birthsIn(place))
        .filter(candidate => valueAt(candidate.value, 'kind') === value['kind'])
        .map(candidate => ({ ...candidate, fitness: fitness(candidate, value) }))
        .sort((a, b) => b.fitness - a.fitness)[0]
    return birth && new History(birth, value)
  }
}
