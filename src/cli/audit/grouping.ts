import { InvalidArgumentError } from 'commander'
import type { FrozenBalancer } from '../../engine/frozen-balancers.js'
import { worstFirst, type Weighed } from '../../engine/impact.js'
import type { Finding } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinct, groupBy } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { Group, Grouping } from '../formats/audit-report.js'

export function parseGrouping(text: string): Grouping {
  if (text === 'namespace' || text === 'rule') return { by: text }
  const [, key] = /^label:([\w./-]+)$/.exec(text) ?? []
  if (key === undefined) throw new InvalidArgumentError('Use namespace, rule or label:KEY, such as label:team.')
  return { by: 'label', key }
}

/** An empty label names nobody. */
export function labelFor(object: Reviewed, key: string, cluster: ClusterView): string | undefined {
  return [object, cluster.namespace(object.namespace)].map(owner => owner?.labels.get(key)).find(Boolean)
}

/** A group that has the worst finding comes first; then one that is only stuck behind it; then by their next findings. */
function compareGroups(a: Group, b: Group): number {
  const standing = ({ findings, stuck }: Group): number =>
    findings[0]?.impact === 'frozen' ? 0 : stuck.length > 0 ? 1 : 2
  const byFindings = a.findings.map((finding, index) => {
    const theirs = b.findings[index]
    return theirs ? worstFirst(finding, theirs) : 0
  })
  return (
    standing(a) - standing(b) ||
    (byFindings.find(order => order !== 0) ?? b.findings.length - a.findings.length) ||
    compareText(a.name ?? '', b.name ?? '')
  )
}

interface Contents {
  readonly findings: readonly Finding[]
  readonly stuck: readonly { readonly balancer: FrozenBalancer; readonly object: Reviewed }[]
  /** Turns one group's findings into what is shown. */
  readonly present: (findings: readonly Finding[]) => Weighed[]
}

/** The worst first. Whoever is stuck on a frozen load balancer has a group, with or without a finding. */
export function groupsOf(grouping: Grouping, { findings, stuck, present }: Contents, cluster: ClusterView): Group[] {
  const ownerOf = (object: Reviewed): string | undefined =>
    grouping.by === 'label' ? labelFor(object, grouping.key, cluster) : object.namespace
  const found = groupBy(findings, ({ rule, object }) => (grouping.by === 'rule' ? rule : ownerOf(object)))
  const waiting = groupBy(grouping.by === 'rule' ? [] : stuck, ({ object }) => ownerOf(object))
  return distinct(concat([found, waiting], map => map.keys()))
    .map(name => ({
      name,
      findings: present(found.get(name) ?? []),
      stuck: [...groupBy(waiting.get(name) ?? [], ({ balancer }) => balancer)].map(([balancer, own]) => ({
        balancer,
        objects: own.map(({ object }) => object),
      })),
    }))
    .sort(compareGroups)
}
