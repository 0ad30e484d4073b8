import type { parse } from '@bufbuild/cel'

/** Reading and building CEL's syntax trees. */

export type Expr = ReturnType<typeof parse>['expr']
type Part<Case> = Extract<Expr['exprKind'], { case: Case }>['value']
export type Call = Part<'callExpr'>
export type Loop = Part<'comprehensionExpr'>

/** The variable in which a macro gathers its result. No expression can name it. */
export const RESULT = '@result'

export function node(exprKind: Expr['exprKind']): Expr {
  return { $typeName: 'cel.expr.Expr', id: 0n, exprKind }
}

export function call(name: string, ...args: Expr[]): Expr {
  return node({ case: 'callExpr', value: { $typeName: 'cel.expr.Expr.Call', function: name, args } })
}

export function variable(name: string): Expr {
  return node({ case: 'identExpr', value: { $typeName: 'cel.expr.Expr.Ident', name } })
}

export function constant(value: number | boolean): Expr {
  const constantKind: { case: 'boolValue'; value: boolean } | { case: 'int64Value'; value: bigint } =
    typeof value === 'boolean' ? { case: 'boolValue', value } : { case: 'int64Value', value: BigInt(value) }
  return node({ case: 'constExpr', value: { $typeName: 'cel.expr.Constant', constantKind } })
}

/** The parser fills in every part that the types call optional. */
export function present(expr: Expr | undefined): Expr {
  if (!expr) throw new Error('a part of the expression is missing')
  return expr
}

export function callOf(expr: Expr | undefined, name: string): Call | undefined {
  return expr?.exprKind.case === 'callExpr' && expr.exprKind.value.function === name ? expr.exprKind.value : undefined
}

export function nameOf(expr: Expr | undefined): string | undefined {
  return expr?.exprKind.case === 'identExpr' ? expr.exprKind.value.name : undefined
}

export function textOf(expr: Expr | undefined): string | undefined {
  const value = expr?.exprKind.case === 'constExpr' ? expr.exprKind.value.constantKind : undefined
  return value?.case === 'stringValue' ? value.value : undefined
}

/** A copy with other direct parts. */
export function mapParts(expr: Expr, change: (part: Expr) => Expr): Expr {
  const { exprKind: kind } = expr
  const changed = (part: Expr | undefined): Expr => change(present(part))
  switch (kind.case) {
    case 'selectExpr':
      return node({ ...kind, value: { ...kind.value, operand: changed(kind.value.operand) } })
    case 'callExpr': {
      const { target, args } = kind.value
      return node({
        ...kind,
        value: { ...kind.value, ...(target && { target: change(target) }), args: args.map(changed) },
      })
    }
    case 'listExpr':
      return node({ ...kind, value: { ...kind.value, elements: kind.value.elements.map(changed) } })
    case 'structExpr': {
      const entries = kind.value.entries.map(({ keyKind, value, ...entry }) => ({
        ...entry,
        keyKind: keyKind.case === 'mapKey' ? { ...keyKind, value: change(keyKind.value) } : keyKind,
        value: changed(value),
      }))
      return node({ ...kind, value: { ...kind.value, entries } })
    }
    case 'comprehensionExpr': {
      const { iterRange, loopStep } = kind.value
      return node({ ...kind, value: { ...kind.value, iterRange: changed(iterRange), loopStep: changed(loopStep) } })
    }
    default:
      return expr
  }
}

export function sizeOf(expr: Expr): number {
  let size = 1
  mapParts(expr, part => {
    size += sizeOf(part)
    return part
  })
  return size
}
