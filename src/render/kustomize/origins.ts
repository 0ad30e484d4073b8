/** Leads from built objects back to the files that they came from. */
import { relative, resolve, sep } from 'node:path'
import type { Locate } from '../../input/documents.js'
import { fieldsAt, textAt, valueAt } from '../../input/kustomization.js'
import { isMapping } from '../../util/collections.js'
import type { Mapping, Rendered } from '../sources.js'
import { documentsIn, type Located } from './documents.js'
import type { Layer } from './layer.js'
import { settersOf, settersOfTransformer, type Setter, type Subject } from './setters.js'
import { CHARTS_FILE } from './stage.js'
import { likeness, trace } from './trace.js'

const ORIGIN = 'config.kubernetes.io/origin'

/** An object as it was first written, and the layer that lists it. */
interface Birth extends Located {
  readonly layer: Layer
}

/** What the annotation says: a layer, and one of its files unless it made or downloaded the object. */
interface Origin {
  readonly layer: Layer
  readonly file: string | undefined
}

function renamedBy({ kustomization: { fields } }: Layer, subject: Subject): Subject {
  const [prefix = '', suffix = '', namespace] = ['namePrefix', 'nameSuffix', 'namespace'].map(key =>
    textAt(fields, key),
  )
  return {
    value: subject.value,
    names: [...subject.names, `${prefix}${subject.names.at(-1) ?? ''}${suffix}`],
    namespaces: namespace ? [...subject.namespaces, namespace] : subject.namespaces,
  }
}

function newborn(birth: Birth, value: Mapping): Subject {
  const [name = '', namespace = 'default'] = ['name', 'namespace'].map(key => textAt(birth.value, `metadata.${key}`))
  return { value, names: [name], namespaces: [namespace] }
}

function historyOf(birth: Birth, value: Mapping): Setter[] {
  const setters: Setter[] = [{ at: [], value: birth.value, locate: birth.locate }]
  let subject = newborn(birth, value)
  for (const layer of birth.layer.route()) {
    const renamed = (subject = renamedBy(layer, subject))
    setters.push(
      ...settersOf(layer.kustomization, renamed),
      ...layer.transformers.flatMap(transformer => settersOfTransformer(transformer, renamed)),
    )
  }
  return setters
}

/** The right name counts most, then the right namespace, then equal content. */
function fitness(birth: Birth, value: Mapping): number {
  const { names, namespaces } = birth.layer.route().reduce((so, layer) => renamedBy(layer, so), newborn(birth, value))
  const isNamed = names.at(-1) === textAt(value, 'metadata.name')
  const isPlaced = namespaces.at(-1) === (textAt(value, 'metadata.namespace') ?? 'default')
  return (isNamed ? 4 : 0) + (isPlaced ? 2 : 0) + 1 - 1 / (1 + likeness(birth.value, value))
}

function unwrapped({ value, locate }: Located): Located[] {
  if (!textAt(value, 'kind')?.endsWith('List')) return [{ value, locate }]
  return fieldsAt(value, 'items.*').map(item => ({ ...item, locate: steps => locate([...item.steps, ...steps]) }))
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

  /** The object as the user's own build would give it. Nothing is read until `locate` is called. */
  restore(printed: Mapping): Rendered {
    const { metadata } = printed
    const { annotations: noted, ...rest } = isMapping(metadata) ? metadata : {}
    const { [ORIGIN]: note, ...annotations } = isMapping(noted) ? noted : {}
    if (typeof note === 'string' && this.top.asksFor('originAnnotations')) annotations[ORIGIN] = this.#ownNote(note)
    const value = { ...printed, metadata: { ...rest, ...(Object.keys(annotations).length > 0 && { annotations }) } }
    let history: Setter[] | undefined
    const locate: Locate = steps => {
      history ??= this.#historyOf(value, typeof note === 'string' ? note : '')
      return trace(value, history, steps) ?? this.top.kustomization.locate([])
    }
    return { value, locate }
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

  #historyOf(value: Mapping, note: string): Setter[] {
    const origin = this.#parse(note)
    // A patch that replaces all annotations takes the note with it.
    const origins = origin ? [origin] : this.top.all().map(layer => ({ layer, file: undefined }))
    const birth =
      this.#download(value, note) ??
      origins
        .flatMap(place => this.#birthsIn(place))
        .filter(candidate => valueAt(candidate.value, 'kind') === value['kind'])
        .map(candidate => ({ ...candidate, fitness: fitness(candidate, value) }))
        .sort((a, b) => b.fitness - a.fitness)[0]
    return birth ? historyOf(birth, value) : []
  }
}
