import { fieldsAt, textAt, type Kustomization } from '../../input/kustomization.js'
import { isMapping } from '../../util/collections.js'
import type { Rendered } from '../sources.js'
import type { Settings } from './documents.js'

/** Changes to parsed YAML, which itself stays as it is. */
export class Edits {
  readonly #replacements = new Map<string, readonly unknown[]>()

  /** An item of a list may become several, and anything may become nothing. */
  replace(steps: readonly string[], ...values: unknown[]): void {
    this.#replacements.set(steps.join('\0'), values)
  }

  drops(steps: readonly string[]): boolean {
    return this.#replacements.get(steps.join('\0'))?.length === 0
  }

  appliedTo(value: unknown, steps: readonly string[] = []): unknown {
    const edited = (item: unknown, step: string): readonly unknown[] =>
      this.#replacements.get([...steps, step].join('\0')) ?? [this.appliedTo(item, [...steps, step])]
    if (Array.isArray(value)) return value.flatMap((item, index) => edited(item, `${index}`))
    if (!isMapping(value)) return value
    return Object.fromEntries(Object.entries(value).flatMap(([key, item]) => edited(item, key).map(it => [key, it])))
  }
}

/** One use of a kustomization in a build. A base that two overlays list is two layers. */
export class Layer {
  readonly edits = new Edits()
  /** The kustomizations and components that it lists, in order. */
  readonly children: Layer[] = []
  readonly transformers: Settings[] = []
  /** What its `helmCharts` gave. */
  readonly chartObjects: Rendered[] = []
  /** The objects that its patches name, and that were left out. */
  readonly missingIds = new Set<string>()
  /** Its replacements, as JSON, and the names of its `vars`, whose sources were left out. */
  readonly lostReplacements = new Set<string>()
  readonly lostVars = new Set<string>()
  /** Some objects that it lists were left out. */
  isPartial = false

  constructor(
    /** The name of the folder that holds its edited copy. */
    readonly id: string,
    readonly kustomization: Kustomization,
    readonly parent: Layer | undefined,
  ) {}

  /** Itself, and all the layers below it. */
  all(): Layer[] {
    return [this, ...this.children.flatMap(child => child.all())]
  }

  /** Itself, and the layers above it. */
  lineage(): Layer[] {
    return [this, ...(this.parent?.lineage() ?? [])]
  }

  /** Whether what it changes may be among what was left out. A component changes what its parent lists. */
  mayLackObjects(): boolean {
    if (this.kustomization.isComponent && this.parent) return this.parent.mayLackObjects()
    return this.all().some(layer => layer.isPartial)
  }

  get namespace(): string | undefined {
    return textAt(this.kustomization.fields, 'namespace') ?? this.parent?.namespace
  }

  asksFor(metadata: string): boolean {
    return fieldsAt(this.kustomization.fields, 'buildMetadata.*').some(({ value }) => value === metadata)
  }

  /** The layers that change what this one lists, in the order in which they do. */
  route(after?: Layer): Layer[] {
    return [...this.#withComponents(after), ...(this.parent?.route(this) ?? [])]
  }

  #withComponents(after?: Layer): Layer[] {
    const components = this.children.filter(child => child.kustomization.isComponent)
    const later = components.slice(after ? components.indexOf(after) + 1 : 0)
    return [...later.flatMap(component => component.#withComponents()), this]
  }
}
