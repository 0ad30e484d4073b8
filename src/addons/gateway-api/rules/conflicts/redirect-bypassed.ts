import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { describeHost } from '../../../../toolkit/routing/hosts.js'
import { concat, NONE } from '../../../../util/collections.js'
import { attachmentsOf, describePlace, isSamePlace, type Attachment } from '../../attachment.js'
import { gateway, HTTP, HTTPS, PUBLIC, route as example, SPECIFICATION } from '../../examples.js'
import { isSolver } from '../../exposure.js'
import { redirectsToHttps } from '../../filters.js'
import { hostCovers } from '../../hostnames.js'
import { nameOf, routesNaming } from '../../lookups.js'
import type { GatewayRoute } from '../../records.js'
import { hasFilters } from '../triggers.js'
import { liveMatchesOf, matchesByKey, matchKey } from './matches.js'
import { TO_HTTPS } from './redirect-loop.js'
import { byMatch, byScope, filedUnder, scopesCovering } from './rivals.js'

const EVERYTHING = matchKey({ type: 'PathPrefix', value: '/' }, '')

function sendsAllToHttps(route: GatewayRoute): boolean {
  const rule = matchesByKey(route).get(EVERYTHING)?.[0]?.rule
  return rule !== undefined && redirectsToHttps(rule)
}

/** The HTTP listeners that a site is on only because it names none. To name one shows that plain HTTP is meant. */
function unmeantPlaces(site: GatewayRoute, cluster: ClusterView): readonly Attachment[] {
  if (site.kind !== 'HTTPRoute') return NONE
  const all = attachmentsOf(site, cluster)
  const unmeant = all.filter(
    ({ listener, parent }) =>
      listener.protocol === 'HTTP' &&
      (parent.sectionName ?? parent.port) === undefined &&
      all.some(other => other.parent === parent && other.listener.protocol === 'HTTPS'),
  )
  return unmeant.length > 0 && site.spec.rules.some(({ backends }) => backends.length > 0) && !isSolver(site)
    ? unmeant
    : NONE
}

/** A host of the site that the redirect is meant for and does not get. An equal match on an equal host is a duplicate. */
function hostTaken(
  site: GatewayRoute,
  place: Attachment,
  redirect: GatewayRoute,
  cluster: ClusterView,
): string | undefined {
  const wide = attachmentsOf(redirect, cluster).find(found => isSamePlace(found, place))?.hosts ?? NONE
  const isDuplicate = (host: string): boolean =>
    wide.includes(host) && liveMatchesOf(site).some(({ key }) => key === EVERYTHING)
  return place.hosts.find(host => wide.some(name => hostCovers(name, host)) && !isDuplicate(host))
}

function* asSite(site: GatewayRoute, cluster: ClusterView): Iterable<Fault> {
  for (const place of unmeantPlaces(site, cluster)) {
    const scopes = concat(place.hosts, host => scopesCovering(nameOf(place.owner), host))
    for (const other of filedUnder(byMatch, 'HTTPRoute', scopes, EVERYTHING, cluster).filter(sendsAllToHttps)) {
      const host = hostTaken(site, place, other, cluster)
      if (host === undefined) continue
      yield {
        subject: other.key,
        field: place.parent.field,
        sharedCause: `${other.kind} ${other.key} is outranked`,
        message: `This route is on ${describePlace(place)} too, and outranks the redirect to HTTPS of ${other.kind} ${other.key}. So ${describeHost(host)} is served over plain HTTP.`,
        fix: 'Name the HTTPS listener with sectionName. If plain HTTP is meant, name both listeners.',
      }
    }
  }
}

function asRedirect(redirect: GatewayRoute, cluster: ClusterView): Fault | undefined {
  for (const { owner, listener, hosts } of attachmentsOf(redirect, cluster)) {
    if (listener.protocol !== 'HTTP') continue
    const sites = hosts.every(host => host && !host.startsWith('*'))
      ? filedUnder(byScope, 'HTTPRoute', hosts, '', cluster)
      : routesNaming(owner, cluster)
    for (const site of sites) {
      // Where both are reviewed, the site reports it.
      if (site.spec.parents.every(({ sectionName }) => sectionName) || cluster.appliedTogether(site)) continue
      for (const place of unmeantPlaces(site, cluster)) {
        const host = hostTaken(site, place, redirect, cluster)
        if (host === undefined) continue
        return {
          subject: redirect.key,
          field: 'spec.rules',
          message: `${site.kind} ${site.key} is on ${describePlace(place)} too, and outranks this redirect. So ${describeHost(host)} is still served over plain HTTP.`,
          fix: `Have ${site.key}, and any route like it, name the HTTPS listener with sectionName.`,
        }
      }
    }
  }
  return undefined
}

export const redirectBypassed = defineRule({
  id: 'gateway-redirect-bypassed',
  severity: 'warn',
  harms: 'self',
  impact: 'unprotected',
  summary: 'A site names no listener, so it is on the HTTP one too and outranks the redirect to HTTPS.',
  why: 'A named host or a longer path wins over a redirect for all, so the site is served over plain HTTP and nothing says so.',
  source: SPECIFICATION,
  examples: () => ({
    given: [
      gateway('infra/public', { listeners: [HTTP, HTTPS] }),
      example('infra/to-https', { parentRefs: [{ ...PUBLIC, sectionName: 'http' }], hostnames: [], rules: [TO_HTTPS] }),
    ],
    bad: [example('shop/site')],
    good: [example('shop/site', { parentRefs: [{ ...PUBLIC, sectionName: 'https' }] })],
  }),
  wakesOn: {
    gatewayRoute: [
      hasFilters,
      ({ spec }) => spec.parents.some(({ sectionName, port }) => (sectionName ?? port) === undefined),
    ],
  },
  gatewayRoute(route, cluster) {
    if (!sendsAllToHttps(route)) return asSite(route, cluster)
    const fault = asRedirect(route, cluster)
    return fault ? [fault] : NONE
  },
})
