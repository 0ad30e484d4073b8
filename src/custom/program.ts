import type { CelResult, CelScalar } from '@bufbuild/cel'
import { z } from 'zod'
import { messageOf, printable } from '../util/text.js'
import { cel } from './library.js'
import { isSpent, metered, refill, TOO_COSTLY, type Functions } from './meter.js'
import type { Expr } from './syntax.js'
import { ExpressionError, type TypeCheck } from './type-check.js'
import { withShortcuts, type Variables } from './variables.js'

/** From the text of an expression to a function. */

export type Program = (variables: Variables) => CelResult

// The library takes an error as a variable's value, but its types do not, so the other variables are not declared.
type Declared = Record<'@kind', typeof CelScalar.STRING>

const syntaxError = z.object({ rawMessage: z.string(), location: z.object({ start: z.object({ offset: z.int() }) }) })
const SHOWN = 40

function near(text: string, offset = 0): string {
  const rest = text.slice(offset).trim().replace(/\s+/g, ' ')
  return rest ? `at "${printable(rest.slice(0, SHOWN))}${rest.length > SHOWN ? '…' : ''}"` : 'at its end'
}

/** The checked tree, or what is wrong with the text. */
export function parseCondition(text: string, check: TypeCheck): Expr | string {
  try {
    const { expr } = cel().parse(text)
    check.condition(expr)
    return expr
  } catch (error) {
    if (error instanceof ExpressionError) return error.message
    if (error instanceof RangeError) return 'it is nested too deeply'
    const syntax = syntaxError.safeParse(error).data
    return syntax ? `syntax error ${near(text, syntax.location.start.offset)}` : messageOf(error)
  }
}

export function toProgram(expr: Expr, { env }: Functions): Program {
  const { plan, celError } = cel()
  const run = plan<Declared>(env, metered(withShortcuts(expr)))
  return variables => {
    const { stackTraceLimit } = Error
    // CEL's errors are values, and a stack would make each cost as much as a hundred steps.
    Error.stackTraceLimit = 0
    try {
      refill()
      const result = run(variables)
      return isSpent() ? celError(TOO_COSTLY) : result
    } finally {
      Error.stackTraceLimit = stackTraceLimit
    }
  }
}
