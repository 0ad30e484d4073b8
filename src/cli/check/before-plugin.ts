import type { Omission } from '../../input/omissions.js'
import { isInFolder } from '../../input/paths.js'
import { concat } from '../../util/collections.js'
import type { PlacedFinding } from '../formats/report.js'

const MAY_CHANGE = 'This only warns, since an Argo CD plugin builds these files and may change the value.'

/** Plugins fill in placeholders of any shape, so what they are given proves no fault. */
export function softenedBeforePlugins(
  findings: readonly PlacedFinding[],
  omissions: readonly Omission[],
): PlacedFinding[] {
  const inputs = concat(omissions, ({ pluginInput = [] }) => pluginInput)
  return findings.map(finding => {
    const { severity, wouldDeny, position, message } = finding
    const denies = severity === 'deny' || wouldDeny === true
    if (!denies || !position || !inputs.some(input => isInFolder(input, position.file))) return finding
    return { ...finding, severity: 'warn', wouldDeny: false, message: `${message} ${MAY_CHANGE}` }
  })
}
