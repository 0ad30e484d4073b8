import type { CelError, CelInput } from '@bufbuild/cel'
import { reviewedOf, type ReviewedKind, type Subject } from '../model/kind.js'
import type { Fact, Facts } from '../model/plugin.js'
import { isIngress } from '../model/records.js'
import type { Reviewed, StringMap } from '../model/resource.js'
import { asSeenIn, type RouteSet } from '../model/route.js'
import { BOOL, DYN, having, many, STRING, STRING_MAP, withheld, type Shape } from '../model/shape.js'
import type { ClusterView } from '../model/view.js'
import { perView } from '../util/memo.js'
import { factsOf } from '../explain/facts.js'
import { cel } from './library.js'
import { eitherShape, specOf } from './spec.js'
import { mapParts, nameOf, variable, type Expr } from './syntax.js'

/** What an expression can read: the shapes at load, and the values in a review. */

const NOT_IN_FILES = withheld('a file and a cluster would differ')
const route = having({
  host: STRING,
  path: STRING,
  tls: BOOL,
  backends: many(having({ namespace: STRING, name: STRING, port: DYN })),
})

export function shapesFor(kinds: readonly ReviewedKind[]): Map<string, Shape> {
  const spec = kinds.map(({ specShape }) => specShape?.shape ?? DYN).reduce(eitherShape)
  const metadata = having({ name: STRING, namespace: STRING, labels: STRING_MAP, annotations: STRING_MAP })
  const ofNamespace = { name: STRING, labels: STRING_MAP, annotations: withheld('those of Namespaces are not read') }
  return new Map([
    ['object', having({ kind: STRING, metadata, spec, status: NOT_IN_FILES })],
    ['namespaceObject', having({ metadata: having(ofNamespace) })],
    ['controller', STRING],
    ['internetFacing', BOOL],
    ['routes', many(route)],
  ])
}

const SHORTCUTS = new Map([
  ['object.kind', '@kind'],
  ['object.spec', '@spec'],
  ['object.metadata', '@metadata'],
  ['@metadata.name', '@name'],
  ['@metadata.namespace', '@namespace'],
  ['@metadata.labels', '@labels'],
  ['@metadata.annotations', '@annotations'],
])

/** Gives the parts of `object` variables of their own, so that only what is read is built. */
export function withShortcuts(expr: Expr): Expr {
  const copy = mapParts(expr, withShortcuts)
  if (copy.exprKind.case !== 'selectExpr' || copy.exprKind.value.testOnly) return copy
  const shortcut = SHORTCUTS.get(`${nameOf(copy.exprKind.value.operand) ?? ''}.${copy.exprKind.value.field}`)
  return shortcut ? variable(shortcut) : copy
}

const unknowns = new Map<string, CelError>()
const UNKNOWN = ' is not known'

/** To CEL it is an error, so `false && unknown` is false and `true || unknown` is true. */
function unknown(name: string): CelError {
  const error = unknowns.get(name) ?? cel().celError(name + UNKNOWN)
  unknowns.set(name, error)
  return error
}

/** The variable that left a result open, if one did. Its value might have hidden any other error. */
export function unknownIn(error: unknown): string | undefined {
  if (!cel().isCelError(error)) return undefined
  const name = error.message.slice(0, -UNKNOWN.length)
  if (unknowns.get(name)?.message === error.message) return name
  return Array.isArray(error.cause) ? error.cause.map(unknownIn).find(Boolean) : undefined
}

/** The API server sorts keys, and a file need not. */
function sorted(map: StringMap): CelInput {
  let last = ''
  for (const key of map.keys()) {
    if (key < last) return cel().celMap(new Map([...map].sort(([a], [b]) => (a < b ? -1 : 1))))
    last = key
  }
  return cel().celMap(map)
}

function fields(values: Readonly<Record<string, CelInput>>): CelInput {
  return cel().celMap(new Map(Object.entries(values)))
}

/** The library reads these getters by name. Each value is built once, for all rules. */
export class Variables {
  readonly record: Reviewed
  readonly set: RouteSet | undefined
  /** Whether a fact that is only likely is given. Otherwise it is unknown. */
  assumes = false
  readonly #kind: ReviewedKind
  readonly #subject: Subject
  readonly #cluster: ClusterView
  #facts: Facts | undefined
  #labels: CelInput | undefined
  #annotations: CelInput | undefined
  #spec: CelInput | undefined
  #routes: CelInput | undefined

  constructor(subject: Subject, cluster: ClusterView) {
    this.record = reviewedOf(subject)
    this.#kind = cluster.catalogue.reviewedKindOf(this.record)
    this.#subject = subject
    this.#cluster = cluster
    const set = this.#kind.routesOf?.(subject)
    this.set = set && asSeenIn(set, cluster)
  }

  get '@kind'(): string {
    return this.record.kind
  }

  get '@name'(): string {
    return this.record.name
  }

  get '@namespace'(): string {
    return this.record.namespace
  }

  get '@labels'(): CelInput {
    return (this.#labels ??= sorted(this.record.labels))
  }

  get '@annotations'(): CelInput {
    return (this.#annotations ??= sorted(this.record.annotations))
  }

  get '@metadata'(): CelInput {
    const { name, namespace } = this.record
    return fields({ annotations: this['@annotations'], labels: this['@labels'], name, namespace })
  }

  get '@spec'(): CelInput {
    return (this.#spec ??= specOf(this.record, this.#kind))
  }

  get object(): CelInput {
    return fields({
      kind: this.record.kind,
      metadata: this['@metadata'],
      ...(this.record.wholeSpec && { spec: this['@spec'] }),
    })
  }

  get namespaceObject(): CelInput | CelError {
    const found = this.#cluster.namespace(this.record.namespace)
    if (!found) return unknown('namespaceObject')
    return fields({ metadata: fields({ labels: sorted(found.labels), name: found.name }) })
  }

  get controller(): string | CelError {
    return this.#fact('controller', this.#allFacts().controller)
  }

  get internetFacing(): boolean | CelError {
    return this.#fact('internetFacing', this.#allFacts().internetFacing)
  }

  get routes(): CelInput | CelError {
    const { set, record } = this
    if (!set) return []
    // Such a route has the hosts of a parent that cannot be seen.
    if (!isIngress(record) && set.routes.some(({ fallback }) => fallback === 'own-hosts')) return unknown('routes')
    return (this.#routes ??= set.routes.map(found =>
      fields({
        backends: found.backends.map(({ namespace = record.namespace, name, port }) =>
          fields({ name, namespace, port: typeof port === 'number' ? BigInt(port) : port }),
        ),
        host: found.host,
        path: found.path?.value ?? '',
        tls: !set.tlsGap?.(found, this.#cluster),
      }),
    ))
  }

  #allFacts(): Facts {
    return (this.#facts ??= factsOf(this.#subject, this.set, this.#cluster))
  }

  #fact<Value>(name: string, fact: Fact<Value> | undefined): Value | CelError {
    return fact && (fact.certain || this.assumes) ? fact.value : unknown(name)
  }
}

export const variablesOf = perView((subject: Subject, cluster: ClusterView) => new Variables(subject, cluster))
