import { readFileSync } from 'node:fs'
import t from 'tap'
import { parseAllDocuments } from 'yaml'
import { gateway, gatewayClass, HTTP, onPath, route, WEB } from '../../src/addons/gateway-api/examples.js'
import { reviewCluster } from '../../src/cli/audit/review-cluster.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { deployment, ingress, ingressClass, manifest, prefixed, service } from '../../src/toolkit/examples.js'
import { dataIn, linesOf, mapOf, NOW } from '../support/map.js'
import { base, controller, nginx } from './support.js'

const example = parseAllDocuments(readFileSync('examples/map-cluster.yaml', 'utf8')).flatMap(
  found => found.toJS() ?? [],
)
const NGINX = 'nginx.ingress.kubernetes.io/'
const annotated = (key, annotations, options = {}) =>
  nginx(key, { annotations: prefixed(NGINX, annotations), ...options })
const custom = (apiVersion, kind, spec, key = 'a/own') => manifest(apiVersion, kind, key, {}, { spec })
const gateways = (...listeners) => [gatewayClass(), gateway('infra/public', { listeners })]
const host = 'shop.example.com'

t.test('the example, from load balancer to Service, with each fault on its hop', async t => {
  const { map } = await mapOf(example)
  const [edge, inside] = ['Deployment edge/nginx (public)', 'Gateway edge/internal (internal)']
  t.strictSame(linesOf(map), [
    `${edge} | admin.example.com | / | Ingress shop/admin | shop/admin`,
    `${edge} | ${host} | / | Ingress shop/storefront | shop/storefront | duplicate-route@route holder`,
    `${edge} | ${host} | / | Ingress marketing/sale | marketing/sale | duplicate-route@route loser`,
    `${edge} | ${host} | /checkout | Ingress shop/storefront | shop/checkout | backend-port-missing@service`,
    `${inside} | orders.corp.example.com | /api | HTTPRoute shop/orders | shop/orders 90%, shop/orders-next 10%`,
    `${inside} | reports.corp.example.com | / | HTTPRoute data/reports | data/reports | target-port-missing@workload`,
    'Service data/postgres (public) | - | TCP 5432 | Service data/postgres | data/postgres',
  ])
  t.strictSame(
    map.routes.slice(0, 2).map(({ protections, isGuarded }) => [protections, isGuarded]),
    [
      [['external-auth'], true],
      [[], false],
    ],
  )
  t.equal((await mapOf([...example].reverse())).html, (await mapOf(example)).html, 'the order of the input is lost')
})

