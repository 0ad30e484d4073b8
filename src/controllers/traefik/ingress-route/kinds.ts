import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import { list, mapPresent, metadata, shapeParser, text, texts, toMetadata } from '../../../kinds/schema.js'
import type { ReviewedKind } from '../../../model/kind.js'
import { NONE } from '../../../util/collections.js'
import { ingressRoute } from './examples.js'
import { GROUP, OLD_GROUP, type IngressRoute } from './records.js'
import { routeSetOf } from './route-set.js'
import { reference, target, toTarget } from './traefik-service.js'

const route = z.object({
  match: text,
  priority: z.number().nullish(),
  syntax: text,
  // Null items keep their place, so that fields have the positions of the manifest.
  middlewares: z.array(reference.nullable()).nullish(),
  services: z.array(target.nullable()).nullish(),
})
const domain = z.object({ main: text, sans: texts })
const spec = z.object({
  ingressClassName: text,
  entryPoints: texts,
  parentRefs: list(reference),
  routes: z.array(route.nullable()).nullish(),
  tls: z.object({ secretName: text, certResolver: text, domains: list(domain) }).nullish(),
})
const NO_SPEC = { entryPoints: null, parentRefs: null }
const parse = shapeParser(z.object({ metadata, spec: spec.nullish() }))

function toSpec({
  ingressClassName,
  entryPoints,
  parentRefs,
  routes,
  tls,
}: z.infer<typeof spec>): IngressRoute['spec'] {
  return {
    className: ingressClassName ?? undefined,
    entryPoints: entryPoints ?? NONE,
    hasParents: Boolean(parentRefs?.length),
    tls: tls
      ? {
          secretName: tls.secretName || undefined,
          hasResolver: Boolean(tls.certResolver),
          domains: (tls.domains ?? []).flatMap(({ main, sans }) => [...(main ? [main] : []), ...(sans ?? [])]),
        }
      : undefined,
    routes: mapPresent(routes, ({ match, priority, syntax, middlewares, services }, index) => {
      const field = `spec.routes[${index}]`
      return {
        field,
        match: match ?? '',
        priority: Math.trunc(priority ?? 0) || undefined,
        syntax: syntax || undefined,
        middlewares: mapPresent(middlewares, ({ name, namespace }, at) => ({
          name: name ?? '',
          namespace: namespace || undefined,
          field: `${field}.middlewares[${at}]`,
        })),
        services: mapPresent(services, (given, at) => toTarget(given, `${field}.services[${at}]`)),
      }
    }),
  }
}

export const ingressRouteKinds = [GROUP, OLD_GROUP].map(
  (apiGroup): ReviewedKind<IngressRoute, 'traefikIngressRoute'> => ({
    ...customKind(`${apiGroup}/v1alpha1`, 'IngressRoute', 'ingressroutes'),
    hook: 'traefikIngressRoute',
    shortNames: [],
    watch: { need: 'optional' },
    knownInStateBy: 'kind',
    failsClosed: false,
    decode(raw, namespace) {
      const { metadata, spec } = parse(raw)
      const own = toMetadata(metadata, namespace)
      return { kind: 'IngressRoute', apiGroup, ...own, spec: toSpec(spec ?? NO_SPEC), addresses: NONE }
    },
    subjectOf: itself,
    routesOf: routeSetOf,
    probe: (key, annotations) =>
      ingressRoute(key, 'Host(`doctor.ingress-guard.invalid`)', { annotations, group: apiGroup }),
  }),
)
