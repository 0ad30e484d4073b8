/** Why a part of a kustomization cannot be had. */
import { BuildError } from '../workspace.js'

const GAPS = {
  offline: {
    clause: 'is not downloaded with --offline',
    reason: 'Remote resources of kustomizations are not downloaded with --offline. Run without it to review them.',
  },
  unreachable: {
    clause: 'could not be downloaded and built',
    reason:
      'Remote resources of kustomizations could not be downloaded and built, and were left out. Give kustomize access to them, or mend the cause.',
  },
  absent: {
    clause: 'does not exist',
    reason:
      'Kustomizations list files that are not in the checkout, so what they would give was left out. Create the files before the check to review it.',
  },
  outside: {
    clause: 'is outside the repository',
    reason:
      'Kustomizations list files outside the repository, which are never read. Pipe the output of kustomize build into "check -" to review them.',
  },
  plugin: {
    clause: 'needs a plugin, and plugins are never run',
    reason:
      'Generators that need a kustomize plugin, such as ksops, are never run. Pipe the output of your own kustomize build into "check -" to review what they give.',
  },
  encrypted: {
    clause: 'is encrypted',
    reason: 'Encrypted files were left out. Decrypt them before the check to review them.',
  },
  unfilled: {
    clause: 'takes values from something that was left out',
    reason:
      'Kustomize fills objects in these files with values from something that was left out, so they were left out too. Supply that part to review them.',
  },
  unbuilt: {
    clause: 'cannot be built',
    reason:
      'Parts of kustomizations cannot be built, and were left out. Mend the cause, or pipe the output of your own kustomize build into "check -".',
  },
}
export type GapKind = keyof typeof GAPS

export function reasonFor(kind: GapKind): string {
  return GAPS[kind].reason
}

/** It stops the kustomization that it is in, unless the part only adds objects and can be left out. */
export class Gap extends BuildError {
  constructor(
    readonly kind: GapKind,
    readonly path: string,
  ) {
    super(`${path} ${GAPS[kind].clause}`)
  }
}
