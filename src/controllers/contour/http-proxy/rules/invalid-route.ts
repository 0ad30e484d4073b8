import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { mapDefined } from '../../../../util/collections.js'
import type { Problem } from '../conditions.js'
import { PROCESSOR, proxyRoute, rootProxy } from '../examples.js'
import { routeProblem, skippedIncludes } from '../tree.js'

export const invalidRoute = defineRule({
  id: 'contour-invalid-route',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary:
    'A route or an include of an HTTPProxy has conditions that Contour refuses, or a route has not exactly one action.',
  why: 'One bad route drops all routes of the HTTPProxy and of its children. A bad include is skipped. It only warns for what Knative or Flagger writes.',
  source: PROCESSOR,
  examples: () => ({
    bad: [rootProxy('shop/site', { routes: [proxyRoute('api')] })],
    good: [rootProxy('shop/site', { routes: [proxyRoute('/api')] })],
  }),
  httpProxy(proxy) {
    const toFault = ({ field, text, fix }: Problem, what: string, effect: string): Fault => ({
      // A list position is no part of a subject.
      subject: `${what} ${text.replace(/\[\d+\]$/, '')}`,
      field,
      severity: proxy.isDerived ? 'warn' : 'deny',
      message: `${text}, so Contour ${effect}.`,
      fix,
    })
    return [
      ...mapDefined(proxy.spec.routes, routeProblem).map(problem =>
        toFault(problem, 'route', 'drops every route of this HTTPProxy'),
      ),
      ...[...skippedIncludes(proxy)].map(([{ key }, problem]) => toFault(problem, key, `skips the include of ${key}`)),
    ]
  },
})
