import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { quote } from '../../../../util/text.js'
import { pathText } from '../conditions.js'
import { storedProxies } from '../decode.js'
import { childProxy, include, PROCESSOR, rootProxy } from '../examples.js'
import { isRoot, type HttpProxy, type Include } from '../records.js'
import { isOutOfSight, mountsOf, skippedIncludes } from '../tree.js'

function whyUnusable(
  { namespace, name }: Include,
  proxy: HttpProxy,
  cluster: ClusterView,
): [why: string, fix: string] | undefined {
  const child = cluster.find(storedProxies, namespace, name)
  if (!child)
    return cluster.knows(storedProxies.id)
      ? ['does not exist', 'Create it, or correct the name and the namespace.']
      : undefined
  if (isRoot(child)) return ['is a root itself', `Remove virtualhost from ${child.key}, or remove the include.`]
  if (!isOutOfSight(child, proxy, cluster)) return undefined
  return ['is not served by the same Contour', 'Give both the same class, in namespaces that it watches.']
}

function effectOf(broken: Include): string {
  if (broken.isTcp) return 'the host is not served'
  if (broken.paths.length + broken.values.length === 0) return 'the include adds no routes'
  return `${quote(pathText([broken]) || '/')} answers 502`
}

export const brokenInclude = defineRule({
  id: 'contour-broken-include',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: [storedProxies.id],
  summary:
    'An include names an HTTPProxy that is missing, is a root, has another class, or leads back to the one that includes it.',
  why: 'Its prefix answers 502, and Contour marks the HTTPProxy invalid. It only warns, because the child may follow.',
  source: PROCESSOR,
  examples: () => ({
    given: [childProxy('shop/api')],
    bad: [rootProxy('shop/site', { includes: [include('shop/apj', '/api')] })],
    good: [rootProxy('shop/site', { includes: [include('shop/api', '/api')] })],
  }),
  *httpProxy(proxy, cluster) {
    const skipped = skippedIncludes(proxy)
    for (const entry of proxy.spec.includes.filter(found => !skipped.has(found))) {
      const { key, field } = entry
      const [why, fix] = whyUnusable(entry, proxy, cluster) ?? []
      if (why && fix)
        yield {
          subject: `${key} ${why}`,
          field,
          message: `The included HTTPProxy ${quote(key)} ${why}, so ${effectOf(entry)}.`,
          fix,
        }
      else if (key === proxy.key || mountsOf(proxy, cluster).above.has(key))
        yield {
          subject: `${key} cycle`,
          field,
          sharedCause: `the include cycle of ${[key, proxy.key].sort().join(' and ')}`,
          message: `The include of ${key} leads back to ${proxy.key}. Contour stops at the cycle, and marks an HTTPProxy in it invalid.`,
          fix: 'Remove one include of the cycle.',
        }
    }
  },
})
