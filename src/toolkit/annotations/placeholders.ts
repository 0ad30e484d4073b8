import type { TableOptions } from '../../model/annotation-table.js'
import type { Metadata } from '../../model/resource.js'

/** Text that a template or a manual left for somebody to fill in. Every pattern is bounded, and so linear. */

// `(?<name>` opens a group of a regular expression.
const ANGLED = /(?<!\(\?P?)<[A-Za-z][\w .:/-]{0,80}>/
const TEMPLATE = /\{\{[^{}]{1,120}\}\}/
const VARIABLE = /\$\{[^{}]{1,120}\}/
const CROSSED_OUT_ID = /\b(?:subnet|sg|vpc|eipalloc)-x{4,40}\b/i
const CROSSED_OUT = /\bx{6,40}\b/i
// Each of the above has one of these.
const ANY_MARK = /<|[{$]\{|xxxx/i

export function mayHoldPlaceholder({ annotations }: Metadata): boolean {
  for (const text of annotations.values()) if (ANY_MARK.test(text)) return true
  return false
}

/** The placeholder in a value that must be an ARN, ID, name, host or CIDR. */
export function findPlaceholder(text: string, { expandsVariables }: TableOptions = {}): string | undefined {
  if (!ANY_MARK.test(text)) return undefined
  const patterns = [ANGLED, TEMPLATE, CROSSED_OUT_ID]
  if (!expandsVariables) patterns.push(VARIABLE)
  if (text.includes('arn:')) patterns.push(CROSSED_OUT)
  return patterns.map(pattern => pattern.exec(text)?.[0]).find(Boolean)
}
