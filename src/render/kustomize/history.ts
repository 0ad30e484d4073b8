/** What set the fields of a built object, in the order in which kustomize applied it. */
import { textAt, valueAt } from '../../input/kustomization.js'
import type { Mapping } from '../sources.js'
import { entries, replacementsIn, type Located, type Settings } from './documents.js'
import type { Layer } from './layer.js'
import { copied, patches, replaced, targetsOf, type Setter, type Subject } from './setters.js'

const ANNOTATION_FIELDS = ['metadata.annotations', 'spec.template.metadata.annotations']
const LABEL_FIELDS = ['metadata.labels', 'spec.template.metadata.labels']
const LABEL_AND_SELECTOR_FIELDS = [...LABEL_FIELDS, 'spec.selector', 'spec.selector.matchLabels']

/** An object as it was first written, and the layer that lists it. */
export interface Birth extends Located {
  readonly layer: Layer
}

/** An earlier setter, with its index as it is once `later` has added or removed an item of that list. */
function moved(earlier: Setter, later: Setter): Setter[] {
  const depth = later.at.length - 1
  const [own, changed] = [Number(earlier.at[depth]), Number(later.at[depth])]
  const isAffected = own >= changed && later.at.slice(0, depth).every((step, at) => step === earlier.at[at])
  if (!isAffected) return [earlier]
  if (later.op === 'remove' && own === changed) return []
  const index = later.op === 'add' ? own + 1 : own - 1
  return [{ ...earlier, at: earlier.at.map((step, at) => (at === depth ? `${index}` : step)) }]
}

export class History implements Subject {
  setters: Setter[]
  readonly names: string[]
  readonly namespaces: string[]
  /** A replacement would have changed it, but was left out. */
  isUnfilled = false

  constructor(
    birth: Birth,
    readonly value: Mapping,
  ) {
    this.setters = [{ at: [], value: birth.value, locate: birth.locate }]
    this.names = [textAt(birth.value, 'metadata.name') ?? '']
    this.namespaces = [textAt(birth.value, 'metadata.namespace') ?? 'default']
    for (const layer of birth.layer.route()) {
      this.#applyKustomization(layer)
      for (const transformer of layer.transformers) this.#applyTransformer(transformer, layer)
    }
  }

  #add(setters: readonly Setter[]): void {
    for (const setter of setters) {
      const { at, value, op } = setter
      if (op === 'add' || op === 'remove') this.setters = this.setters.flatMap(earlier => moved(earlier, setter))
      this.setters.push(setter)
      // Later patches find the object by the name that earlier ones gave it.
      if (at[0] !== 'metadata' || typeof value !== 'string') continue
      if (at[1] === 'name') this.names.push(value)
      if (at[1] === 'namespace') this.namespaces.push(value)
    }
  }

  #addAffixes(prefix = '', suffix = ''): void {
    this.names.push(`${prefix}${this.names.at(-1) ?? ''}${suffix}`)
  }

  #applyKustomization(layer: Layer): void {
    const { kustomization } = layer
    const { fields } = kustomization
    this.#add(patches(kustomization, ['patchesStrategicMerge.*'], this))
    for (const entry of entries(kustomization, 'patches.*')) this.#add(patches(entry, ['path', 'patch'], this))
    this.#add(copied(kustomization, 'namespace', ['metadata.namespace']))
    this.#addAffixes(textAt(fields, 'namePrefix'), textAt(fields, 'nameSuffix'))
    for (const entry of entries(kustomization, 'labels.*'))
      this.#add(
        copied(entry, 'pairs', valueAt(entry.fields, 'includeSelectors') ? LABEL_AND_SELECTOR_FIELDS : LABEL_FIELDS),
      )
    this.#add(copied(kustomization, 'commonLabels', LABEL_AND_SELECTOR_FIELDS))
    this.#add(copied(kustomization, 'commonAnnotations', ANNOTATION_FIELDS))
    for (const entry of entries(kustomization, 'patchesJson6902.*')) this.#add(patches(entry, ['path', 'patch'], this))
    this.#applyReplacements(kustomization, layer)
  }

  #applyTransformer(transformer: Settings, layer: Layer): void {
    this.#add(patches(transformer, ['path', 'patch', 'jsonOp', 'paths.*', 'patches'], this))
    if (textAt(transformer.fields, 'kind') === 'NamespaceTransformer')
      this.#add(copied(transformer, 'metadata.namespace', ['metadata.namespace']))
    this.#addAffixes(textAt(transformer.fields, 'prefix'), textAt(transformer.fields, 'suffix'))
    this.#add(copied(transformer, 'labels', LABEL_AND_SELECTOR_FIELDS))
    this.#add(copied(transformer, 'annotations', ANNOTATION_FIELDS))
    this.#applyReplacements(transformer, layer)
  }

  #applyReplacements(settings: Settings, layer: Layer): void {
    for (const replacement of entries(settings, 'replacements.*').flatMap(replacementsIn))
      for (const target of targetsOf(replacement, this)) {
        this.isUnfilled ||= layer.lostReplacements.has(JSON.stringify(replacement.fields))
        this.#add(replaced(target, this))
      }
  }
}
