import { partiesOf } from '../../engine/audit.js'
import type { Finding } from '../../model/finding.js'
import { isService } from '../../model/records.js'
import type { Resource } from '../../model/resource.js'
import { concat, groupBy, NONE } from '../../util/collections.js'
import { isWithin } from '../../util/field.js'
import type { Hop, Mark } from './model.js'
import type { Row } from './row.js'

/** Where on the drawing a finding lies. */

/** By the rule's id, where the field does not tell. The first that fits counts. */
const HOP_OF_RULE: readonly (readonly [RegExp, Hop])[] = [
  [
    /^(selector|target-port|readiness|network-policy|application|backend-expects|backend-grpc)-|^health-check-/,
    'workload',
  ],
  [
    /class-|-parent-missing$|-not-attached$|^(controller-out|address-never|internet-facing)-|group-(frozen|conflict)$/,
    'balancer',
  ],
  [/^(tls|dns|cert-manager)-|(^|-)(host|hostname|hostless|certificate)(-|$)/, 'host'],
]

const HOP_OF_FIELD: readonly (readonly [RegExp, Hop])[] = [
  [/^spec\.(ingressClassName|parentRefs|gateways|entryPoints)/, 'balancer'],
  [/^spec\.(tls|host|virtualhost)|\.host$/, 'host'],
  [/\.(backend|defaultBackend|backendRefs|services|destination|upstreams|to|alternateBackends)\b/, 'service'],
]

function hopOf(rule: string, field: string, row: Row): Hop {
  const named = (table: typeof HOP_OF_RULE, text: string): Hop | undefined => table.find(([is]) => is.test(text))?.[1]
  const byRule = named(HOP_OF_RULE, rule)
  if (byRule === 'workload' && row.targets.length === 0) return 'route'
  if (isService(row.object)) return byRule === 'workload' ? byRule : 'balancer'
  const isBackend = row.targets.some(target => target.field === field)
  return byRule ?? named(HOP_OF_FIELD, field) ?? (isBackend ? 'service' : 'route')
}

/** The field, and then each list item that holds it, the innermost first. */
function itemsAround(field: string): string[] {
  return [
    field,
    ...[...field.matchAll(/\[\d+\]/g)].map(({ index, 0: item }) => field.slice(0, index + item.length)).reverse(),
  ]
}

/** The rows of one object that lie closest to a field. A finding on the whole object lies on those of its host, or all. */
function rowsAt(field: string, { subject }: Finding, rows: readonly Row[]): readonly Row[] {
  for (const item of itemsAround(field)) {
    const within = rows.filter(
      row =>
        isWithin(row.field, item) || row.hostField === item || row.targets.some(({ field }) => isWithin(field, item)),
    )
    const narrowed = within.filter(row => row.host && subject.split(/[\s/]/).includes(row.host))
    if (within.length > 0) return narrowed.length > 0 ? narrowed : within
  }
  const ofHost = rows.filter(({ host }) => host && subject.split(/[\s/]/).includes(host))
  return ofHost.length > 0 ? ofHost : rows
}

/** The marks of each row. A finding lies on its object's routes, on its rival's, and on the routes to its Service. */
export function marksOf(findings: readonly Finding[], rows: readonly Row[]): Map<Row, Mark[]> {
  const byObject = groupBy(rows, ({ object }): Resource => object)
  const byService = groupBy(
    concat(rows, row => row.targets.map(({ target }, position) => ({ row, position, service: target.service }))),
    ({ service }) => service,
  )
  const marks = new Map<Row, Mark[]>(rows.map(row => [row, []]))
  const mark = (row: Row, added: Mark): void => {
    const own = marks.get(row)
    const last = own?.at(-1)
    if (last?.finding !== added.finding || last.target !== added.target) own?.push(added)
  }

  findings.forEach((shown, position) => {
    for (const finding of shown.standsFor ?? [shown]) {
      const { object, other, rule } = finding
      const parties = partiesOf(finding)
      const markSide = (party: Resource, field: string): void => {
        const side = parties?.certain && object !== other ? (parties.holder === party ? 'holder' : 'loser') : undefined
        for (const row of rowsAt(field, finding, byObject.get(party) ?? NONE)) {
          const hop = hopOf(rule, field, row)
          const target = row.targets.findIndex(found => isWithin(field, found.field))
          mark(row, { finding: position, hop, target: target < 0 ? undefined : target, side })
        }
      }
      markSide(object, finding.field)
      if (other && (finding.otherField ?? finding.winner)) markSide(other, finding.otherField ?? 'spec')
      if (!isService(object)) continue
      const port = object.spec.ports.find(({ field }) => isWithin(finding.field, field))
      for (const { row, position: target } of byService.get(object.key) ?? NONE) {
        const isOtherPort = port && row.targets[target]?.target.port !== port.port
        const hop = HOP_OF_RULE[0]?.[0].test(rule) ? 'workload' : 'service'
        if (row.object !== object && !isOtherPort) mark(row, { finding: position, hop, target })
      }
    }
  })
  return marks
}
