import { defineRule } from '../../../model/rule.js'
import { ingressClass } from '../../../toolkit/examples.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { quote } from '../../../util/text.js'
import { PREFIX } from '../annotations.js'
import { CONTROLLER, kongPath, REPOSITORY } from '../examples.js'
import { pathsOf, regexMarker } from '../paths.js'

// Real paths hold dots, plus signs, dollars and parentheses, so those alone say nothing.
const REGEX_SYNTAX = /[*?[\\|^]|\.\+|\$$|\{\d+[,}]/

export const unmarkedRegex = defineRule({
  id: 'kong-unmarked-regex',
  severity: 'warn',
  harms: 'self',
  summary: 'A path holds regex syntax, but is not an ImplementationSpecific path that starts with /~.',
  why: "Kong compares such a path character by character, unless the class's parameters turn on legacy regex detection.",
  source: `${REPOSITORY} internal/dataplane/translator/subtranslator/ingress.go, ingress_atc.go`,
  examples: () => ({
    given: [ingressClass('kong', CONTROLLER)],
    bad: [kongPath('/orders/[0-9]+')],
    good: [kongPath('/~/orders/[0-9]+')],
  }),
  wakesOn: { ingress: [hasOddPath, keysNamed(`${PREFIX}regex-prefix`)] },
  *ingress({ ingress, ingressClass: own }, cluster) {
    const marker = regexMarker(ingress)
    const mayDetectRegexes = own ? own.parameters !== undefined : !cluster.knows('IngressClass')
    if (!marker || mayDetectRegexes) return
    for (const { source, kind } of pathsOf(ingress)) {
      const { host, path, pathType, field } = source
      if (kind === 'regex' || !(REGEX_SYNTAX.test(path) || path.startsWith(`${marker}/`))) continue
      // The traditional routers paste Exact and Prefix paths into a regex unescaped, so some of them work by accident.
      const effect =
        kind === 'characters' ? 'Kong takes it literally' : `as a path of type ${pathType} Kong may take it literally`
      const plain = /^([\w./-]*)\/\.?\*$/.exec(path)?.[1]
      yield {
        subject: `${host} ${pathType} ${path}`,
        field: `${field}.path`,
        message: `The path ${quote(path)} looks like a pattern, but ${effect}.`,
        fix:
          plain === undefined
            ? `Use pathType ImplementationSpecific with the path ${quote(path.startsWith(marker) ? path : marker + path)}.`
            : `Use pathType Prefix with the path ${quote(plain || '/')}. A regex needs ImplementationSpecific and starts with ${quote(marker)}.`,
      }
    }
  },
})
