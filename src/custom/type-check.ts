import type { CelFunc, CelType } from '@bufbuild/cel'
import { BOOL, DYN, fieldShape, many, STRING, type Shape } from '../model/shape.js'
import { LAST_APPLIED } from '../kinds/schema.js'
import { listOf, nearest, quote } from '../util/text.js'
import type { Functions } from './meter.js'
import { present, textOf, type Call, type Expr, type Loop } from './syntax.js'

/** Finds at load what would fail on every object. The library does not export its checker. */

export class ExpressionError extends Error {}

/** A variable and the fields below it, as far as an expression spells them out. */
export type Path = readonly string[]

interface Typed {
  readonly shape: Shape
  readonly path?: string[] | undefined
}

type Scope = ReadonlyMap<string, Shape>

const TYPE_NAMES = ['int', 'uint', 'double', 'bool', 'string', 'bytes', 'list', 'map', 'null_type', 'type']
const NUMBERS = ['int', 'uint', 'double']
const CONSTANTS = new Map([
  ['stringValue', 'string'],
  ['bytesValue', 'bytes'],
  ['boolValue', 'bool'],
  ['int64Value', 'int'],
  ['uint64Value', 'uint'],
  ['doubleValue', 'double'],
])

function celName({ type }: Shape): string {
  return type === 'object' ? 'map' : type
}

function fits(shape: Shape, { name }: Pick<CelType, 'name'>): boolean {
  return name === 'dyn' || shape.type === 'dyn' || celName(shape) === name
}

function canEqual(a: Shape, b: Shape): boolean {
  return fits(a, { name: celName(b) }) || (NUMBERS.includes(a.type) && NUMBERS.includes(b.type))
}

function commonOf([first = DYN, ...others]: readonly Shape[]): Shape {
  return others.every(other => other === first || (other.type === first.type && !other.of && !other.fields))
    ? first
    : DYN
}

function shapeOf(type: CelType): Shape {
  return type.kind === 'list' ? many(shapeOf(type.element)) : { type: type.name }
}

function suggestion(name: string, known: readonly string[]): string {
  const meant = nearest(name, known)
  return meant ? `Did you mean ${meant}?` : `Known here: ${listOf(known, 'and', 24)}.`
}

export class TypeCheck {
  /** What the checked expressions read, in their order. */
  readonly paths: Path[] = []

  constructor(
    private readonly variables: Scope,
    private readonly functions: Functions,
  ) {}

  /** Throws an ExpressionError. */
  condition(expr: Expr): void {
    const { shape } = this.#typed(expr, new Map())
    if (!fits(shape, { name: 'bool' }))
      throw new ExpressionError(`it must be true or false, but is of type ${celName(shape)}`)
  }

