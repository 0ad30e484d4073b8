import type { Controls, Limit, LimitType, Protection, Unmodelled } from '../../../model/controls.js'
import { goSeconds } from '../../../toolkit/go/duration.js'
import { contentOf } from '../../../toolkit/hops/controls.js'
import { textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { concat, isMapping } from '../../../util/collections.js'

export type Fields = Readonly<Record<string, unknown>>

/** Of two values for a limit, the earlier holds. */
export function joined(parts: readonly Partial<Controls>[]): Controls {
  return {
    protections: concat(parts, ({ protections }) => protections ?? []),
    singledOut: concat(parts, ({ singledOut }) => singledOut ?? []),
    limits: parts.reduce<Controls['limits']>((nearer, { limits }) => ({ ...limits, ...nearer }), {}),
    unmodelled: concat(parts, ({ unmodelled }) => unmodelled ?? []),
  }
}

/** Zero switches a timeout off. A bare number is seconds. */
export function seconds(text: string): number | undefined {
  const value = text === '' ? undefined : goSeconds(text.replace(/\d$/, '$&s'))
  return value === 0 ? Infinity : value
}

/** A quantity of Kubernetes, such as `10Mi`. */
export function quantity(text: string): number | undefined {
  const [, digits, unit = '', binary] = /^([\d.]+)(?:([kKMG])(i)?)?$/.exec(text) ?? []
  return Number(digits) * (binary ? 1024 : 1000) ** ['', 'K', 'M', 'G'].indexOf(unit.toUpperCase()) || undefined
}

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
    return valueAt(this.spec, path) !== undefined
  }

  take(path: string): unknown {
    this.#read.add(path)
    return valueAt(this.spec, path)
  }

  /** Takes a reference, and spells it `Secret namespace/name`. */
  takeReference(path: string): string | undefined {
    return this.nameOf(this.take(path))
  }

  nameOf(reference: unknown): string | undefined {
    const [kind = 'Secret', namespace = this.namespace, name] = ['kind', 'namespace', 'name'].map(
      key => textAt(reference, key) || undefined,
    )
    return name && `${kind} ${namespace}/${name}`
  }

  /** If the field is set. */
  protect(path: string, type: Protection['type'], more: Pick<Protection, 'against' | 'ranges'> = {}): void {
    if (this.has(path))
      this.#protections.push({
        type,
        because: `${this.title} has ${path}`,
        field: this.field,
        ...more,
        against: more.against || undefined,
      })
  }

  limit(path: string, parse: (text: string) => number | undefined, ...types: LimitType[]): void {
    const value = parse(textAt(this.spec, path))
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

/** Takes the path of an authorization service, and spells both as the URL that an Ingress would name. */
export function takeAuthService(
  reading: Reading,
  scheme: string,
  reference: unknown,
  path: string,
): string | undefined {
  const [kind = 'Service', namespace = reading.namespace, name, port = '80'] = [
    'kind',
    'namespace',
    'name',
    'port',
  ].map(key => textAt(reference, key) || undefined)
  if (kind !== 'Service' || !name) return reading.nameOf(reference)
  const tail = reading.take(path)
  return `${scheme}://${name}.${namespace}.svc.cluster.local${port === '80' ? '' : `:${port}`}${typeof tail === 'string' ? tail : ''}`
}