const KINDS = [
  [
    'a canary',
    [
      nginx('a/main'),
      annotated('a/next', { canary: 'true', 'canary-weight': '20' }, { service: 'next' }),
      service('a/next'),
    ],
    /\| \/ if it falls in the canary's 20.* \| Ingress a\/next \| a\/next$/,
  ],
  [
    'a default backend',
    [nginx('a/rest', { paths: [], spec: { defaultBackend: { service: { name: 'web', port: { number: 80 } } } } })],
    /\| {2}\| default backend \|/,
  ],
  [
    "an ALB's own answer",
    [
      ingress('a/down', {
        className: 'alb',
        service: 'down',
        port: 'use-annotation',
        annotations: {
          'alb.ingress.kubernetes.io/actions.down':
            '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"503"}}',
        },
      }),
    ],
    /^The ALB of a\/down \(probably-internal\) .* status 503$/,
  ],
  [
    'an IngressRoute',
    [
      custom('traefik.io/v1alpha1', 'IngressRoute', {
        routes: [{ match: `Host(\`${host}\`) && PathPrefix(\`/x\`)`, services: [WEB] }],
      }),
    ],
    /^Class traefik .* \/x \| IngressRoute a\/own \| a\/web/,
  ],
  [
    'an HTTPProxy',
    [custom('projectcontour.io/v1', 'HTTPProxy', { virtualhost: { fqdn: host }, routes: [{ services: [WEB] }] })],
    /^Class contour .*shop.* HTTPProxy a\/own \| a\/web/,
  ],
  [
    'a VirtualServer',
    [
      custom('k8s.nginx.org/v1', 'VirtualServer', {
        host,
        upstreams: [{ name: 'u', service: 'web', port: 80 }],
        routes: [{ path: '/', action: { pass: 'u' } }],
      }),
    ],
    /shop.* VirtualServer a\/own \| a\/web/,
  ],
  [
    'a VirtualService',
    [
      custom(
        'networking.istio.io/v1',
        'Gateway',
        {
          selector: { istio: 'ingressgateway' },
          servers: [{ port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts: [host] }],
        },
        'a/door',
      ),
      custom('networking.istio.io/v1', 'VirtualService', {
        hosts: [host],
        gateways: ['door'],
        http: [{ route: [{ destination: { host: 'web' } }] }],
      }),
    ],
    /\(unknown\) \| shop.* VirtualService a\/own \| a\/web/,
  ],
  [
    'an OpenShift Route',
    [custom('route.openshift.io/v1', 'Route', { host, to: { kind: 'Service', name: 'web' } })],
    /shop.* Route a\/own \| a\/web/,
  ],
  ...['TCP', 'UDP'].map(protocol => [
    `a ${protocol}Route`,
    [
      ...gateways({ ...HTTP, protocol, port: 53 }),
      custom('gateway.networking.k8s.io/v1alpha2', `${protocol}Route`, {
        parentRefs: [{ name: 'public', namespace: 'infra' }],
        rules: [{ backendRefs: [WEB] }],
      }),
    ],
    new RegExp(`^Gateway infra/public .* \\| - \\| ${protocol} 53 \\| ${protocol}Route a/own \\| a/web`),
  ]),
  [
    'a TLSRoute',
    [
      ...gateways({ ...HTTP, protocol: 'TLS', port: 443, tls: { mode: 'Passthrough' } }),
      route('a/own', { hostnames: [host], rules: [{ backendRefs: [WEB] }] }, { kind: 'TLSRoute' }),
    ],
    /^Gateway infra\/public .*shop.* whole host \| TLSRoute a\/own \| a\/web/,
  ],
  [
    "a listener's host",
    [...gateways({ ...HTTP, hostname: 'one.example.com' }), route('a/own', { hostnames: ['*.example.com'] })],
    /^Gateway .* \| one\.example\.com \|/,
  ],
  ['a Gateway without routes', gateways(HTTP), /^Gateway infra\/public .* no route/],
  [
    'a route whose Gateway is missing',
    [gatewayClass(), route('a/own', { hostnames: [host] })],
    /^No load balancer \(unserved\) .*gateway-parent-missing@balancer/,
  ],
  [
    'an Ingress that its controller leaves out',
    [controller('--watch-namespace=b'), nginx('a/own')],
    /^No load balancer \(unserved\) .*controller-out-of-scope@balancer/,
  ],
  ['a misspelt class', [ingress('a/own', { className: 'ngnix' })], /\(unserved\) .*ingress-class-unknown@balancer/],
  [
    'a load balancer without a route',
    [service('a/db', { type: 'LoadBalancer' })],
    /^Service a\/db \(probably-public\) \| - \| TCP 80/,
  ],
  [
    'a node port',
    [service('a/db', { type: 'NodePort', ports: [{ port: 80, nodePort: 30080 }] })],
    /^Ports of the nodes \(unknown\) \| - \| TCP 30080/,
  ],
] as const

t.test('every way in is drawn', async t => {
  for (const [name, manifests, line] of KINDS) {
    const lines = linesOf((await mapOf([...base, ...manifests])).map)
    t.equal(lines.filter(found => line.test(found)).length, 1, name, { lines })
  }
})

t.test("a Gateway's fault, and that of a controller's Service, lie on the load balancer", async t => {
  const rulesOn = async manifests => {
    const { balancers, findings } = (await mapOf(manifests)).map
    return balancers.map(({ name, findings: own }) => [name, ...own.map(at => findings[at].rule)])
  }
  t.strictSame(await rulesOn([gatewayClass(), gateway('infra/public', { gatewayClassName: 'other' })]), [
    ['Gateway infra/public', 'gateway-class-missing'],
  ])
  const front = service('edge/nginx', { type: 'LoadBalancer', ports: [{ port: 80, targetPort: 'absent' }] })
  t.strictSame(await rulesOn([...base, controller('--publish-service=edge/nginx'), front, nginx('a/own')]), [
    ['Deployment edge/nginx', 'target-port-missing'],
  ])
})

