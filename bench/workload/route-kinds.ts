import { gateway, gatewayClass, HTTP, HTTPS, route as httpRoute } from '../../src/addons/gateway-api/examples.js'
import { proxyRoute, rootProxy } from '../../src/controllers/contour/http-proxy/examples.js'
import { pass, virtualServer } from '../../src/controllers/f5-nginx/virtual-server/examples.js'
import {
  gatewayPods,
  httpEntry,
  istioGateway,
  plainServer,
  tlsServer,
  virtualService,
} from '../../src/controllers/istio/virtual-service/examples.js'
import { route as openShiftRoute } from '../../src/controllers/openshift/examples.js'
import { ingressRoute } from '../../src/controllers/traefik/ingress-route/examples.js'

/** The kinds of route beside Ingress. Each gets its paths with the longest first, as those that go by order need. */
export const ROUTE_KINDS = [
  {
    name: 'HTTPRoute',
    share: 0.6,
    build: (key, { host, paths, backend }, metadata) => {
      const rules = paths.map(value => ({
        matches: [{ path: { type: 'PathPrefix', value } }],
        backendRefs: [{ group: '', kind: 'Service', name: backend, port: 80, weight: 1 }],
      }))
      const parent = { group: 'gateway.networking.k8s.io', kind: 'Gateway', namespace: 'edge', name: 'public' }
      return httpRoute(key, { parentRefs: [parent], hostnames: [host], rules }, metadata)
    },
  },
  {
    name: 'IngressRoute',
    share: 0.12,
    build: (key, { host, paths, backend }, metadata) =>
      ingressRoute(
        key,
        paths.map(path => ({
          match: `Host(\`${host}\`) && PathPrefix(\`${path}\`)`,
          services: [{ name: backend, port: 80 }],
        })),
        { ...metadata, spec: { entryPoints: ['websecure'], tls: { secretName: `${host}-tls` } } },
      ),
  },
  {
    name: 'VirtualService',
    share: 0.12,
    build: (key, { host, paths, backend }, metadata) =>
      virtualService(
        key,
        { hosts: [host], gateways: ['edge/mesh'], http: paths.map(path => httpEntry(path, { host: backend })) },
        metadata,
      ),
  },
  {
    name: 'Route',
    share: 0.08,
    build: (key, { host, paths, backend }, metadata) =>
      openShiftRoute(
        key,
        {
          host,
          path: paths[0],
          to: { kind: 'Service', name: backend, weight: 100 },
          port: { targetPort: 'http' },
          tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' },
          wildcardPolicy: 'None',
        },
        metadata,
      ),
  },
  {
    name: 'HTTPProxy',
    share: 0.04,
    build: (key, { host, paths, backend }, metadata) =>
      rootProxy(
        key,
        {
          ingressClassName: 'contour',
          virtualhost: { fqdn: host, tls: { secretName: `${host}-tls` } },
          routes: paths.map(path => proxyRoute(path, backend)),
        },
        metadata,
      ),
  },
  {
    name: 'VirtualServer',
    share: 0.04,
    build: (key, { host, paths, backend }, metadata) =>
      virtualServer(
        key,
        {
          ingressClassName: 'f5',
          host,
          tls: { secret: `${host}-tls` },
          upstreams: [{ name: 'app', service: backend, port: 80 }],
          routes: paths.map(path => pass(path)),
        },
        metadata,
      ),
  },
]

/** What the HTTPRoutes and the VirtualServices hang on. */
export function gateways() {
  return [
    gatewayClass('gateway.envoyproxy.io/gatewayclass-controller'),
    gateway('edge/public', { listeners: [HTTP, HTTPS] }),
    gatewayPods('edge/istio-ingressgateway'),
    istioGateway('edge/mesh', { servers: [plainServer('*.example.com'), tlsServer('*.example.com')] }),
  ]
}
