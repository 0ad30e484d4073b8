import type { Weighed } from '../../engine/impact.js'
import { describeLapse } from '../../engine/lapsing-overrides.js'
import { referenceTo } from '../../library/plain-finding.js'
import type { Finding } from '../../model/finding.js'
import { concat } from '../../util/collections.js'
import type { AuditReport } from './audit-report.js'
import { jsonText } from './escape.js'
import { findingJson, reportJson } from './json.js'
import { countOf } from './report.js'

function weighedJson(finding: Weighed): object {
  return { ...findingJson(finding), impact: finding.impact }
}

function countsJson(findings: readonly Finding[]): object {
  return { deny: countOf(findings, 'deny'), warn: countOf(findings, 'warn'), info: countOf(findings, 'info') }
}

function groupsJson({ grouping, groups }: AuditReport): object | undefined {
  return (
    grouping && {
      groupBy: grouping.by === 'label' ? `label:${grouping.key}` : grouping.by,
      groups: groups.map(({ name = null, findings, stuck }) => ({
        name,
        counts: countsJson(findings),
        stuck: concat(stuck, ({ objects }) => objects.map(referenceTo)),
        findings: findings.map(weighedJson),
      })),
    }
  )
}

export function auditJson(report: AuditReport): object {
  const { findings, frozen, filteredOut, lapsing, unmatched, policy } = report
  return {
    ...reportJson({ ...report, findings: [] }),
    findings: findings.map(weighedJson),
    frozenBalancers: frozen.map(({ controller, label, certain, causes, members }) => ({
      controller,
      balancer: label,
      certain,
      causes: causes.map(findingJson),
      stuck: members.map(referenceTo),
    })),
    ...groupsJson(report),
    filteredOut: { ...countsJson(filteredOut?.findings ?? []), frozenBalancers: filteredOut?.frozen ?? 0 },
    lapsingOverrides: lapsing.map(lapse => ({
      override: lapse.override.label,
      state: lapse.state,
      expires: new Date(lapse.expires).toISOString(),
      message: describeLapse(lapse),
    })),
    unmatchedNamespaces: unmatched,
    policy: { inUse: policy.inUse ?? null, otherInstalled: policy.otherInstalled },
  }
}

export function formatAuditJson(report: AuditReport): string {
  return jsonText(auditJson(report))
}
