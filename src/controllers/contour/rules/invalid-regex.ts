import { defineRule } from '../../../model/rule.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { contourPath, PROCESSOR } from '../examples.js'
import { pathsByRule } from '../paths.js'

export const invalidRegex = defineRule({
  id: 'contour-invalid-regex',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An ImplementationSpecific path counts as a regex, and RE2 refuses it.',
  why: 'Any of ^ + * [ ] % makes such a path a regex. Contour drops a bad one and the later paths of its rule, with only a log line.',
  source: PROCESSOR,
  examples: () => ({ bad: [contourPath('/(?!admin).*')], good: [contourPath('/api/.*')] }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress({ ingress }) {
    for (const { source, problem } of pathsByRule(ingress).flat()) {
      if (!problem) continue
      yield {
        subject: `${source.host} ${source.path}`,
        field: `${source.field}.path`,
        message: `The path ${quote(source.path)} counts as a regex, and does not compile: ${problem}. Contour drops it and the rest of its rule.`,
        fix: 'Correct the regex (RE2 has no lookaround and no backreferences), or use pathType Prefix or Exact.',
      }
    }
  },
})
