import { deployment, ingress, service } from '../../src/toolkit/examples.js'
import { CLASSES, classNamed } from './classes.js'
import { dice } from './random.js'
import { ROUTE_KINDS } from './route-kinds.js'

/** An app is one Helm release: an Ingress, a Service and a Deployment. Every fourth has a route of another kind too. */

const APPS_PER_TEAM = 40
const PATHS = [
  { share: 0.6, paths: ['/'] },
  { share: 0.25, paths: ['/', '/api'] },
  { share: 0.15, paths: ['/', '/api', '/static', '/auth'] },
]

export function appNumber(seed: number, number: number) {
  const { pick, below, chance, uuid } = dice(seed, `app ${number}`)
  const [name, namespace] = [`app-${number}`, `team-${Math.floor(number / APPS_PER_TEAM)}`]
  return {
    name,
    namespace,
    uid: uuid(),
    /** The name of its Service and Deployment. */
    backend: name,
    class: pick(CLASSES),
    variant: below(4),
    group: namespace,
    host: `${name}.${namespace}.example.com`,
    paths: pick(PATHS).paths,
    publishesDns: chance(0.2),
    routeKind: number % 4 === 3 ? pick(ROUTE_KINDS) : undefined,
    isPlain: false,
    annotations: {},
    version: '1.4.2',
  }
}

export type App = ReturnType<typeof appNumber>

export function apps(seed: number, count: number): App[] {
  return Array.from({ length: count }, (_, number) => appNumber(seed, number))
}

/** Apps whose Ingress has one host, one path and a class, and neither TLS nor a controller's annotations. */
export function plainApps(seed: number, first: number, count: number): App[] {
  const plain = { isPlain: true, class: classNamed('nginx'), paths: ['/'], publishesDns: false, routeKind: undefined }
  return Array.from({ length: count }, (_, index) => ({ ...appNumber(seed, first + index), ...plain }))
}

function selectorOf({ backend }: App) {
  return { 'app.kubernetes.io/name': backend, 'app.kubernetes.io/instance': backend }
}

function helmMetadata(app: App, annotations = {}) {
  return {
    labels: {
      ...selectorOf(app),
      'app.kubernetes.io/managed-by': 'Helm',
      'app.kubernetes.io/version': app.version,
      'helm.sh/chart': 'web-2.7.0',
    },
    annotations: {
      'meta.helm.sh/release-name': app.name,
      'meta.helm.sh/release-namespace': app.namespace,
      ...annotations,
    },
  }
}

export function ingressOf(app: App) {
  const { host, name, namespace } = app
  const hasSecret = !app.isPlain && !['alb', 'ngrok'].includes(app.class.name)
  return ingress(`${namespace}/${name}`, {
    ...helmMetadata(app, {
      ...(hasSecret && { 'cert-manager.io/cluster-issuer': 'letsencrypt' }),
      ...(app.publishesDns && { 'external-dns.alpha.kubernetes.io/hostname': host }),
      ...(!app.isPlain && app.class.annotations(app)),
      ...app.annotations,
    }),
    className: app.class.name,
    host,
    service: app.backend,
    paths: app.paths.map(path => ({ path })),
    spec: hasSecret ? { tls: [{ hosts: [host], secretName: `${host}-tls` }] } : {},
  })
}

/** The route of another kind, on a host of its own. */
export function otherRouteOf(app: App) {
  const { namespace, name, host, paths, backend, routeKind } = app
  const route = { host: `next-${host}`, paths: paths.toSorted((a, b) => b.length - a.length), backend }
  return routeKind.build(`${namespace}/${name}`, route, helmMetadata(app))
}

/** For a cluster with one route per app. */
export function routeOf(app: App) {
  return app.routeKind ? otherRouteOf(app) : ingressOf(app)
}

export function serviceOf(app: App) {
  return service(`${app.namespace}/${app.backend}`, {
    ...helmMetadata(app),
    type: 'ClusterIP',
    ports: [{ name: 'http', protocol: 'TCP', port: 80, targetPort: 'http' }],
    spec: { selector: selectorOf(app), sessionAffinity: 'None' },
  })
}

export function deploymentOf(app: App) {
  const probe = { httpGet: { path: '/healthz', port: 'http' } }
  const container = {
    image: `example/${app.backend}:${app.version}`,
    ports: [{ name: 'http', containerPort: 8080 }],
    env: ['LOG_LEVEL', 'DATABASE_HOST', 'CACHE_HOST', 'REGION'].map(name => ({ name, value: `${app.name}-setting` })),
    resources: { requests: { cpu: '100m', memory: '128Mi' } },
    readinessProbe: probe,
    livenessProbe: probe,
  }
  const manifest = deployment(`${app.namespace}/${app.backend}`, container, selectorOf(app))
  return { ...manifest, metadata: { name: app.backend, namespace: app.namespace, ...helmMetadata(app) } }
}

export function objectsOf(app: App) {
  return [deploymentOf(app), serviceOf(app), ingressOf(app), ...(app.routeKind ? [otherRouteOf(app)] : [])]
}