t.test('a route is called open only where nothing may guard it', async t => {
  for (const [annotations, expected] of [
    [{}, false],
    [{ 'limit-rps': '5' }, false],
    [{ 'whitelist-source-range': '0.0.0.0/0' }, false],
    [{ 'whitelist-source-range': '10.0.0.0/8' }, true],
    [{ 'configuration-snippet': 'deny all;' }, undefined],
  ] as const) {
    const { map } = await mapOf([...base, controller(), annotated('a/own', annotations)])
    t.equal(map.routes[0].isGuarded, expected, JSON.stringify(annotations))
  }
  const { map } = await mapOf([ingressClass('odd', 'example.com/odd'), ingress('a/own', { className: 'odd' })])
  t.match(map.routes, [{ isGuarded: undefined, reach: 'unknown' }])
})

t.test('-n leaves out the routes of others, and says so', async t => {
  const { map, caveats } = await mapOf(example, { namespace: ['market*', 'shoq'] })
  t.match(linesOf(map), [/Ingress marketing\/sale .* loser/])
  t.equal(map.routes.length, 1)
  t.match(map.notes.join(' '), /Only the objects of the namespaces market\* and shoq/)
  t.match(caveats, [/Did you mean shop/])
})

const MARK = 'hush4711'

t.test("each rule's example is drawn with the findings of audit, and without what was last applied", async t => {
  const amiss = []
  for (const rule of builtInCatalogue.rules) {
    const { given = [], bad, policy } = rule.examples()
    const applied = { 'kubectl.kubernetes.io/last-applied-configuration': `{"password":"${MARK}"}` }
    const manifests = [...given, ...bad].map(({ metadata, ...rest }) => ({
      ...rest,
      metadata: { ...metadata, annotations: { ...metadata.annotations, ...applied } },
    }))
    const { map, html, store } = await mapOf(manifests, { policy })
    const audited = reviewCluster(store, {}, NOW).findings
    const verdicts = findings => findings.map(({ rule, severity, field }) => `${rule} ${severity} ${field}`).join()
    const marked = new Set(map.routes.flatMap(({ marks }) => marks.map(({ finding }) => finding)))
    map.balancers.forEach(({ findings }) => findings.forEach(at => marked.add(at)))
    const drawn = new Set(map.routes.map(({ object }) => object))
    if (verdicts(map.findings) !== verdicts(audited)) amiss.push(`${rule.id}: other findings`)
    if (map.findings.some(({ object }, at) => drawn.has(object) && !marked.has(at))) amiss.push(`${rule.id}: no mark`)
    if (html.includes(MARK)) amiss.push(`${rule.id}: leaks`)
  }
  t.strictSame(amiss, [])
})

