import type { BoundIngress } from '../../../model/controller.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { manifest } from '../../../toolkit/examples.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { FROM_OBJECTS, referenceTo } from '../../../toolkit/shared/traefik-middlewares.js'
import { annotationField } from '../../../util/field.js'
import { quote } from '../../../util/text.js'
import { traefikIngress } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { MIDDLEWARE_VERSION, middlewareKind, type Middleware } from '../kinds/middleware.js'
import { middlewaresByName, middlewaresNamed, referencesOf } from '../middlewares.js'
import { PREFIX } from '../names.js'
import { MIDDLEWARES } from './triggers.js'

/** One whose name the reference ends in, with the namespace left out or another in its place. */
function probablyMeant(reference: string, namespace: string, cluster: ClusterView): Middleware | undefined {
  const words = reference.slice(0, -FROM_OBJECTS.length).slice(-253).split('-')
  for (const position of words.keys()) {
    const name = words.slice(position).join('-')
    const found = cluster.find(middlewareKind, namespace, name) ?? cluster.distinct(middlewaresByName, name)[0]?.sample
    if (found) return found
  }
  return undefined
}

/** Traefik 2 also reads the group traefik.containo.us, which is not watched. */
function seesAll(bound: BoundIngress, cluster: ClusterView): boolean {
  const isTraefik3 = setupsServing([bound], cluster).every(({ release }) => isBefore(release, '3.0') === false)
  return isTraefik3 && cluster.knows(middlewareKind.id)
}

export const middlewareMissing = defineRule({
  id: 'traefik-middleware-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  onlyIfFieldIsClean: true,
  summary: 'router.middlewares or an IngressRoute names a Middleware object that does not exist.',
  why: 'Traefik disables the router, so its requests answer 404.',
  source: 'traefik/traefik pkg/server/middleware/middlewares.go, pkg/provider/kubernetes/crd/kubernetes.go',
  examples: () => ({
    given: [manifest(MIDDLEWARE_VERSION, 'Middleware', 'shop/gzip', {}, { spec: { compress: {} } })],
    bad: [traefikIngress('shop/site', { 'router.middlewares': `default-gzip${FROM_OBJECTS}` })],
    good: [traefikIngress('shop/site', { 'router.middlewares': `shop-gzip${FROM_OBJECTS}` })],
  }),
  wakesOn: { ingress: [MIDDLEWARES] },
  *ingress(bound, cluster) {
    const missing = referencesOf(bound.ingress).find(
      reference => reference.endsWith(FROM_OBJECTS) && middlewaresNamed(reference, cluster).length === 0,
    )
    if (!missing) return
    const { namespace } = bound.ingress
    const meant = probablyMeant(missing, namespace, cluster)
    // Among files that are not the whole cluster, only the Ingress's own namespace is evidence.
    if (meant?.namespace !== namespace && !seesAll(bound, cluster)) return
    yield {
      subject: missing,
      field: annotationField(`${PREFIX}router.middlewares`),
      sharedCause: `the middleware ${missing}`,
      message: `No visible Middleware goes by ${quote(missing)}. Without it Traefik disables the routers of this Ingress, which then answer 404.`,
      fix: meant
        ? `Middleware ${meant.key} goes by ${quote(referenceTo(meant))}. Name that, or create the other.`
        : `Create it. A Middleware goes by namespace-name${FROM_OBJECTS}.`,
    }
  },
})
