import type { Position } from '../../input/input-error.js'
import type { Finding, Severity } from '../../model/finding.js'
import type { Resource } from '../../model/resources.js'

export interface PlacedFinding extends Finding {
  /** Absent for an object that came from a cluster. */
  readonly position?: Position | undefined
  /** Where the other party is, if it is in the input too. */
  readonly otherPosition?: Position | undefined
}

export interface Report {
  readonly findings: readonly PlacedFinding[]
  readonly waived: readonly PlacedFinding[]
  readonly reviewed: { readonly ingresses: number; readonly services: number }
}

export function countOf({ findings }: Report, severity: Severity): number {
  return findings.filter(finding => finding.severity === severity).length
}

export function countKinds(resources: readonly Resource[]): Report['reviewed'] {
  const count = (kind: string): number => resources.filter(resource => resource.kind === kind).length
  return { ingresses: count('Ingress'), services: count('Service') }
}
