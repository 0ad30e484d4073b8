import { builtInCatalogue } from '../../src/plugins.js'
import { ingress } from '../../src/toolkit/examples.js'
import { check } from './review.js'

export const PLAIN = { colour: false, strict: false }

/** Ingress b/shop claims the route of a/shop. */
export const [denial] = check(['a/shop', 'b/shop'].map(key => ingress(key, { className: 'nginx' })))

export function at(file, line = 3) {
  return { file, line, column: 5, source: '  - path: /' }
}

/** A clean report on one Ingress, but for `parts`. */
export function reportWith(parts) {
  const reviewed = [{ object: denial.object }]
  return { catalogue: builtInCatalogue, findings: [], waived: [], reviewed, errors: [], ...parts }
}

/** The report as an audit's, with `text` wherever an audit adds users' text. */
export function asAudit(report, text = 'name') {
  const findings = report.findings.map(finding => ({ ...finding, impact: 'frozen', hurts: 1 }))
  const members = findings.map(({ object }) => object)
  const balancer = { controller: 'ALB', label: text, members, causes: findings, certain: true }
  return {
    ...report,
    findings,
    frozen: [balancer],
    grouping: { by: 'label', key: text },
    groups: [{ name: text, findings, stuck: [{ balancer, objects: members }] }],
    unmatched: [{ pattern: text, nearest: text }],
    lapsing: [{ override: { label: text }, state: 'expired', expires: 1 }],
    policy: { inUse: text, otherInstalled: text },
    now: 0,
  }
}
