// Compiled and run by package.test.ts, in a project that has only the packed package.
import { audit, InvalidInputError, listRules, review, type Finding, type Result } from 'ingress-guard'

export function verdicts(file: string, text: string, state: string): Result[] {
  return [review({ file, text }, { state }), audit([state, text])]
}

export const ids: Finding['rule'][] = listRules().map(({ id }) => id)

export function misuse(): readonly string[] {
  try {
    // @ts-expect-error A namespace is text.
    review([], { namespace: 1 })
    return []
  } catch (error) {
    return error instanceof InvalidInputError ? error.problems : []
  }
}
