import { fieldPath } from '../util/field.js'
import { quote } from '../util/text.js'
import type { PolicyProblem } from './policy-errors.js'
import type { PolicyFile } from './policy-schema.js'

function whyUnmatchable(glob: string): string | undefined {
  if (glob.includes('/')) return 'Give the name alone, and the namespace under namespaces.'
  if (!/^[a-z0-9*?.-]+$/.test(glob)) return 'Write one name per item, in lower case. Only * and ? are special.'
  return glob.endsWith('-') ? 'For a generateName, add a * to it.' : undefined
}

/** Items of `overrides[].names` that no stored object can have. */
export function* unmatchableNames({ overrides }: PolicyFile): Iterable<PolicyProblem> {
  for (const [index, { names = [] }] of (overrides ?? []).entries()) {
    for (const [position, glob] of names.entries()) {
      const [why, steps] = [whyUnmatchable(glob), ['overrides', index, 'names', position]]
      if (why)
        yield {
          steps: steps.map(String),
          cause: `${fieldPath(steps)}: ${quote(glob)} can match no object in a cluster. ${why}`,
        }
    }
  }
}
