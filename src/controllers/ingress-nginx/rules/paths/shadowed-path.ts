import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { nginxIngress, pattern, source, USE_REGEX } from '../../examples.js'
import { describeLocation, locationsByHostOf, upstreamOf, type Location } from '../../locations.js'
import { limitFor, nameOf } from '../../peers.js'
import { hasHostInRegexMode } from '../triggers.js'
import { hidingsOn } from './hiding.js'

function fixFor(first: Location, hidden: Location): string {
  return first.path === hidden.path
    ? 'Regex mode does not tell Exact from Prefix. Remove one of the two paths, or give the patterns a host of their own.'
    : `Narrow ${quote(first.path)}, or use another host. For a catch-all, use the Prefix path "/", which is tried last.`
}

export const shadowedPath = defineRule({
  id: 'nginx-shadowed-path',
  severity: 'deny',
  harms: 'others',
  impact: 'no-traffic',
  isConflict: true,
  summary: 'On a host in regex mode, a path that is tried earlier matches everything that another path does.',
  why:
    'use-regex or rewrite-target on one Ingress makes all paths of the host case-blind, open-ended patterns. ' +
    'The longest text is tried first and the first match wins, so the other path is dead, whichever is older.',
  source: source('controller/controller', 'controller/location', 'controller/template/template'),
  examples: () => ({
    given: [nginxIngress('team-a/api', {}, { path: '/api' })],
    bad: [nginxIngress('team-b/site', USE_REGEX, pattern('/(.*)'))],
    good: [nginxIngress('team-b/site')],
  }),
  wakesOn: { ingress: [hasHostInRegexMode] },
  *ingress(bound, cluster) {
    for (const host of locationsByHostOf(bound).keys()) {
      for (const { first, hidden } of hidingsOn(bound, host, cluster)) {
        const [mine, theirs] = hidden.bound === bound ? [hidden, first] : [first, hidden]
        const rival = theirs.bound === bound ? undefined : theirs
        yield {
          subject: `${host} ${first.path} hides ${hidden.path}`,
          field: mine.field,
          // With one backend behind both, only the annotations of the hidden path are lost.
          severity:
            upstreamOf(first) === upstreamOf(hidden) || !rival ? 'warn' : limitFor([bound, rival.bound], cluster),
          other: rival?.bound.ingress,
          otherField: rival?.field,
          message:
            `The ${describeLocation(hidden)} of ${nameOf(hidden.bound, bound)} gets no traffic. ` +
            `The host is in regex mode, where ${quote(first.path)} of ${nameOf(first.bound, bound)} is tried first and matches all of it.`,
          fix: fixFor(first, hidden),
        }
      }
    }
  },
})
