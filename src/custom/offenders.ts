import { call, callOf, constant, nameOf, node, present, RESULT, variable, type Expr } from './syntax.js'

/** Counts the items that break a rule of the form `list.all(...)`, so that an update with more of them is a new fault. */

/** `wanted` is the value that the expression has in a sound object. Undefined where no loop decides it. */
function itemised(expr: Expr, wanted: boolean): Expr | undefined {
  const negated = callOf(expr, '!_')?.args[0]
  if (negated) return itemised(negated, !wanted)
  const parts = (callOf(expr, '_&&_') ?? callOf(expr, '_||_'))?.args
  if (parts?.some(part => itemised(part, wanted)))
    return parts.map(part => counted(part, wanted)).reduce((sum, count) => call('_+_', sum, count))
  if (expr.exprKind.case !== 'comprehensionExpr') return undefined
  const loop = expr.exprKind.value
  const [sofar, test] = callOf(loop.loopStep, wanted ? '_&&_' : '_||_')?.args ?? []
  if (nameOf(sofar) !== RESULT) return undefined
  const loopStep = call('_+_', variable(RESULT), counted(present(test), wanted))
  return node({ ...expr.exprKind, value: { ...loop, accuInit: constant(0), loopCondition: constant(true), loopStep } })
}

/** What cannot be evaluated counts as sound. */
function counted(expr: Expr, wanted: boolean): Expr {
  const isSound = call('@not_strictly_false', wanted ? expr : call('!_', expr))
  return call('_?_:_', isSound, constant(0), itemised(expr, wanted) ?? constant(1))
}

export function offenderCount(expression: Expr): Expr | undefined {
  return itemised(expression, true)
}
