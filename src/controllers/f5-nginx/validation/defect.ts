import type { Patch } from '../../../model/finding.js'

/** A reason for F5 to reject a whole Ingress, whatever its flags. */
export interface Defect {
  readonly kind: 'value' | 'combination' | 'path' | 'spec' | 'role' | 'repeated-host'
  readonly subject: string
  readonly field: string
  /** No full stop. */
  readonly complaint: string
  readonly fix: string
  readonly patch?: Patch | undefined
  /** The first release that makes this check. */
  readonly since?: string | undefined
  /** The first release that no longer makes it. */
  readonly until?: string | undefined
}
