import { z } from 'zod'
import { Functions } from '../custom/meter.js'
import { compileRule } from '../custom/rule.js'
import type { Catalogue } from '../model/catalogue.js'
import { nameOfKind } from '../model/kind.js'
import type { Rule } from '../model/rule.js'
import { distinct, NONE } from '../util/collections.js'
import { printable, quote } from '../util/text.js'
import type { PolicyProblem } from './policy-errors.js'
import { name, optional } from './policy-fields.js'

/** The policy's `customRules`. */

export const CUSTOM_ID = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/
// Ids become values of labels.
const LONGEST_ID = 63
const LONGEST_EXPRESSION = 4096
// An admission reply labels its own notices with these.
const RESERVED_IDS = ['internal-error']

export interface CustomRuleEntry {
  readonly id: string
  readonly kinds?: readonly string[] | undefined
  readonly when?: string | null | undefined
  readonly expression: string
  readonly severity?: 'deny' | 'warn' | null | undefined
  readonly message: string
  readonly fix?: string | null | undefined
}

export function customRuleSchema({ reviewedKinds }: Catalogue): z.ZodType<CustomRuleEntry> {
  const condition = name.max(LONGEST_EXPRESSION)
  return z.strictObject({
    id: name
      .max(LONGEST_ID)
      .regex(CUSTOM_ID, 'expected lower-case words joined by "-", such as needs-cost-center')
      .describe('Its name in findings, rules, overrides and metrics.'),
    kinds: z
      .array(z.enum(distinct([...reviewedKinds.map(nameOfKind), ...reviewedKinds.map(({ id }) => id)])))
      .min(1, 'expected at least one kind; leave the key out for all')
      .optional()
      .describe("Absent: every reviewed kind but Istio's Gateway."),
    when: optional(condition, 'CEL. The rule applies only where this is true.'),
    expression: condition.describe('CEL. True means that the object is sound.'),
    severity: optional(z.enum(['deny', 'warn']), 'deny by default.'),
    message: name.describe('What is wrong.'),
    fix: optional(name, 'How to mend it.'),
  })
}

const withIds = z.object({ customRules: z.array(z.object({ id: z.string() }).catch({ id: '' })) })

/** Of a file that is not checked yet, since its other keys may name them. */
export function customIdsIn(file: unknown): string[] {
  return withIds.safeParse(file).data?.customRules.flatMap(({ id }) => id || []) ?? []
}

function oneLine(text: string): string {
  return printable(text.trim().replace(/\s+/g, ' '))
}

export function compileCustomRules(
  entries: readonly CustomRuleEntry[],
  { reviewedKinds, ruleById }: Catalogue,
): { rules: readonly Rule[]; problems: readonly PolicyProblem[] } {
  if (entries.length === 0) return { rules: NONE, problems: NONE }
  const functions = new Functions()
  const [rules, problems]: [Rule[], PolicyProblem[]] = [[], []]
  for (const [index, { id, kinds, when, expression, severity, message, fix }] of entries.entries()) {
    const refuse = (key: string, cause: string): void => {
      problems.push({ steps: ['customRules', String(index), key], cause: `customRules[${index}].${key}: ${cause}` })
    }
    const first = entries.findIndex(other => other.id === id)
    if (ruleById.has(id) || RESERVED_IDS.includes(id)) refuse('id', `${quote(id)} is built in; choose another id`)
    else if (first < index) refuse('id', `${quote(id)} is already the id of customRules[${first}]`)
    const rule = {
      id,
      kinds: kinds && reviewedKinds.filter(kind => kinds.includes(nameOfKind(kind)) || kinds.includes(kind.id)),
      when: when ?? undefined,
      expression,
      severity: severity ?? 'deny',
      message: oneLine(message),
      fix: fix ? oneLine(fix) : undefined,
    }
    const compiled = compileRule(rule, reviewedKinds, functions)
    if (Array.isArray(compiled)) for (const { key, cause } of compiled) refuse(key, cause)
    else rules.push(compiled)
  }
  return { rules, problems }
}
