import type { Manifest } from '../../model/manifest.js'
import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { quote } from '../../util/text.js'
import { namesOnePage } from '../../toolkit/hops/path-names.js'
import { changesPath, MOST_TRIED, type Trial, trialsOf } from './rewritten.js'

/** One endpoint is often mapped onto another, and a whole site onto a page that says it is closed. */
function looksMeant({ mount, received }: Trial): boolean {
  if (namesOnePage(received) || namesOnePage(mount.prefix)) return true
  return !mount.spellsRest && mount.prefix !== '' && !received.endsWith('/') && !mount.prefix.endsWith(received)
}

/** A clause that follows "reaches the backend as …". */
function harmOf(trial: Trial): string | undefined {
  const { mount, rewrite, sent, received } = trial
  if (received === sent) return undefined
  if (rewrite.apply(`${mount.prefix}/login`) === received)
    return looksMeant(trial)
      ? undefined
      : 'like every other request of the route, so scripts and links all get one page'
  if (!received.startsWith('/')) return 'without a leading slash, which is no valid request'
  return received.includes('//') ? 'with a double slash, which many servers answer with 404' : undefined
}

function fixFor({ mount, rewrite: { howToStrip, howToKeep } }: Trial): string {
  const keep = howToKeep ?? 'Remove the rewrite'
  if (mount.prefix === '' || !howToStrip) return `${keep}, or carry the rest of the path into the target.`
  return `${howToStrip}. If the backend expects the prefix: ${keep}.`
}

function rewriting(target: string): Manifest {
  return ingress('shop/api', {
    className: 'nginx',
    annotations: { 'nginx.ingress.kubernetes.io/rewrite-target': target },
    path: '/api(/|$)(.*)',
    pathType: 'ImplementationSpecific',
  })
}

export const rewriteLosesPath = defineRule({
  id: 'rewrite-loses-path',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'A rewrite gives every request of a route the same path, or a malformed one.',
  why: `The front page loads, and its scripts and links get that page again, or 404. An object's first ${MOST_TRIED} routes are tried.`,
  source:
    "each controller's rewrite, such as kubernetes/ingress-nginx internal/ingress/controller/template/template.go",
  examples: () => ({ bad: [rewriting('/')], good: [rewriting('/$2')] }),
  wakesOn: { routes: [changesPath] },
  *routes(set, cluster) {
    for (const trial of trialsOf(set, cluster)) {
      const harm = harmOf(trial)
      if (!harm) continue
      const { route, rewrite, sent, received } = trial
      yield {
        subject: rewrite.because,
        field: route.field,
        message: `As ${rewrite.because}, ${quote(sent)} reaches the backend as ${quote(received)}, ${harm}.`,
        fix: fixFor(trial),
      }
    }
  },
})
