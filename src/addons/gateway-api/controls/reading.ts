import type { Controls, Limit, LimitType, Protection, Unmodelled } from '../../../model/controls.js'
import { contentOf } from '../../../toolkit/hops/controls.js'
import { concat, isMapping } from '../../../util/collections.js'
import { valueAt } from '../../../util/field.js'

export type Fields = Readonly<Record<string, unknown>>

/** Of two values for a limit, the earlier holds. */
export function joined(parts: readonly Partial<Controls>[]): Controls {
  return {
    protections: concat(parts, ({ protections }) => protections ?? []),
    limits: parts.reduce<Controls['limits']>((nearer, { limits }) => ({ ...limits, ...nearer }), {}),
    unmodelled: concat(parts, ({ unmodelled }) => unmodelled ?? []),
  }
}

export function at(root: unknown, path: string): unknown {
  return valueAt(root, path.split('.')) ?? undefined
}

export function textAt(root: unknown, path: string): string | undefined {
  const value = at(root, path)
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined
}

export function listAt(root: unknown, path: string): readonly unknown[] {
  const value = at(root, path)
  return Array.isArray(value) ? value : []
}

/** Reads `1m30s` or `10Mi` by a table of units. Zero switches a limit off. */
function amount(units: Readonly<Record<string, number>>): (text: string) => number | undefined {
  return text => {
    const terms = text.split(/(?<=[a-z])(?=\d)/).map(term => /^([\d.]+)([a-z]*)$/i.exec(term))
    const sum = terms.reduce((total, term) => total + Number(term?.[1]) * (units[term?.[2] ?? ''] ?? NaN), 0)
    return Number.isNaN(sum) ? undefined : sum || Infinity
  }
}

export const seconds = amount({ '': 1, ms: 0.001, s: 1, m: 60, h: 3600 })
export const nginxSize = amount({ '': 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 })
export const quantity = amount({ '': 1, k: 1e3, M: 1e6, G: 1e9, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30 })

function without(fields: Fields, read: ReadonlySet<string>, prefix = ''): [string, unknown][] {
  return concat(Object.entries(fields), ([key, value]): [string, unknown][] => {
    const path = prefix + key
    if (read.has(path)) return []
    if (!isMapping(value) || ![...read].some(inner => inner.startsWith(`${path}.`))) return [[key, value]]
    const rest = without(value, read, `${path}.`)
    return rest.length > 0 ? [[key, Object.fromEntries(rest)]] : []
  })
}

/** Collects the controls of one policy or filter. Every field that its reader does not take comes out as unmodelled. */
export class Reading {
  readonly #protections: Protection[] = []
  readonly #limits: Partial<Record<LimitType, Limit>> = {}
  readonly #read = new Set(['targetRef', 'targetRefs', 'targetSelectors', 'selector', 'mergeType'])

  constructor(
    readonly spec: Fields,
    readonly namespace: string,
    /** What holds the fields: `SecurityPolicy shop/login`. */
    private readonly title: string,
    private readonly field = 'metadata',
  ) {}

  has(path: string): boolean {
    return at(this.spec, path) !== undefined
  }

  take(path: string): unknown {
    this.#read.add(path)
    return at(this.spec, path)
  }

  /** Takes a reference, and spells it `Secret namespace/name`. */
  takeReference(path: string): string | undefined {
    return this.nameOf(this.take(path))
  }

  nameOf(reference: unknown): string | undefined {
    const [kind = 'Secret', namespace = this.namespace, name] = ['kind', 'namespace', 'name'].map(key =>
      textAt(reference, key),
    )
    return name && `${kind} ${namespace}/${name}`
  }

  /** If the field is set. */
  protect(path: string, type: Protection['type'], more: Pick<Protection, 'against' | 'ranges'> = {}): void {
    if (this.has(path))
      this.#protections.push({ type, because: `${this.title} has ${path}`, field: this.field, ...more })
  }

  limit(path: string, parse: (text: string) => number | undefined, ...types: LimitType[]): void {
    const value = parse(textAt(this.spec, path) ?? '')
    if (value === undefined) return
    this.take(path)
    for (const type of types) this.#limits[type] = { value, because: `${this.title} has ${path}`, field: this.field }
  }

  /** `tuning` names the fields of which the rest cannot refuse, redirect or rewrite a request. */
  controls(kind: string, tuning?: RegExp): Controls {
    const unmodelled = without(this.spec, this.#read).map(([key, value]): Unmodelled => ({
      what: `${key} of ${this.title}`,
      content: contentOf([kind, key, value]),
      mayDecide: !tuning?.test(key),
    }))
    return { protections: this.#protections, limits: this.#limits, unmodelled }
  }
}

/** Takes the reference to an authorization service, and spells it as the URL that an Ingress would name. */
export function takeAuthService(reading: Reading, scheme: string, backend: string, path?: string): string | undefined {
  const reference = reading.take(backend)
  const [kind = 'Service', namespace = reading.namespace, name, port = '80'] = [
    'kind',
    'namespace',
    'name',
    'port',
  ].map(key => textAt(reference, key))
  if (kind !== 'Service' || !name) return reading.nameOf(reference)
  const tail = path && reading.take(path)
  return `${scheme}://${name}.${namespace}.svc.cluster.local${port === '80' ? '' : `:${port}`}${typeof tail === 'string' ? tail : ''}`
}
