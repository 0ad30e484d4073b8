import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { splitList } from '../../../../toolkit/annotations/values.js'
import { flag } from '../../../../toolkit/installation/command-line.js'
import { listOf } from '../../../../util/text.js'
import { flagsAreVisible } from '../../installation/config.js'
import type { Problem } from '../conditions.js'
import { PROCESSOR, tlsProxy } from '../examples.js'
import { isRoot, TLS, type Root } from '../records.js'
import { classOf, installationsTaking } from '../serving.js'

function namespaceProblem(root: Root, cluster: ClusterView): Problem | undefined {
  const lists = installationsTaking(classOf(root), cluster).map(({ commandLine }) =>
    flagsAreVisible(commandLine) ? splitList(flag(commandLine, 'root-namespaces')?.value ?? '') : [],
  )
  if (!lists[0] || lists.some(allowed => allowed.length === 0 || allowed.includes(root.namespace))) return undefined
  return {
    field: 'spec.virtualhost',
    text: `Namespace ${root.namespace} is not in --root-namespaces`,
    fix: `Remove virtualhost, and include this HTTPProxy from a root in ${listOf(lists[0], 'or', 3)}.`,
  }
}

export function rootProblem(root: Root, cluster: ClusterView): Problem | undefined {
  const {
    virtualHost: { tls },
    routes,
    includes,
  } = root.spec
  if (routes.length + includes.length === 0)
    return { field: 'spec', text: 'The root has no routes, includes or tcpproxy', fix: 'Add a route or an include.' }
  if (tls && tls.passthrough === Boolean(tls.secretName))
    return {
      field: TLS,
      text: `tls has ${tls.passthrough ? 'both secretName and' : 'neither secretName nor'} passthrough`,
      fix: 'Set exactly one of the two.',
    }
  return namespaceProblem(root, cluster)
}

export const invalidRoot = defineRule({
  id: 'contour-invalid-root',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary:
    'A root HTTPProxy is empty, has both or neither of secretName and passthrough, or lies outside --root-namespaces.',
  why: 'Contour marks it invalid and serves none of its routes, nor those of its children.',
  source: PROCESSOR,
  examples: () => ({
    bad: [tlsProxy('shop/site', { secretName: 'shop-tls', passthrough: true })],
    good: [tlsProxy('shop/site', { secretName: 'shop-tls' })],
  }),
  *httpProxy(proxy, cluster) {
    const problem = isRoot(proxy) && rootProblem(proxy, cluster)
    if (!problem) return
    const { field, text, fix } = problem
    yield {
      subject: text,
      field,
      severity: proxy.isDerived ? 'warn' : 'deny',
      message: `${text}, so Contour marks the HTTPProxy invalid and does not serve it.`,
      fix,
    }
  },
})
