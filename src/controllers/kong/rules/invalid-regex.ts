import { defineRule } from '../../../model/rule.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { quote } from '../../../util/text.js'
import { PREFIX } from '../annotations.js'
import { REFUSED } from '../conditions.js'
import { kongPath, REPOSITORY } from '../examples.js'
import { pathsOf } from '../paths.js'

export const invalidRegex = defineRule({
  id: 'kong-invalid-regex',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A path that is marked as a regex does not compile, or cannot match any path.',
  why: `${REFUSED} Only what neither PCRE nor Rust's regex accepts is denied, since the router flavour decides which runs.`,
  source: `${REPOSITORY} internal/dataplane/translator/subtranslator/ingress.go, internal/admission/validation/ingress/ingress.go`,
  examples: () => ({ bad: [kongPath('/~/orders/([0-9]+')], good: [kongPath('/~/orders/([0-9]+)')] }),
  wakesOn: { ingress: [hasOddPath, keysNamed(`${PREFIX}regex-prefix`)] },
  *ingress({ ingress }) {
    for (const { source, kind, value, problem } of pathsOf(ingress)) {
      const where = { subject: `${source.host} ${source.path}`, field: `${source.field}.path` }
      if (problem) {
        yield {
          ...where,
          message: `The regex path ${quote(source.path)} does not compile: ${problem}. ${REFUSED}`,
          fix: 'Correct the regex.',
        }
      } else if (kind === 'regex' && /^\w[^?*{|]*$/.test(value.slice(0, 2)) && !value.includes('|')) {
        yield {
          ...where,
          severity: 'warn',
          message: `Kong reads the path ${quote(source.path)} as the regex ${quote(value)}, which lacks the first slash and matches no request.`,
          fix: 'Put "/" after the marker. If the path is meant literally, choose another marker with regex-prefix.',
        }
      }
    }
  },
})
