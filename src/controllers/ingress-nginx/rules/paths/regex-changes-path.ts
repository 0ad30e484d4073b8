import { defineRule } from '../../../../model/rule.js'
import { isSolver } from '../../../../toolkit/routing/bound.js'
import { nginxIngress, pattern, source, USE_REGEX } from '../../examples.js'
import { describeLocation, locationsByHostOf, withSameText, type Location } from '../../locations.js'
import { isPeer, nameOf } from '../../peers.js'
import { regexMode, soleSwitch, switchOf } from '../../regex-mode.js'
import { fieldOf } from '../../settings.js'
import { hasHostInRegexMode } from '../triggers.js'
import { hidingsOn } from './hiding.js'
import { sensitiveOthers } from './patterns.js'

function isExactRoot({ exact, path }: Location): boolean {
  return exact && path === '/'
}

function placeOf({ bound, field }: Location): string {
  return `${bound.ingress.key} ${field}`
}

function effectOn(location: Location): string {
  if (isExactRoot(location)) return 'is never reached: the default location matches first'
  return location.exact ? 'also matches longer paths, in any case' : 'is read as a pattern and matches other requests'
}

export const regexChangesPath = defineRule({
  id: 'nginx-regex-changes-path',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: "Regex mode reaches another Ingress's Exact path, or a path with regex characters.",
  why: 'use-regex and rewrite-target hold for the whole host. Exact stops being exact, and literal text becomes a pattern.',
  source: source('controller/template/template'),
  examples: () => ({
    given: [nginxIngress('team-a/status', {}, { path: '/status', pathType: 'Exact' })],
    bad: [nginxIngress('team-b/api', USE_REGEX, pattern('/api/v[0-9]+'))],
    good: [nginxIngress('team-b/api', USE_REGEX, { ...pattern('/api/v[0-9]+'), host: 'api.example.com' })],
  }),
  wakesOn: { ingress: [hasHostInRegexMode] },
  *ingress(bound, cluster) {
    if (isSolver(bound.ingress)) return
    for (const [host, own] of locationsByHostOf(bound)) {
      const mode = regexMode(bound, host, cluster)
      if (!mode?.sure) continue
      const theirs = soleSwitch(bound, host, cluster) ? sensitiveOthers(bound, host, 'loosened', cluster) : []
      const reached = [
        ...own.filter(mine =>
          isExactRoot(mine)
            ? withSameText(mine, cluster).length === 1
            : mine.exact && !switchOf(mine) && mode.bound !== bound,
        ),
        ...theirs.filter(other => !isSolver(other.bound.ingress) && isPeer(bound, other.bound, cluster)),
      ]
      if (reached.length === 0) continue
      // A path that is hidden, or that hides another, is reported as that.
      const reported = new Set(
        hidingsOn(bound, host, cluster).flatMap(({ first, hidden }) => [first, hidden].map(placeOf)),
      )
      const location = reached.find(candidate => !reported.has(placeOf(candidate)))
      if (!location) continue
      const other = [location.bound, mode.bound].find(party => party !== bound)
      yield {
        subject: host,
        sharedCause: `Ingress ${mode.bound.ingress.key} on ${host}`,
        field: location.bound === bound ? location.field : fieldOf(bound, mode.annotation),
        other: other?.ingress,
        message:
          `${mode.annotation} of ${nameOf(mode.bound, bound)} puts the whole host in regex mode. ` +
          `The ${describeLocation(location)} of ${nameOf(location.bound, bound)} then ${effectOn(location)}.`,
        fix: `Give the Ingress with ${mode.annotation} a host of its own, or write the path as a pattern that ends in $.`,
      }
    }
  },
})
