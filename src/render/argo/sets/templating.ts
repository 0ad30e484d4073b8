import { isMapping } from '../../../util/collections.js'
import type { Mapping } from '../../sources.js'
import { printed } from './go-functions.js'
import { GoTemplates } from './go-template.js'

/** What a generator gives for one Application. Without goTemplate it is flat, with dots in its keys. */
export type Parameters = Mapping

export function flattened(value: unknown, key = ''): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[key, printed(value ?? '<nil>')]]
  return Object.entries(value).flatMap(([step, inner]) => flattened(inner, key ? `${key}.${step}` : step))
}

/** Fills in the templates of one ApplicationSet. */
export class Templating {
  readonly #go: GoTemplates

  constructor(
    readonly isGo: boolean,
    options: readonly string[],
  ) {
    this.#go = new GoTemplates(options.includes('missingkey=error'))
  }

  /** Nested values, in the form that this kind of template reads. */
  parameters(nested: Mapping): Parameters {
    return this.isGo ? nested : Object.fromEntries(flattened(nested))
  }

  text(template: string, parameters: Parameters): string {
    if (!template.includes('{{')) return template
    if (this.isGo) return this.#go.render(template, parameters)
    return template.replace(/\{\{([^{}]*)\}\}/g, (whole, tag: string) => {
      const value = parameters[tag.trim()]
      return typeof value === 'string' ? value : whole
    })
  }

  /** Each key and string is a template of its own. */
  mapping(template: Mapping, parameters: Parameters): Mapping {
    const fill = (value: unknown): unknown => {
      if (typeof value === 'string') return this.text(value, parameters)
      if (Array.isArray(value)) return value.map(fill)
      return isMapping(value) ? this.mapping(value, parameters) : value
    }
    return Object.fromEntries(Object.entries(template).map(([key, value]) => [this.text(key, parameters), fill(value)]))
  }
}
