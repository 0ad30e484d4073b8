import fc from 'fast-check'
import { ingressRoute } from '../../src/controllers/traefik/ingress-route/examples.js'
import { manifest } from '../../src/toolkit/examples.js'
import { customResource } from './control-plane.js'

/** IngressRoutes for the test against a real Traefik. */

export const INGRESS_ROUTES = 20

/** Its provider waits for all of them. */
export const TRAEFIK_CRDS =
  'IngressRoute IngressRouteTCP IngressRouteUDP Middleware MiddlewareTCP ServersTransport ServersTransportTCP TLSOption TLSStore TraefikService'
    .split(' ')
    .map(kind => customResource('traefik.io', 'v1alpha1', kind, `${kind.toLowerCase()}s`, 'Namespaced'))

export const MIDDLEWARE = manifest('traefik.io/v1alpha1', 'Middleware', 'red/gzip', {}, { spec: { compress: {} } })

export const often = (weight, value, ...rare) => fc.constantFrom(...Array(weight).fill(value), ...rare)

const anyHost = often(
  3,
  'Host(`shop.example.test`)',
  'host("A.example.test")',
  'Host(`*.example.test`)',
  '(Host(`a.example.test`) || Host(`blog.other.test`))',
  'Host(`b.example.test`, `blog.other.test`)',
  'HostRegexp(`^[ab]\\.example`)',
)
const anyRest = fc.constantFrom(
  '',
  ' && PathPrefix(`/api`)',
  ' && PathPrefix(`/api/v1`)',
  ' &&\n  Path(`/login`)\n',
  ' && PathRegexp(`v[0-9]`)',
  ' && PathPrefix(`/health`, `/v1`)',
  ' && !(PathPrefix(`/api`) || Path(`/`))',
  ' && Path(`/other`) || Path(`/healthz`)',
  ' && Method(`get`) && PathPrefix(`/apix`)',
  ' && Header(`X-Beta`, `1`)',
)
const BROKEN = [
  '\n && Path(`/`)',
  ' & Path(`/`)',
  " && Path('/')",
  ' || Path(`api`)',
  ' || Query(``)',
  ' || Path("\\.")',
]

const anyEntry = fc.record({
  match: fc.tuple(anyHost, anyRest, often(40, '', ...BROKEN)).map(parts => parts.join('')),
  priority: often(10, undefined, 0, 10, 47, 1001, -5),
  syntax: often(4, undefined, 'v2'),
  middlewares: often(
    15,
    undefined,
    [{ name: 'gzip' }],
    [{ name: 'gzip', namespace: 'red' }],
    [{ name: 'red-gzip@kubernetescrd' }],
  ),
  service: often(25, {}, { name: 'absent' }, { name: 'outside' }, { namespace: 'red' }, { port: '80' }),
  isIndirect: often(6, false, true),
})

const anyRoute = fc.record({
  entries: fc.array(anyEntry, { minLength: 1, maxLength: 3 }),
  entryPoints: often(5, undefined, ['web'], ['websecure'], ['admin', 'nowhere'], ['nowhere']),
  tls: often(6, undefined, {}),
  ingressClassName: often(10, undefined, 'traefik', 'other'),
})

/** `portsOf(index)` gives the namespace of an object and a port for each of its entries. */
export function generateIngressRoutes(seed, portsOf) {
  return fc
    .sample(anyRoute, { seed, numRuns: INGRESS_ROUTES, unbiased: true })
    .flatMap(({ entries, ...spec }, index) => {
      const { namespace, ports } = portsOf(index)
      const splits = []
      // One in five repeats its first rule.
      const all = index % 5 === 4 ? [entries[0], { ...entries.at(-1), match: entries[0].match }] : entries
      const routes = all.map(({ service, isIndirect, ...entry }, position) => {
        const target = { name: 'web', port: ports[position] }
        if (!isIndirect) return { ...entry, services: [{ ...target, ...service }] }
        const name = `split-${index}-${position}`
        // nativeLBByDefault does not reach a TraefikService.
        const body = { spec: { weighted: { services: [{ ...target, nativeLB: true }] } } }
        splits.push(manifest('traefik.io/v1alpha1', 'TraefikService', `${namespace}/${name}`, {}, body))
        return { ...entry, services: [{ name, kind: 'TraefikService' }] }
      })
      return [...splits, ingressRoute(`${namespace}/site-${index}`, routes, { spec })]
    })
}
