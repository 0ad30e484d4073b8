import { defineRule } from '../../../model/rule.js'
import { re2Problem } from '../../../toolkit/regex/re2.js'
import { asPrefix, literalPatterns, loneUrls, pathFault, prefixMeantBy } from '../../../toolkit/routing/path-faults.js'
import { quote } from '../../../util/text.js'
import { ciliumIngress, ciliumPath, INGESTION } from '../examples.js'
import { pathsOf } from '../paths.js'

export const pathMisread = defineRule({
  id: 'cilium-path-misread',
  severity: 'warn',
  harms: 'self',
  summary: 'An ImplementationSpecific path is plain text or uses * as a wildcard, or another path holds a pattern.',
  why: 'Cilium reads ImplementationSpecific as a regex for the whole path. So the default of many charts, /, serves the front page alone, and /api/* misses /api/orders.',
  source: INGESTION,
  examples: () => ({
    bad: [ciliumPath('/')],
    good: [ciliumIngress('shop/site')],
  }),
  *ingress(bound) {
    const paths = pathsOf(bound)
    yield* loneUrls(paths, 'Cilium reads an ImplementationSpecific path as a regex for the whole path')
    yield* literalPatterns(paths, 'Cilium', 'Use pathType ImplementationSpecific for a regex.')
    for (const { kind, value, source } of paths) {
      // Whoever writes other regex syntax too knows what a star does.
      if (kind !== 'regex' || !/[\w/-]\*/.test(value) || /[\^+[\]()|?$\\{]|\.\*/.test(value) || re2Problem(value))
        continue
      const prefix = prefixMeantBy(value)
      yield pathFault(
        source,
        `Cilium reads the ImplementationSpecific path ${quote(value)} as a regex, where * only repeats the character before it, so it misses longer paths.`,
        prefix
          ? `Use pathType Prefix with the path ${quote(prefix)}.`
          : 'Write [^/]+ for one segment, or .* for any text.',
        asPrefix(source),
      )
    }
  },
})
