import type { Fault } from '../../model/finding.js'
import type { Application } from '../../model/hops.js'
import type { Manifest } from '../../model/manifest.js'
import { defineRule } from '../../model/rule.js'
import { deployment, ingress, service } from '../../toolkit/examples.js'
import { legsOf, type Leg } from '../../toolkit/hops/request-path.js'
import { underPrefix, withoutFinalSlash } from '../../toolkit/routing/requests.js'
import { groupBy, mapDefined } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { namesPart } from '../../toolkit/hops/path-names.js'
import { reachesApplication } from '../triggers.js'
import { othersLeadTo } from './other-routes.js'
import { arrivesUnder, trialsOf, type Trial } from './rewritten.js'

type Paths = NonNullable<Application['paths']>

/** `part`: it publishes a part of the application, which says nothing about the rest. */
type Fit = 'sound' | 'part' | 'not-served' | 'wrong-links'

function fitOf(trial: Trial, { serves, links, ownSegments }: Paths): Fit {
  const [from, to, base] = [trial.mount.prefix, arrivesUnder(trial), withoutFinalSlash(serves)]
  // A rewrite that loses the path has a rule of its own.
  if (to === undefined) return 'sound'
  if (underPrefix(base, to)) {
    const published = from + base.slice(to.length)
    if (from !== to && from === base) return 'not-served'
    return links === undefined || withoutFinalSlash(links) === published ? 'sound' : 'wrong-links'
  }
  if (!underPrefix(to, base)) return namesPart(to) && links !== undefined ? 'part' : 'not-served'
  // What an application with a context path has below it is its own affair, and so is a target that somebody chose.
  if (from !== to || base !== '') return 'part'
  const segment = to.split('/')[1] ?? ''
  return ownSegments.includes(segment) || namesPart(`/${segment}`) ? 'part' : 'not-served'
}

function fixFor(trial: Trial, fit: Fit, paths: Paths): string {
  const { mount, rewrite } = trial
  const [serves, links] = [
    withoutFinalSlash(paths.serves),
    paths.links === undefined ? undefined : withoutFinalSlash(paths.links),
  ]
  const linksFit = links === undefined || links === mount.prefix
  if (linksFit && serves === '' && rewrite.howToStrip) return `${rewrite.howToStrip}.`
  if (linksFit && serves === mount.prefix && rewrite.howToKeep) return `${rewrite.howToKeep}.`
  const home = links ?? serves
  const moveRoute = home ? `publish it under ${quote(home)}` : 'give it a host of its own, with the path "/"'
  if (mount.prefix === '') return `Take the prefix out of its settings, or ${moveRoute}.`
  const move = paths.howToMove(mount.prefix)
  if (!move) return `Instead, ${moveRoute}.`
  return `${move}${fit === 'wrong-links' ? ', with a rewrite to match' : ''}. Or ${moveRoute}.`
}

function faultOf(trial: Trial, fit: Fit, title: string, paths: Paths, { service }: Leg): Fault {
  const { route, mount, sent, received } = trial
  const place = quote(mount.prefix || '/')
  return {
    subject: `${service.name} ${mount.prefix}`,
    field: route.field,
    message:
      fit === 'wrong-links'
        ? `This route has ${title} under ${place}, but its links and redirects lead to ${quote(paths.links ?? '/')}, as ${paths.because}. Expect 404 or a blank page.`
        : `${quote(sent)} reaches ${title} as ${quote(received)}, but it serves under ${quote(paths.serves)}, as ${paths.because}. Expect 404 or a blank page.`,
    fix: fixFor(trial, fit, paths),
  }
}

function grafana(env: Readonly<Record<string, string>>): Manifest {
  return deployment('shop/web', {
    image: 'grafana/grafana:11.2.0',
    env: Object.entries(env).map(([name, value]) => ({ name, value })),
  })
}

const underSubPath = (): Manifest => ingress('shop/charts', { className: 'nginx', path: '/charts' })

export const subPath = defineRule({
  id: 'application-path-mismatch',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "A well-known application's path prefix does not fit the route's prefix and rewrite.",
  why: 'It gets requests for paths that it does not serve, or sends browsers to paths that the route does not take.',
  source: "each application's documentation, as named in src/addons/applications/table.ts",
  examples: () => ({
    given: [service('shop/web', { ports: [{ port: 80, targetPort: 3000 }] })],
    bad: [grafana({}), underSubPath()],
    good: [
      grafana({ GF_SERVER_ROOT_URL: 'https://shop.example.com/charts/', GF_SERVER_SERVE_FROM_SUB_PATH: 'true' }),
      underSubPath(),
    ],
  }),
  wakesOn: { routes: [reachesApplication] },
  *routes(set, cluster) {
    for (const leg of legsOf(set, cluster)) {
      const { title, paths } = leg.application ?? {}
      if (!title || !paths) continue
      const trials = new Map(trialsOf(set, cluster).map(trial => [trial.route.field, trial]))
      const subtrees = leg.routes.filter(({ path }) => path?.type !== 'exact')
      for (const routes of groupBy(subtrees, ({ host }) => host).values()) {
        const tried = mapDefined(routes, ({ field }) => trials.get(field))
        const fits = tried.map(trial => ({ trial, fit: fitOf(trial, paths) }))
        // One route that fits, or may, is enough for a browser to find its way.
        if (tried.length < routes.length || fits.some(({ fit }) => fit === 'sound')) continue
        const misfit = fits.find(({ fit }) => fit !== 'part')
        if (misfit && !othersLeadTo(leg.service, misfit.trial.route, cluster))
          yield faultOf(misfit.trial, misfit.fit, title, paths, leg)
      }
    }
  },
})
