import { defineRule } from '../../../model/rule.js'
import { valueOf } from '../../../toolkit/annotations/values.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { quote } from '../../../util/text.js'
import { pathRegex } from '../annotations/grammars.js'
import { PREFIX, roleOf, setting } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'

export const regexOnExactPath = defineRule({
  id: 'f5-regex-on-exact-path',
  severity: 'warn',
  harms: 'self',
  summary: 'An Ingress with path-regex has a path of type Exact.',
  why: 'The "=" that marks an exact location ends up inside the pattern, which then matches no request.',
  source: source('configs/ingress', 'configs/version1/template_helper'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', { 'path-regex': 'case_insensitive' }, { path: '/cart', pathType: 'Exact' })],
    good: [
      f5Ingress(
        'shop/site',
        { 'path-regex': 'case_insensitive' },
        { path: '/cart$', pathType: 'ImplementationSpecific' },
      ),
    ],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}path-regex`)] },
  *ingress({ ingress }) {
    const mode = valueOf(pathRegex, setting(ingress, 'path-regex'))
    if (!mode || roleOf(ingress) === 'master') return
    for (const { host, path, pathType, field } of ingress.paths) {
      if (pathType !== 'Exact') continue
      yield {
        subject: `${host} ${path}`,
        field: `${field}.pathType`,
        message: `With path-regex ${quote(mode)}, the Exact path ${quote(path)} never matches a request.`,
        fix: `Use pathType ImplementationSpecific${mode === 'exact' ? '' : ' and end the path in "$"'}, or remove path-regex.`,
      }
    }
  },
})