const snippet = `add_header X-Key "x" always; set $key ${MARK};`
const LEAKS = {
  'two server snippets for one host': [
    annotated('a/one', { 'server-snippet': snippet }),
    annotated('a/two', { 'server-snippet': `return 403 "${MARK}";` }, { path: '/two' }),
  ],
  'snippets under any key': [
    nginx('a/own', {
      annotations: Object.fromEntries(
        [
          `${NGINX}configuration-snippet`,
          `${NGINX}configuration-snipet`,
          `${NGINX}proxy-body-size`,
          `${NGINX}modsecurity-snippet`,
          'nginx.org/location-snippets',
          'ngnix.ingress.kubernetes.io/auth-snippet',
          'haproxy-ingress.github.io/config-backend',
        ].map(key => [key, snippet]),
      ),
    }),
  ],
  "the controller's own snippet": [
    controller('--configmap=edge/nginx'),
    manifest(
      'v1',
      'ConfigMap',
      'edge/nginx',
      {},
      { data: { 'http-snippet': snippet, 'global-auth-url': `https://u:${MARK}@sso.example.com` } },
    ),
    nginx('a/own'),
  ],
  "a VirtualServer's snippet": [
    custom('k8s.nginx.org/v1', 'VirtualServer', {
      host,
      'server-snippets': snippet,
      routes: [{ path: '/', 'location-snippets': snippet, action: { return: { body: MARK } } }],
    }),
  ],
  'a Secret': [
    manifest('v1', 'Secret', 'a/tls', {}, { stringData: { 'tls.crt': MARK, 'tls.key': MARK, auth: MARK } }),
    annotated(
      'a/own',
      { 'auth-type': 'basic', 'auth-secret': 'tls' },
      { spec: { tls: [{ hosts: [host], secretName: 'tls' }] } },
    ),
  ],
  'credentials in a URL': [
    annotated('a/own', { 'permanent-redirect': `https://user:${MARK}@example.org/?token=${MARK}` }),
    annotated('a/auth', { 'auth-url': `https://user:${MARK}@example.org/ x` }, { path: '/auth' }),
  ],
  "a container's variables": [
    deployment('a/web', {
      image: 'grafana/grafana:11.0.0',
      ports: [{ containerPort: 3000 }],
      env: [
        { name: 'GF_SERVER_ROOT_URL', value: `https://${MARK}.example.com/other/` },
        { name: 'GF_SECURITY_ADMIN_PASSWORD', value: MARK },
      ],
    }),
    service('a/web', { ports: [{ port: 80, targetPort: 3000 }] }),
    nginx('a/own', { path: '/grafana' }),
  ],
  'a key that a route asks for': [
    ...gateways(HTTP),
    ...['a/one', 'b/two'].map(key =>
      route(key, {
        hostnames: [host],
        rules: [{ matches: [{ headers: [{ name: 'x-api-key', value: MARK }] }], backendRefs: [WEB] }],
      }),
    ),
    route('a/three', { hostnames: [host], rules: [onPath('/three')] }),
    ...['a/one', 'b/two'].map(key =>
      custom(
        'traefik.io/v1alpha1',
        'IngressRoute',
        { routes: [{ match: `Host(\`t.example.com\`) && Header(\`Authorization\`, \`${MARK}\`)`, services: [WEB] }] },
        key,
      ),
    ),
  ],
  "a Middleware's content": [
    custom('traefik.io/v1alpha1', 'Middleware', { headers: { customRequestHeaders: { 'X-Key': MARK } } }, 'a/key'),
    custom('traefik.io/v1alpha1', 'Middleware', { plugin: { gate: { secret: MARK } } }, 'a/gate'),
    custom('traefik.io/v1alpha1', 'IngressRoute', {
      routes: [{ match: `Host(\`${host}\`)`, middlewares: [{ name: 'key' }, { name: 'gate' }], services: [WEB] }],
    }),
  ],
}

t.test('the file holds no secret, snippet or variable', async t => {
  let printedByAudit = 0
  for (const [name, manifests] of Object.entries(LEAKS)) {
    const { html, map, store } = await mapOf([...base, ...manifests])
    const around = new RegExp(`.{0,120}(${MARK}|${btoa(MARK).slice(0, 8)})`).exec(html)?.[0]
    t.equal(around, undefined, name)
    t.ok(map.routes.length > 0)
    const { findings } = reviewCluster(store, {}, NOW)
    if (findings.some(({ message, fix }) => (message + fix).includes(MARK))) printedByAudit++
  }
  t.ok(printedByAudit >= 4, `audit prints the mark in ${printedByAudit} of them`)
})

t.test('markup and invisible characters stay text', async t => {
  const path = '/</script><!--<img src=x>\u202e\u2028'
  const { html } = await mapOf([...base, nginx('a/own', { path, pathType: 'ImplementationSpecific' })])
  t.equal(dataIn(html).routes[0].label, '/</script><!--<img src=x>\\u{202e}\\u{2028}')
  t.equal(html.match(/<\/script/g).length, 2)
  t.notMatch(html, /<!--|\u202e/)
})
