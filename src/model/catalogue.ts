import { distinctBy, groupBy, isMapping } from '../util/collections.js'
import type { AnnotationTable } from './annotation-table.js'
import { isController, type Controller } from './controller.js'
import { isReviewedKind, type ResourceKind, type ReviewedKind } from './kind.js'
import type { Plugin } from './plugin.js'
import type { Policy } from './policy.js'
import { kindIdOf, type Resource, type Reviewed } from './resource.js'
import { extended, type Rule } from './rule.js'

/** Every kind, rule and controller that a store knows of. A store holds one, and a policy reload may replace it. */
export class Catalogue {
  readonly rules: readonly Rule[]
  readonly ruleById: ReadonlyMap<string, Rule>
  /** Where two share a usual class name and nothing else tells them apart, the earlier is assumed. */
  readonly controllers: readonly Controller[]
  readonly annotationTables: readonly AnnotationTable[]
  readonly kinds: readonly ResourceKind[]
  readonly reviewedKinds: readonly ReviewedKind[]
  /** The ids of the kinds whose records keep their `wholeSpec`. */
  readonly keptSpecs: ReadonlySet<string>
  readonly #kindById: ReadonlyMap<string, ResourceKind>
  readonly #pluginsByHook = new Map<keyof Plugin, readonly Plugin[]>()
  readonly #withCustomRules = new WeakMap<readonly Rule[], Catalogue>()

  constructor(
    readonly plugins: readonly Plugin[],
    coreKinds: readonly ResourceKind[],
    /** Serves the Ingresses that no other controller does. */
    readonly fallback: Controller,
    private readonly base?: Catalogue,
  ) {
    const extensions = plugins.flatMap(plugin => plugin.extensions ?? [])
    this.rules = plugins
      .flatMap(({ rules }) => rules)
      .map(rule => extensions.filter(({ id }) => id === rule.id).reduce(extended, rule))
    this.ruleById = new Map(this.rules.map(rule => [rule.id, rule]))
    const repeated = [...groupBy(this.rules, ({ id }) => id).values()].find(({ length }) => length > 1)?.[0]
    if (repeated) throw new Error(`two rules have the id ${repeated.id}`)
    const stray = extensions.find(({ id }) => !this.ruleById.has(id))
    if (stray) throw new Error(`there is no rule ${stray.id} to extend`)
    this.controllers = plugins.filter(isController)
    this.annotationTables = plugins.flatMap(({ annotations }) => annotations ?? [])
    this.kinds = [...new Set([...coreKinds, ...plugins.flatMap(({ kinds }) => kinds ?? [])])]
    this.reviewedKinds = this.kinds.filter(isReviewedKind)
    this.#kindById = new Map(this.kinds.map(kind => [kind.id, kind]))
    this.keptSpecs = new Set([...plugins, ...this.rules].flatMap(({ readsSpecOf }) => readsSpecOf ?? []))
  }

  /** Without any policy's custom rules. */
  get builtIn(): Catalogue {
    return this.base ?? this
  }

  /** With this policy's custom rules, and no other's. Read objects with it, so that they keep what those rules need. */
  under({ customRules: rules }: Pick<Policy, 'customRules'>): Catalogue {
    if (this.base) return this.base.under({ customRules: rules })
    if (rules.length === 0) return this
    const catalogue =
      this.#withCustomRules.get(rules) ??
      new Catalogue([...this.plugins, { id: 'custom', title: 'Custom rules', rules }], this.kinds, this.fallback, this)
    this.#withCustomRules.set(rules, catalogue)
    return catalogue
  }

  /** For the commands that ask for a route's controls: with the plugins' `settingsKinds`, and all custom specs kept. */
  withSettings(): Catalogue {
    const kinds = distinctBy(
      this.plugins.flatMap(({ settingsKinds }) => settingsKinds ?? []),
      ({ id }) => id,
    )
    const readsSpecOf = this.kinds.filter(({ id, kind }) => id !== kind).map(({ id }) => id)
    const settings = { id: 'settings', title: 'Settings', rules: [], kinds, readsSpecOf }
    return new Catalogue([...this.plugins, settings], this.kinds, this.fallback)
  }

  /** A record that was just decoded from `manifest`, with what custom rules read beyond it. */
  completed<R extends Resource>(record: R, manifest: unknown): R {
    if (this.keptSpecs.size === 0 || !this.keptSpecs.has(kindIdOf(record))) return record
    return Object.assign(record, { wholeSpec: this.specToKeep(record, manifest) })
  }

  /** The `spec` of a record's manifest, without any secret in it. */
  specToKeep(record: Resource, manifest: unknown): Readonly<Record<string, unknown>> {
    const spec = isMapping(manifest) && isMapping(manifest.spec) ? manifest.spec : {}
    return this.kindOf(record).withoutSecrets?.(spec) ?? spec
  }

  /** Most hooks belong to a few plugins, and a review asks only those. */
  pluginsWith(hook: keyof Plugin): readonly Plugin[] {
    let plugins = this.#pluginsByHook.get(hook)
    if (!plugins) this.#pluginsByHook.set(hook, (plugins = this.plugins.filter(plugin => plugin[hook] !== undefined)))
    return plugins
  }

  kindById(id: string): ResourceKind | undefined {
    return this.#kindById.get(id)
  }

  /** Other groups reuse kind names, so the group must match too. */
  findKind(group: string, kind: string): ResourceKind | undefined {
    return this.kinds.find(candidate => candidate.kind === kind && candidate.group === group)
  }

  kindOf(resource: Resource): ResourceKind {
    const kind = this.kindById(kindIdOf(resource))
    if (!kind) throw new Error(`kind ${kindIdOf(resource)} is not in the catalogue`)
    return kind
  }

  reviewedKindOf(object: Reviewed): ReviewedKind {
    const kind = this.kindOf(object)
    if (!isReviewedKind(kind)) throw new Error(`kind ${kind.id} is not reviewed`)
    return kind
  }

  isReviewed(resource: Resource | undefined): resource is Reviewed {
    return resource !== undefined && isReviewedKind(this.kindOf(resource))
  }
}
