import { deploymentOf, routeOf, serviceOf, type App } from './apps.js'

/** A cluster that was filled before any webhook guarded it. */

const APPS_PER_SHARED_HOST = 50

const withRoute = (app: App, change: Partial<App>) => [serviceOf(app), routeOf({ ...app, ...change })]
const isIngress = (app: App) => !app.routeKind

const FAULTS = [
  { fits: () => true, objects: app => withRoute(app, { backend: `${app.backend}-old` }) },
  {
    fits: () => true,
    objects(app) {
      const service = serviceOf(app)
      const ports = [{ name: 'web', protocol: 'TCP', port: 8080, targetPort: 'http' }]
      return [{ ...service, spec: { ...service.spec, ports } }, routeOf(app)]
    },
  },
  {
    fits: app => isIngress(app) && app.class.broken,
    objects: app => withRoute(app, { annotations: app.class.broken }),
  },
  {
    fits: app => isIngress(app) && app.class.name === 'nginx',
    objects: app => withRoute(app, { annotations: { 'nginx.ingress.kubernetes.io/proxy-conect-timeout': '5' } }),
  },
  {
    // A duplicate. Its Service is missing too, because the first on a host duplicates nothing.
    fits: () => true,
    objects: (app, number) =>
      withRoute(app, {
        host: `shared-${Math.floor(number / APPS_PER_SHARED_HOST)}.example.com`,
        backend: `${app.backend}-old`,
      }),
  },
]

/** A Deployment, a Service, and a route with at least one fault. */
export function faultyObjectsOf(app: App, number: number) {
  const fitting = FAULTS.filter(({ fits }) => fits(app))
  return [deploymentOf(app), ...fitting[number % fitting.length].objects(app, number)]
}
