import t from 'tap'
import { builtInCatalogue } from '../../src/plugins.js'
import { deployment, ingress, ingressClass, manifest } from '../../src/toolkit/examples.js'
import { rounds } from '../support/client.js'
import { customResource, namespaces } from '../support/control-plane.js'
import { cli, eventually } from '../support/process.js'
import { startReplicas } from '../support/replicas.js'
import { sharedControlPlane } from '../support/shared-plane.js'
import { needs } from '../support/tools.js'

const TEAMS = ['a', 'b', 'c', 'd']
const ROUNDS = 6
const WEB = [{ name: 'web', port: 80 }]

/** By kind: its API version, its controller's class, and a spec that takes all of a host. */
const KINDS = {
  IngressRoute: {
    apiVersion: 'traefik.io/v1alpha1',
    owner: ['traefik', 'traefik.io/ingress-controller'],
    spec: host => ({ routes: [{ match: `Host(\`${host}\`) && PathPrefix(\`/\`)`, services: WEB }] }),
  },
  Route: {
    apiVersion: 'route.openshift.io/v1',
    owner: ['openshift-default', 'openshift.io/ingress-to-route'],
    spec: host => ({ host, path: '/', to: { kind: 'Service', name: 'web' } }),
  },
  VirtualService: {
    apiVersion: 'networking.istio.io/v1',
    owner: ['istio', 'istio.io/ingress-controller'],
    spec: host => ({
      hosts: [host],
      gateways: ['istio-system/public'],
      http: [{ route: [{ destination: { host: 'web', port: { number: 80 } } }] }],
    }),
  },
  HTTPProxy: {
    apiVersion: 'projectcontour.io/v1',
    owner: ['contour', 'projectcontour.io/ingress-controller'],
    spec: fqdn => ({
      ingressClassName: 'contour',
      virtualhost: { fqdn },
      routes: [{ conditions: [{ prefix: '/' }], services: WEB }],
    }),
  },
  VirtualServer: {
    apiVersion: 'k8s.nginx.org/v1',
    owner: ['f5', 'nginx.org/ingress-controller'],
    spec: host => ({
      ingressClassName: 'f5',
      host,
      upstreams: [{ name: 'web', service: 'web', port: 80 }],
      routes: [{ path: '/', action: { pass: 'web' } }],
    }),
  },
}

const GROUPS = Object.values(KINDS).map(({ apiVersion }) => apiVersion.split('/')[0])
const CRDS = builtInCatalogue.kinds
  .filter(({ group }) => GROUPS.includes(group))
  .map(({ group, version, kind, plural }) => customResource(group, version, kind, plural, 'Namespaced'))

const ISTIO_LABELS = { istio: 'ingressgateway' }
const SURROUNDINGS = [
  ...Object.values(KINDS).map(({ owner: [name, controller] }) => ingressClass(name, controller)),
  deployment('istio-system/istio-ingressgateway', { image: 'auto' }, ISTIO_LABELS),
  deployment('edge/traefik', {
    image: 'traefik:v3.7.1',
    args: ['--entrypoints.web.address=:8000', '--providers.kubernetescrd', '--providers.kubernetesingress'],
  }),
  manifest(
    'networking.istio.io/v1',
    'Gateway',
    'istio-system/public',
    {},
    {
      spec: {
        selector: ISTIO_LABELS,
        servers: [{ port: { name: 'http', number: 80, protocol: 'HTTP' }, hosts: ['*'] }],
      },
    },
  ),
]

t.test("controllers' own route kinds behind two replicas", needs(), async t => {
  const plane = await sharedControlPlane()
  await plane.seed([...namespaces('edge', 'istio-system'), ...CRDS])
  await plane.must(['wait', '--for=condition=Established', 'crd', '--all'])
  await plane.seed(SURROUNDINGS)
  const { client, replicas } = await startReplicas(t, plane)

  for (const [kind, { apiVersion, owner, spec }] of Object.entries(KINDS)) {
    const hostOf = name => `${name}.${kind.toLowerCase()}.example.com`
    const own = (team, name) => manifest(apiVersion, kind, `${team}/${name}`, {}, { spec: spec(hostOf(name)) })
    const plain = (team, name) =>
      ingress(`${team}/${kind.toLowerCase()}-${name}`, { className: owner[0], host: hostOf(name) })
    const race = async (t, write) => {
      const results = await rounds(ROUNDS, 2, n =>
        Promise.all(TEAMS.map((team, at) => client.create(write(team, n, at)))),
      )
      t.strictSame(
        results.map(round => round.filter(({ ok }) => ok).length),
        Array(ROUNDS).fill(1),
        results[0].map(({ said }) => said).join('\n'),
      )
      for (const { said } of results.flat().filter(({ ok }) => !ok)) t.match(said, /duplicate-route/)
    }

    await t.test(`of simultaneous ${kind} objects one wins`, t => race(t, (team, n) => own(team, `r${n}`)))
    await t.test(`and of ${kind} objects and Ingresses`, t =>
      race(t, (team, n, at) => ((at + n) % 2 ? own : plain)(team, `m${n}`)),
    )
    await t.test(`each names the other's kind`, async t => {
      await Promise.all([client.create(own('a', 'held')), client.create(plain('a', 'taken'))])
      const denial = (object, rival) =>
        eventually(
          `a denial that names ${rival}`,
          async () => {
            const { status, said } = await client.create(object, { dryRun: 'All' })
            return status === 403 && !said.includes('not stored yet') && said
          },
          20,
        )
      t.match(await denial(plain('b', 'held'), kind), `${kind} a/held`)
      t.match(await denial(own('b', 'taken'), 'Ingress'), /Ingress a\/\w+-taken/)
    })
  }

  t.match(await cli(['explain', 'http://held.httpproxy.example.com/', `--kubeconfig=${plane.kubeconfig}`]), {
    stdout: /HTTPProxy a\/held[^]*Service a\/web/,
  })
  t.match(await cli(['doctor', `--kubeconfig=${plane.kubeconfig}`]), { code: 0 })
  t.strictSame(
    replicas.flatMap(({ logged }) => logged()).filter(({ level }) => level === 'error'),
    [],
  )
})
