import type { Catalogue } from '../../model/catalogue.js'
import { compareSeverity } from '../../model/finding.js'
import { groupBy } from '../../util/collections.js'
import { clip, printable } from '../../util/text.js'
import { digest, referenceTo, type Medium, type Notice, type Wanted } from './publisher.js'

// Keeps a report well under etcd's limit for one object. The summary still counts them all.
const MOST_RESULTS = 400

function toResult({ rule, severity, object, field, message, fix }: Notice, catalogue: Catalogue): object {
  return {
    source: 'ingress-guard',
    policy: rule,
    rule,
    result: severity === 'deny' ? 'fail' : 'warn',
    severity: severity === 'deny' ? 'high' : 'medium',
    scored: true,
    message: clip(printable(message), 800),
    resources: [referenceTo(object, catalogue)],
    properties: { field: printable(field), fix: clip(printable(fix), 500) },
  }
}

function toReport(namespace: string, findings: readonly Notice[], now: number, catalogue: Catalogue): Wanted {
  const fail = findings.filter(({ severity }) => severity === 'deny').length
  const summary = { pass: 0, fail, warn: findings.length - fail, error: 0, skip: 0 }
  const results = findings
    .toSorted((a, b) => compareSeverity(b.severity, a.severity))
    .slice(0, MOST_RESULTS)
    .map(finding => toResult(finding, catalogue))
  const timestamp = { seconds: Math.floor(now / 1000), nanos: 0 }
  return {
    namespace,
    name: 'ingress-guard',
    revision: digest(summary, results),
    content: () => ({
      apiVersion: 'wgpolicyk8s.io/v1alpha2',
      kind: 'PolicyReport',
      summary,
      results: results.map(result => ({ ...result, timestamp })),
    }),
  }
}

/** One report for each namespace that has findings. */
export const policyReports: Medium = {
  type: { group: 'wgpolicyk8s.io', version: 'v1alpha2', plural: 'policyreports' },
  *wanted(findings, now, catalogue) {
    for (const [namespace, own] of groupBy(findings, ({ object }) => object.namespace))
      yield toReport(namespace, own, now, catalogue)
  },
}