  #shape(expr: Expr | undefined, scope: Scope): Shape {
    return this.#typed(present(expr), scope).shape
  }

  #typed(expr: Expr, scope: Scope): Typed {
    const { exprKind: kind } = expr
    switch (kind.case) {
      case 'constExpr':
        return { shape: { type: CONSTANTS.get(kind.value.constantKind.case ?? '') ?? 'dyn' } }
      case 'identExpr':
        return this.#variable(kind.value.name, scope)
      case 'selectExpr': {
        const field = this.#field(this.#typed(present(kind.value.operand), scope), kind.value.field)
        return kind.value.testOnly ? { shape: BOOL } : field
      }
      case 'callExpr':
        return this.#call(kind.value, scope)
      case 'listExpr':
        return { shape: many(commonOf(kind.value.elements.map(item => this.#shape(item, scope)))) }
      case 'structExpr': {
        const values = kind.value.entries.map(({ keyKind, value }) => {
          if (keyKind.case === 'mapKey') this.#shape(keyKind.value, scope)
          return this.#shape(value, scope)
        })
        if (kind.value.messageName) throw new ExpressionError(`unknown type ${quote(kind.value.messageName)}`)
        return { shape: { type: 'map', of: commonOf(values) } }
      }
      case 'comprehensionExpr':
        return { shape: this.#loop(kind.value, scope) }
      default:
        throw new ExpressionError('it is empty')
    }
  }

  #variable(name: string, scope: Scope): Typed {
    const local = scope.get(name) ?? (TYPE_NAMES.includes(name) ? { type: 'type' } : undefined)
    if (local) return { shape: local }
    const shape = this.variables.get(name)
    if (!shape) {
      const known = [...this.variables.keys(), ...scope.keys()].filter(other => !other.startsWith('@'))
      throw new ExpressionError(`unknown variable ${quote(name)}. ${suggestion(name, known)}`)
    }
    const path = [name]
    this.paths.push(path)
    return { shape, path }
  }

  #field({ shape, path }: Typed, name: string): Typed {
    const field = fieldShape(shape, name)
    const because = name === LAST_APPLIED ? 'kubectl adds it, so a file and a cluster would differ' : field?.withheld
    if (because) throw new ExpressionError(`${name} is not available: ${because}`)
    if (!field && shape.fields && !shape.isOpen) {
      const known = Object.entries(shape.fields).flatMap(([key, { withheld }]) => (withheld ? [] : key))
      const where = path ? ` in ${path.join('.')}` : ''
      throw new ExpressionError(`unknown field ${quote(name)}${where}. ${suggestion(name, known)}`)
    }
    if (!fits(shape, { name: 'map' }))
      throw new ExpressionError(`a value of type ${shape.type} has no field ${quote(name)}`)
    path?.push(name)
    return { shape: field ?? shape.of ?? DYN, path }
  }

  #loop({ iterRange, iterVar, accuVar, accuInit, loopStep, result }: Loop, scope: Scope): Shape {
    if (this.variables.has(iterVar)) throw new ExpressionError(`${iterVar} is taken; give the item another name`)
    const range = this.#shape(iterRange, scope)
    if (!['list', 'map', 'dyn'].includes(celName(range)))
      throw new ExpressionError(`only a list or a map has items, and this is of type ${range.type}`)
    const item = range.type === 'list' ? range.of : range.type === 'object' ? STRING : DYN
    const inner = new Map(scope).set(accuVar, this.#shape(accuInit, scope)).set(iterVar, item ?? DYN)
    const gathered = this.#shape(loopStep, inner)
    return this.#shape(result, inner.set(accuVar, gathered))
  }

  #call({ function: name, target, args }: Call, scope: Scope): Typed {
    const self = target && this.#shape(target, scope)
    const operands = args.map(arg => this.#typed(arg, scope))
    const shapes = operands.map(({ shape }) => shape)
    const [first = { shape: DYN }, second = { shape: DYN }] = operands
    const mismatch = (): ExpressionError => {
      const types = listOf([...(self ? [self] : []), ...shapes].map(celName)) || 'nothing'
      return new ExpressionError(`${quote(name.replace(/^[@_]|_$/g, ''))} cannot be applied to ${types}`)
    }
    const [firstText, secondText] = args.map(textOf)
    switch (name) {
      case '_&&_':
      case '_||_':
        if (!shapes.every(shape => fits(shape, { name: 'bool' }))) throw mismatch()
        return { shape: BOOL }
      case '_?_:_': {
        const [, then = DYN, otherwise = DYN] = shapes
        if (!fits(first.shape, { name: 'bool' }) || !canEqual(then, otherwise)) throw mismatch()
        return { shape: then.type === 'list' && otherwise.of === DYN ? then : commonOf([then, otherwise]) }
      }
      case '_[_]':
        if (secondText !== undefined) return this.#field(first, secondText)
        if (!['list', 'map', 'dyn'].includes(celName(first.shape))) throw mismatch()
        return { shape: first.shape.of ?? DYN }
      case '_==_':
      case '_!=_':
        if (!canEqual(first.shape, second.shape)) throw mismatch()
        break
      case '@in':
        if (second.shape.type === 'list' && !canEqual(first.shape, second.shape.of ?? DYN)) throw mismatch()
        if (firstText !== undefined && celName(second.shape) === 'map') this.#field(second, firstText)
        break
      case '_+_':
        if (shapes.every(({ type }) => type === 'list'))
          return { shape: first.shape.of === DYN ? second.shape : commonOf(shapes) }
        break
      case 'matches': {
        const problem = firstText !== undefined && self && this.functions.addPattern(firstText)
        if (problem) throw new ExpressionError(problem)
      }
    }
    const fitting = this.#overloads(name).filter(
      overload =>
        (self && overload.target ? fits(self, overload.target) : !self && !overload.target) &&
        overload.arguments.length === shapes.length &&
        overload.arguments.every((type, index) => fits(shapes[index] ?? DYN, type)),
    )
    if (fitting.length === 0) throw mismatch()
    return { shape: commonOf(fitting.map(({ result }) => shapeOf(result))) }
  }

  #overloads(name: string): CelFunc[] {
    const { funcs } = this.functions.env
    const found = funcs.find(name)
    if (found) return [...found]
    const meant = nearest(name, [
      ...[...funcs].map(known => known.name),
      'all',
      'exists',
      'exists_one',
      'filter',
      'has',
    ])
    throw new ExpressionError(`unknown function ${quote(name)}.${meant ? ` Did you mean ${meant}?` : ''}`)
  }
}
