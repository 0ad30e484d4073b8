import type { CelEnv, CelFunc, CelList, CelValue } from '@bufbuild/cel'
import { measure } from '../toolkit/regex/measure.js'
import { re2Pattern, re2Problem, type Pattern } from '../toolkit/regex/re2.js'
import { quote } from '../util/text.js'
import { cel, stringFunctions } from './library.js'
import { call, callOf, constant, mapParts, nameOf, node, present, RESULT, sizeOf, type Expr } from './syntax.js'

/**
 * The library has no cost limit, so expressions are rewritten to pay before they loop or build. Work is counted, not
 * timed, so that a verdict is the same on every machine.
 */

// Some tens of milliseconds. A loop over the 1,000 paths of a large Ingress takes about a tenth.
const MOST_STEPS = 200_000
const CHARACTERS_PER_STEP = 32
// One character against one instruction of a pattern.
const MATCHES_PER_STEP = 16
const STEPS_TO_COMPILE = 20
export const TOO_COSTLY = `it takes more than ${MOST_STEPS} steps`

let stepsLeft = 0

export function refill(): void {
  stepsLeft = MOST_STEPS
}

export function isSpent(): boolean {
  return stepsLeft < 0
}

function spend(steps: number): void {
  stepsLeft -= steps
  if (isSpent()) throw new Error(TOO_COSTLY)
}

function spendOnText(value: CelValue): void {
  if (typeof value === 'string' || value instanceof Uint8Array) spend(value.length / CHARACTERS_PER_STEP)
}

function spendOnAll(value: CelValue): void {
  spendOnText(value)
  if (typeof value !== 'object' || !(cel().isCelList(value) || cel().isCelMap(value))) return
  spend(value.size)
  for (const item of value.values()) spendOnAll(item)
}

interface Program {
  readonly pattern: Pattern
  readonly size: number
}

function programOf(source: string): Program | string {
  const pattern = re2Pattern(source)
  if (pattern) return { pattern, size: measure(source).size }
  return `${quote(source)} is no valid RE2 pattern: ${re2Problem(source) ?? 'it is too large'}`
}

/** The functions of one policy. */
export class Functions {
  readonly env: CelEnv
  readonly #literals = new Map<string, Program>()

  constructor() {
    const { celEnv, celMethod, CelScalar } = cel()
    const { STRING, BOOL } = CelScalar
    const finds = (text: string, source: string): boolean => this.#finds(text, source)
    const matches = celMethod('matches', STRING, [STRING], BOOL, function (source) {
      return finds(this, source)
    })
    this.env = celEnv({ funcs: [...boundedStringFunctions(), ...meters(), matches] })
  }

  /** Compiles a pattern that an expression spells out. Returns what is wrong with it. */
  addPattern(source: string): string | undefined {
    const program = programOf(source)
    if (typeof program === 'string') return program
    this.#literals.set(source, program)
    return undefined
  }

  #finds(text: string, source: string): boolean {
    let program: Program | string | undefined = this.#literals.get(source)
    if (!program) {
      spend(STEPS_TO_COMPILE * source.length)
      spend(STEPS_TO_COMPILE * measure(source).size)
      program = programOf(source)
    }
    if (typeof program === 'string') throw new Error(program)
    spend(1 + (text.length * program.size) / MATCHES_PER_STEP)
    return program.pattern.finds(text)
  }
}

/** An upper bound on the steps of the functions whose result can be far larger than what they get. */
function growthOf(name: string, target: CelValue | undefined, [first, second]: readonly CelValue[]): number {
  const length = (value: CelValue | undefined): number => (typeof value === 'string' ? value.length : 0)
  if (name === 'join') return cel().isCelList(target) ? (target.size * length(first)) / CHARACTERS_PER_STEP : 0
  if (typeof target !== 'string' || typeof first !== 'string' || (name !== 'replace' && name !== 'split')) return 0
  const pieces = first ? target.split(first, MOST_STEPS + 1).length : target.length + 1
  return pieces * (1 + length(second) / CHARACTERS_PER_STEP)
}

function boundedStringFunctions(): CelFunc[] {
  const { celMethod, isCelError } = cel()
  // The size of what `format` makes cannot be told beforehand.
  return stringFunctions().flatMap(original => {
    const { name, target, arguments: parameters, result } = original
    if (!target || name === 'format') return []
    return celMethod(name, target, parameters, result, function (...args: CelValue[]) {
      spendOnAll(this)
      spend(growthOf(name, this, args))
      const value = original.call(0, this, args) ?? null
      if (isCelError(value)) throw value
      return value
    })
  })
}

function meters(): CelFunc[] {
  const { celFunc, celList, CelScalar, isCelList, isCelMap, listType } = cel()
  const { DYN, INT } = CelScalar
  const paying = (name: string, pay: (value: CelValue) => void): CelFunc =>
    celFunc(name, [DYN], DYN, value => {
      pay(value)
      return value
    })
  const gathered = new WeakMap<CelList, CelValue[]>()
  return [
    celFunc('@loop', [DYN, INT], DYN, (range, stepsEach) => {
      if (isCelList(range) || isCelMap(range)) spend(range.size * Number(stepsEach))
      return range
    }),
    paying('@all', spendOnAll),
    paying('@text', spendOnText),
    paying('@items', value => !isCelMap(value) && spendOnAll(value)),
    // The library would nest one list in another for each item of `map` and `filter`.
    celFunc('@gather', [listType(DYN), DYN], DYN, (list, item) => {
      const items = gathered.get(list)
      if (items?.push(item)) return list
      const first = [item]
      const started = celList(first)
      gathered.set(started, first)
      return started
    }),
  ]
}

// These take the same time for operands of any size.
const FREE = new Set(['_&&_', '_||_', '!_', '_?_:_', '@not_strictly_false', 'dyn', 'type'])
const METERS = new Map([
  ['size', '@text'],
  ['_[_]', '@text'],
  ['@in', '@items'],
])

function paidFor(operand: Expr, meter: string): Expr {
  const kind = operand.exprKind.case
  const isSmall = kind === 'constExpr' || kind === 'listExpr' || nameOf(operand) === RESULT
  return isSmall ? operand : call(meter, operand)
}

/** Outside a loop, each operand is read once, which the size of an object bounds. */
export function metered(expr: Expr, inLoop = false): Expr {
  const { exprKind: kind } = expr
  if (kind.case === 'comprehensionExpr') {
    const step = present(kind.value.loopStep)
    const iterRange = call('@loop', metered(present(kind.value.iterRange), inLoop), constant(sizeOf(step)))
    return node({ ...kind, value: { ...kind.value, iterRange, loopStep: metered(step, true) } })
  }
  const [sum, added] = callOf(expr, '_+_')?.args ?? []
  if (nameOf(sum) === RESULT && added?.exprKind.case === 'listExpr')
    return call('@gather', present(sum), paidFor(metered(present(added.exprKind.value.elements[0]), true), '@all'))
  const name = kind.case === 'callExpr' ? kind.value.function : ''
  const isFree = kind.case === 'selectExpr' || FREE.has(name) || !(inLoop || name === '_+_')
  return mapParts(expr, part => {
    const inner = metered(part, inLoop)
    return isFree ? inner : paidFor(inner, METERS.get(name) ?? '@all')
  })
}
