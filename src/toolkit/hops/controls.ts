import type { Limit, Unmodelled } from '../../model/controls.js'
import type { Resource } from '../../model/resource.js'
import { isMapping } from '../../util/collections.js'
import { compareText } from '../../util/text.js'

/** For a plugin's `controls`. What it does not work out, it must list, so that `diff` never calls that equal. */

/** The same text for the same content, whatever the order of its keys. */
export function contentOf(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, item: unknown) =>
    isMapping(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => compareText(a, b))) : item,
  )
}

/** The manifest's `spec`. Empty unless the object was read with a catalogue that is `withSettings`. */
export function wholeSpecOf(object: Resource): Readonly<Record<string, unknown>> {
  return 'wholeSpec' in object && isMapping(object.wholeSpec) ? object.wholeSpec : {}
}

/** The stock value of a limit that nobody set. */
export function stockLimit(value: number, because: string): Limit {
  return { value, because, field: 'metadata', isDefault: true }
}

export interface Coverage {
  /** Those whose whole effect on a request is worked out, by the matching, the hops or the controls, or that have none. */
  readonly modelled: RegExp
  /** Of the others, those that cannot refuse, redirect or rewrite a request. */
  readonly tuning?: RegExp
  /** Those that also see the requests of the host that no route takes. */
  readonly hostWide?: RegExp
}

function unmodelled(
  name: string,
  what: string,
  content: string,
  { modelled, tuning, hostWide }: Coverage,
): Unmodelled[] {
  return modelled.test(name)
    ? []
    : [{ what, content, mayDecide: !tuning?.test(name), isHostWide: hostWide?.test(name) }]
}

/** The patterns are tried on the names without their prefix. */
export function otherAnnotations(object: Resource, prefixes: readonly string[], coverage: Coverage): Unmodelled[] {
  return [...object.annotations].flatMap(([key, value]) => {
    const prefix = prefixes.find(candidate => key.startsWith(candidate))
    if (prefix === undefined) return []
    return unmodelled(key.slice(prefix.length).replace(/^\//, ''), `the annotation ${key}`, value, coverage)
  })
}

/** The same for the keys of a part of a spec. `of` names that part: `the route`, `Middleware shop/auth`. */
export function otherFields(part: unknown, of: string, coverage: Coverage): Unmodelled[] {
  return Object.entries(isMapping(part) ? part : {}).flatMap(([key, value]) =>
    unmodelled(key, `${key} of ${of}`, contentOf(value), coverage),
  )
}
