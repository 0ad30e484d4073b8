import type { Controls } from '../../../model/controls.js'
import type { ClusterView } from '../../../model/view.js'
import { otherFields, wholeSpecOf } from '../../../toolkit/hops/controls.js'
import type { Lookup } from '../../../toolkit/hops/settings.js'
import { unmetRequirements } from '../../../toolkit/label-selector.js'
import { concat, distinct, isMapping } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { withConfig } from '../controls.js'
import { inherited, policyLevel, type Level } from '../policies.js'
import { parentsOf } from './delegation.js'
import type { Branch, Entry, Server } from './records.js'
import { installationsTaking } from './scope.js'

const COVERAGE = {
  modelled:
    /^(?:ingressClassName|host|tls|policies|upstreams?|routes?|routeSelector|externalDNS|path|action|splits|matches|name|service|port|type|rewritePath|(?:connect|read|send)-timeout|client-max-body-size)$/,
  tuning: /^(?!.*snippets$|listener|dos|errorPages|subselector|backup|return)/,
  hostWide: /^server-snippets$/,
}

/** The part of the manifest at a field such as `spec.routes[0]`. */
function partAt(server: Server, field: string): Readonly<Record<string, unknown>> {
  let part: unknown = wholeSpecOf(server)
  for (const step of field
    .split(/[.[\]]+/)
    .filter(Boolean)
    .slice(1))
    part = Array.isArray(part) ? part[Number(step)] : isMapping(part) ? part[step] : undefined
  return isMapping(part) ? part : {}
}

function policiesAt(server: Server, field: string): string[] {
  const { policies } = partAt(server, field)
  const references = Array.isArray(policies) ? policies.filter(isMapping) : []
  return references.map(({ namespace, name }) => [namespace || server.namespace, name].map(String).join('/'))
}

export function serverControls(
  server: Server,
  entry: Entry,
  { actions }: Branch,
  cluster: ClusterView,
): Controls | undefined {
  const root = server.kind === 'VirtualServer' ? server : parentsOf(server, cluster)[0]
  if (!root) return undefined
  const delegating = root.spec.entries.find(
    ({ delegate, selector }) =>
      root !== server &&
      (selector ? unmetRequirements({ matchLabels: selector }, server.labels).length === 0 : delegate === server.key),
  )
  const [own, handed] = [policiesAt(server, entry.field), delegating ? policiesAt(root, delegating.field) : []]
  const levelOf = (references: string[], field: string): Level =>
    policyLevel(references, root.namespace, field, cluster)
  const level = inherited(
    levelOf(policiesAt(root, 'spec'), 'spec'),
    levelOf(own.length > 0 ? own : handed, entry.field),
  )
  const upstreams = server.spec.upstreams.filter(({ name }) => actions.some(({ upstream }) => upstream === name))
  const valuesOf = (key: string): unknown[] => distinct(upstreams.map(({ field }) => partAt(server, field)[key]))
  const lookup: Lookup = name => {
    const key = name.replace('proxy-', '')
    const [text] = valuesOf(key)
    return typeof text === 'string'
      ? { text, because: `${key} of its upstream is ${quote(text)}`, field: entry.field }
      : undefined
  }
  const limitKeys = ['client-max-body-size', 'connect-timeout', 'read-timeout', 'send-timeout']
  const unmodelled = [
    ...level.unmodelled,
    ...otherFields(wholeSpecOf(root), 'the VirtualServer', COVERAGE),
    ...otherFields(
      { ...(delegating && partAt(root, delegating.field)), ...partAt(server, entry.field) },
      'the route',
      COVERAGE,
    ),
    ...concat(upstreams, ({ field }) => otherFields(partAt(server, field), 'the upstream', COVERAGE)),
    ...concat(actions, ({ field }) => {
      const { proxy, return: answer } = partAt(server, field.replace(/\.(?:pass|proxy\.upstream)$/, ''))
      return otherFields(answer ? { return: answer } : proxy, 'the action', COVERAGE)
    }),
    ...limitKeys
      .filter(key => valuesOf(key).length > 1)
      .map(key => ({ what: `${key}, in which its upstreams differ`, content: valuesOf(key).sort().join() })),
  ]
  return withConfig(
    { protections: level.protections, unmodelled },
    lookup,
    installationsTaking(server, cluster),
    cluster,
  )
}
