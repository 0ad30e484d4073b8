import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { readPcre } from '../../../../toolkit/regex/pcre.js'
import { describeHost } from '../../../../toolkit/routing/hosts.js'
import { nginxIngress, pattern, source, USE_REGEX } from '../../examples.js'
import { predates } from '../../installation/guards.js'
import { isLoaded } from '../../loading.js'
import { describeLocation, locationsByHostOf, type Location } from '../../locations.js'
import { limitFor, nameOf, peersAmong } from '../../peers.js'
import { regexMode, soleSwitch } from '../../regex-mode.js'
import { fieldOf } from '../../settings.js'
import { hasHostInRegexMode } from '../triggers.js'
import { sensitiveOthers, shapeOf } from './patterns.js'

const FREEZES = 'nginx cannot load it, so no Ingress of this controller can reload.'

/** Earlier releases write a path into nginx.conf unescaped, and nginx reads two backslashes there as one. */
function loadsOnEarlierRelease({ bound, path }: Location, cluster: ClusterView): boolean {
  const asRead = path.replaceAll('\\\\', '\\')
  return asRead !== path && !readPcre(`^${asRead}`).problem && predates('1.14.3', bound, cluster) !== false
}

function outcomeOf(location: Location, cluster: ClusterView): string {
  return loadsOnEarlierRelease(location, cluster) ? `From 1.13.7 and 1.14.3 on, ${FREEZES}` : FREEZES
}

export const invalidRegex = defineRule({
  id: 'nginx-invalid-regex',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A host is in regex mode, and one of its paths is not a valid regular expression.',
  why: 'nginx keeps its old configuration, and no later change of any Ingress or endpoint applies.',
  source: source('controller/template/template'),
  examples: () => ({
    bad: [nginxIngress('shop/api', USE_REGEX, pattern('/api/(v1|v2'))],
    good: [nginxIngress('shop/api', USE_REGEX, pattern('/api/(v1|v2)'))],
  }),
  wakesOn: { ingress: [hasHostInRegexMode] },
  *ingress(bound, cluster) {
    if (isLoaded(bound, cluster) === 'no') return
    for (const [host, own] of locationsByHostOf(bound)) {
      for (const location of own) {
        const { problem } = shapeOf(location)
        const mode = problem && regexMode(bound, host, cluster)
        if (!mode) continue
        yield {
          // A doubtful fault must not excuse the edit that makes it certain.
          subject: `${host} ${location.path} ${String(mode.sure)}`,
          field: location.field,
          severity: mode.sure && !loadsOnEarlierRelease(location, cluster) ? limitFor([bound], cluster) : 'warn',
          message: `The ${describeLocation(location)} is not a valid pattern: ${problem}. ${mode.annotation} of ${nameOf(mode.bound, bound)} makes it one. ${outcomeOf(location, cluster)}`,
          fix: 'Mend the pattern, or escape the character with a backslash.',
        }
      }
      const turnedOn = soleSwitch(bound, host, cluster)
      if (!turnedOn) continue
      for (const theirs of peersAmong(sensitiveOthers(bound, host, 'invalid', cluster), bound, cluster)) {
        const other = theirs.bound.ingress
        yield {
          subject: `${host} ${theirs.path}`,
          field: fieldOf(bound, turnedOn.annotation),
          severity: loadsOnEarlierRelease(theirs, cluster) ? 'warn' : limitFor([bound, theirs.bound], cluster),
          other,
          otherField: theirs.field,
          message: `${turnedOn.annotation} puts ${describeHost(host)} in regex mode. The ${describeLocation(theirs)} of Ingress ${other.key} is not a valid pattern. ${outcomeOf(theirs, cluster)}`,
          fix: `Mend that path in ${other.key} first, or use another host.`,
        }
      }
    }
  },
})
