import t from 'tap'
import { gateway, gatewayClass, HTTP, HTTPS, onPath, route } from '../../src/addons/gateway-api/examples.js'
import { childProxy, rootProxy } from '../../src/controllers/contour/http-proxy/examples.js'
import { virtualServer } from '../../src/controllers/f5-nginx/virtual-server/examples.js'
import { ingressRoute, traefikWithRoutes } from '../../src/controllers/traefik/ingress-route/examples.js'
import { explainDeletion } from '../../src/explain/deletion/index.js'
import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { deployment, ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { reviewLast, storeWith, table, verdicts } from '../support/review.js'

/** What holds for all of the controllers' own route kinds. */

const OVERLAP = ['warn gateway-route-overlap']
const onTraefik = (...flags: string[]) => [
  traefikWithRoutes('--entrypoints.web.address=:8000', ...flags),
  gatewayClass('traefik.io/gateway-controller'),
  gateway('infra/public', { listeners: [{ ...HTTP, port: 8000 }] }),
]
const BOTH = onTraefik('--providers.kubernetesgateway')
const onContour = (owner: string, listener: object = HTTP) => {
  const contour = deployment('infra/contour', { image: 'ghcr.io/projectcontour/contour:v1.33.0', args: ['serve'] })
  Object.assign(contour.spec.template.metadata.labels, { 'projectcontour.io/owning-gateway-name': owner })
  return [
    contour,
    gatewayClass('projectcontour.io/gateway-controller'),
    gateway('infra/public', { listeners: [listener] }),
  ]
}

table(
  t,
  [
    [
      'an IngressRoute meets an HTTPRoute',
      [...BOTH, route('a/shop'), ingressRoute('b/shop')],
      OVERLAP,
      'HTTPRoute a/shop',
    ],
    ['and the other way round', [...BOTH, ingressRoute('b/shop'), route('a/shop')], OVERLAP, 'IngressRoute b/shop'],
    ['not in one namespace, which is a migration', [...BOTH, route('a/shop'), ingressRoute('a/shop')], []],
    ['not on another path', [...BOTH, route('a/shop', { rules: [onPath('/a')] }), ingressRoute('b/shop')], []],
    [
      'not where one is narrowed',
      [...BOTH, route('a/shop', { rules: [onPath('/', 'PathPrefix', { method: 'POST' })] }), ingressRoute('b/shop')],
      [],
    ],
    ['not where that Traefik reads no HTTPRoutes', [...onTraefik(), route('a/shop'), ingressRoute('b/shop')], []],
    [
      "an HTTPProxy meets one on its Contour's Gateway",
      [...onContour('public'), route('a/shop'), rootProxy('b/shop')],
      OVERLAP,
    ],
    ["not on another Contour's", [...onContour('private'), route('a/shop'), rootProxy('b/shop')], []],
    ['not where only one has TLS', [...onContour('public', HTTPS), route('a/shop'), rootProxy('b/shop')], []],
  ],
  ['gateway-route-overlap'],
)

const ofRelease = (name: string) => ({ annotations: { 'meta.helm.sh/release-name': name } })
const F5 = [
  ingressClass('nginx', 'nginx.org/ingress-controller'),
  ingress('a/old', { className: 'nginx', ...ofRelease('shop') }),
]
const server = (release: string) => virtualServer('a/new', { ingressClassName: 'nginx' }, ofRelease(release))

table(
  t,
  [
    ['a release may rewrite its Ingress as another kind', [...F5, server('shop')], ['warn duplicate-route'], 'rename'],
    ['another release may not', [...F5, server('blog')], ['deny duplicate-route']],
  ],
  ['duplicate-route'],
)

t.test('allowedClasses holds for the kinds that have a class', async t => {
  const refused = (object, ...allowedClasses: string[]) =>
    verdicts(reviewLast([object], { guardrails: [{ allowedClasses }] })).includes('deny class-not-allowed')
  const rows = [
    [ingressRoute('a/shop'), 'traefik'],
    [rootProxy('a/shop'), 'contour'],
    [rootProxy('a/shop', { ingressClassName: 'public' }), 'public'],
    [virtualServer('a/shop', { ingressClassName: 'public' }), 'public'],
  ] as const
  for (const [object, name] of rows)
    t.strictSame([refused(object, 'private'), refused(object, name)], [true, false], name)
  t.notOk(refused(childProxy('a/part'), 'private'), 'a child is served by its root')
})

t.test('a deletion is followed from one kind to another', async t => {
  const store = storeWith([
    traefikWithRoutes('--entrypoints.web.address=:8000', '--providers.kubernetesingress'),
    ingressClass('traefik', 'traefik.io/ingress-controller'),
    ...['a/web', 'b/web'].map(key => service(key)),
    ingress('a/site', { className: 'traefik' }),
    ingressRoute('b/api', 'Host(`shop.example.com`) && PathPrefix(`/api`)'),
  ])
  const gone = [...store.resources()].find(({ kind }) => kind === 'IngressRoute')
  t.match(explainDeletion(gone, new ClusterSnapshot(store), 0).urls, [
    { effect: 'moves', after: [{ route: 'Ingress a/site', outcome: { service: 'a/web' } }] },
  ])
})
