import fc from 'fast-check'
import t from 'tap'
import { gateway, gatewayClass, onPath, route } from '../../../src/addons/gateway-api/examples.js'
import { albIngress, groupMember } from '../../../src/controllers/aws-alb/examples.js'
import { servedByTraefik } from '../../../src/controllers/traefik-nginx/examples.js'
import { intrusionOf } from '../../../src/rules/guardrails/subtrees.js'
import { ingress, ingressClass, service } from '../../../src/toolkit/examples.js'
import { underPrefix } from '../../../src/toolkit/routing/requests.js'
import { Budget } from '../../../src/util/budget.js'
import { reviewLast } from '../../support/review.js'
import { challenge, guardrail, nginx, tls, withNginx } from './support.js'

const HOST = 'shop.example.com'
const PAY = { match: HOST, paths: ['/pay'], namespaces: ['payments'] }
const RESERVED = { hosts: [PAY] }

const loose = path => ({ path, pathType: 'ImplementationSpecific' as const })
const REGEX = { 'nginx.ingress.kubernetes.io/use-regex': 'true' }
const regex = path => nginx({ annotations: REGEX, ...loose(path) })
const owner = nginx({ path: '/pay' }, 'payments/x')
const of = (controller, path, annotations = {}) => [
  ingressClass('c', controller),
  ingress('t/x', { className: 'c', annotations, ...loose(path) }),
]
const traefik = (path, name?, value?) =>
  of('traefik.io/ingress-controller', path, name && { [`traefik.ingress.kubernetes.io/router.${name}`]: value })
const kong = (path, annotations?) => of('ingress-controllers.konghq.com/kong', path, annotations)
const haproxy = (path, annotations?) => of('haproxy-ingress.github.io/controller', path, annotations)
const albCondition = config =>
  albIngress(
    't/x',
    { 'conditions.web': JSON.stringify([{ field: 'path-pattern', pathPatternConfig: config }]) },
    { path: '/own' },
  )
const albOwner = groupMember('payments/x', {}, { host: HOST, path: '/pay' })
const http = (rule, controller?) => [gatewayClass(controller), gateway(), route('t/x', { rules: [rule] })]
const HEADER = { headers: [{ name: 'x-beta', value: '1' }] }

guardrail(
  'host-not-allowed',
  RESERVED,
  {
    'the path': nginx({ path: '/pay' }),
    'a final slash': nginx({ path: '/pay/' }),
    'a longer path': nginx({ path: '/pay/login' }),
    'an Exact path': nginx({ path: '/pay/login', pathType: 'Exact' }),
    'a canary': withNginx({ canary: 'true', 'canary-weight': '5' }, { path: '/pay' }),
    'an alias': withNginx({ 'server-alias': HOST }, { host: 'own.example.com', path: '/pay/x' }),
    'a wildcard host': nginx({ host: '*.example.com', path: '/pay/x' }),
    'a regex inside': regex('/pay/(?!x).*'),
    'a regex with a class': regex('/p[a]y/login'),
    'a regex with alternatives': regex('/(own|pay)/.*'),
    'a regex for any first segment': regex('/[^/]+/login'),
    'a dot': regex('/p.y/login'),
    'a catch-all whose text is longer': [owner, regex('/(.*)')],
    'another case in regex mode': regex('/PAY/login'),
    "a regex on Traefik's NGINX provider": [...servedByTraefik(), regex('/p[a]y/login')],
    passthrough: [...servedByTraefik(), withNginx({ 'ssl-passthrough': 'true' })],
    'an ALB wildcard': albIngress('t/x', {}, { host: HOST, ...loose('/pa*') }),
    'an ALB wildcard in front': albIngress('t/x', {}, { host: HOST, ...loose('/*/login') }),
    'an ALB question mark': albIngress('t/x', {}, { host: HOST, ...loose('/p?y') }),
    'an ALB condition': albCondition({ values: ['/pay/*'] }),
    'an ALB regex condition': albCondition({ regexValues: ['login$'] }),
    'a root that sorts first on an ALB': [albOwner, groupMember('t/x', { 'group.order': '-1' }, { host: HOST })],
    "Traefik's priority": traefik('/', 'priority', '1000'),
    "Traefik's priority on a string prefix": traefik('/pa', 'priority', '1000'),
    "Traefik's regex": traefik('/login', 'pathmatcher', 'PathRegexp'),
    "Kong's regex": kong('/~/pa.+'),
    "Kong's method": kong('/', { 'konghq.com/methods': 'POST' }),
    "Kong's header": kong('/', { 'konghq.com/headers.x-beta': '1' }),
    "HAProxy's other case": haproxy('/Pay/x'),
    "HAProxy's header": haproxy('/', { 'haproxy-ingress.github.io/http-header-match': 'x: 1' }),
    "Contour's regex": of('projectcontour.io/ingress-controller', '/.*'),
    "Cilium's regex": of('cilium.io/ingress-controller', '/pay.*'),
    "Istio's star": of('istio.io/ingress-controller', '/pay/*'),
    "AGIC's other case": of('azure/application-gateway', '/PAY/*'),
    "F5's regex": of('nginx.org/ingress-controller', '/PAY', { 'nginx.org/path-regex': 'case_insensitive' }),
    'an unknown controller': of('example.com/other', '/pay/.*'),
    'a route': http(onPath('/pay/login')),
    'a route with a header': http(onPath('/pay', 'PathPrefix', HEADER)),
    'a route with a method': http(onPath('/pay', 'Exact', { method: 'POST' })),
    'a route with a regex': http(onPath('/.*', 'RegularExpression')),
    'a TLSRoute': route('t/x', {}, { kind: 'TLSRoute' }),
  },
  {
    'the owner': nginx({ path: '/pay/login' }, 'payments/x'),
    'the root': nginx(tls(HOST)),
    'a longer name': nginx({ path: '/payments' }),
    'another case': nginx({ path: '/PAY' }),
    'another host': nginx({ host: 'own.example.com', path: '/pay' }),
    'a wildcard host with the root': nginx({ host: '*.example.com' }),
    'a pattern that is plain text': nginx(loose('/p[a]y')),
    'a regex elsewhere': regex('/own(/|$)(.*)'),
    'a regex for a longer name': regex('/pay(ments|roll)/.*'),
    'a lookahead elsewhere': regex('/own/(?!x).*'),
    "a catch-all that the owner's regex outranks": [
      nginx({ annotations: REGEX, ...loose('/pay(/|$)(.*)') }, 'payments/x'),
      regex('/(.*)'),
    ],
    'a short catch-all': regex('/.*'),
    'the root in regex mode': regex('/'),
    'an ALB catch-all': albIngress('t/x', {}, { host: HOST, ...loose('/*') }),
    'an ALB wildcard elsewhere': albIngress('t/x', {}, { host: HOST, ...loose('/payments*') }),
    'an anchored ALB regex': albCondition({ regexValues: ['^/own/.*'] }),
    'a root that sorts last on an ALB': [albOwner, groupMember('t/x', {}, { host: HOST })],
    'a shorter string prefix': traefik('/pa'),
    'a low priority': traefik('/', 'priority', '1'),
    "Kong's method elsewhere": kong('/own', { 'konghq.com/methods': 'POST' }),
    "HAProxy's catch-all regex": haproxy('/.*', { 'haproxy-ingress.github.io/path-type': 'regex' }),
    'a root route with a header': http(onPath('/', 'PathPrefix', HEADER)),
    'a route with a regex elsewhere': http(onPath('/own/.*', 'RegularExpression')),
    'a catch-all that Istio tries last': http(onPath('/.*', 'RegularExpression'), 'istio.io/gateway-controller'),
  },
)

guardrail(
  'host-not-allowed',
  { hosts: [{ ...PAY, paths: ['/api/pay'] }] },
  {
    'a method that Traefik weighs more': http(
      onPath('/api', 'PathPrefix', { method: 'POST' }),
      'traefik.io/gateway-controller',
    ),
  },
  { 'a method elsewhere': http(onPath('/api', 'PathPrefix', { method: 'POST' })) },
)

const NESTED = {
  hosts: [
    { match: HOST, namespaces: ['web'] },
    PAY,
    { match: HOST, paths: ['/pay/t', '/v1.0/', '/.well-known'], namespaces: ['t'] },
    { match: '*.example.com', paths: ['/admin'], namespaces: ['sre'] },
  ],
}

guardrail(
  'host-not-allowed',
  NESTED,
  {
    'the rest of the host': nginx(),
    'the outer subtree': nginx({ path: '/pay/u' }),
    'the outer owner, inside': nginx({ path: '/pay/t/x' }, 'payments/x'),
    "the host's owner, inside": nginx({ path: '/pay' }, 'web/x'),
    'a regex that runs past its subtree': regex('/pay/t.*'),
    'a regex with one branch outside': regex('/(pay/t|own)/.*'),
    "a stranger's solver": nginx(challenge, 'u/x'),
    'publishing the host': service('t/x', { annotations: { 'external-dns.alpha.kubernetes.io/hostname': HOST } }),
    'a path of a wildcard entry': nginx({ host: 'own.example.com', path: '/admin' }),
  },
  {
    'the inner subtree': nginx({ path: '/pay/t', ...tls(HOST) }),
    'the outer owner': nginx({ path: '/pay' }, 'payments/x'),
    "the host's owner": nginx({}, 'web/x'),
    'a regex within its subtree': regex('/pay/t(/|$)(.*)'),
    'a regex for two of its subtrees': regex('/(pay/t|v1.0)/.*'),
    'its path with a dot, in regex mode': regex('/v1.0'),
    "a path owner's solver": nginx(challenge, 'payments/x'),
    "the host owner's solver": nginx(challenge, 'web/x'),
    'a solver route': [gateway(), route('payments/x', { rules: [onPath(challenge.path, 'Exact')] })],
    'a path of a less specific host': nginx({ path: '/admin' }, 'web/x'),
  },
)

const found = (manifests, policy: object = RESERVED) =>
  reviewLast([manifests].flat(), policy).filter(({ rule }) => rule === 'host-not-allowed')
const severities = (manifests, policy?) => found(manifests, policy).map(({ severity }) => severity)

t.test('what is not certain only warns', async t => {
  t.strictSame(severities(regex('/(?!own).*')), ['warn'])
  t.strictSame(severities(regex('/(.*)')), ['warn'], "the owner's route cannot be seen")
  t.strictSame(severities(regex(`/[o]${'a{999}'.repeat(12)}`)), ['warn'])
  t.strictSame(severities(of('example.com/other', '/p[a]y')), ['warn'])
  t.strictSame(severities(traefik('/pay/t'), NESTED), ['warn'])
})

t.test('a stored violation warns until it is widened', async t => {
  const stored = nginx({ path: '/pay/a' })
  t.strictSame(severities([stored, nginx({ path: '/pay/a', service: 'other' })]), ['warn'])
  t.strictSame(severities([stored, nginx({ paths: [{ path: '/pay/a' }, { path: '/own' }] })]), ['warn'])
  t.strictSame(severities([stored, nginx({ path: '/pay/a/b' })]), ['warn'])
  t.strictSame(severities([stored, nginx({ paths: [{ path: '/pay/a' }, { path: '/pay/b' }] })]), ['deny'])
  t.strictSame(severities([stored, nginx({ path: '/pay' })]), ['deny'])
  t.strictSame(severities([regex('/(?!own).*'), regex('/(.*)')]), ['deny'])
})

t.test('the finding names the subtree, its owner and the way in', async t => {
  t.match(found(nginx({ path: '/pay/login' })), [
    {
      field: 'spec.rules[0].http.paths[0]',
      message: `The policy gives ${HOST}/pay to namespace payments, not to t. Path "/pay/login" falls under that.`,
      fix: `Use a path outside /pay, or ask the platform team for a hosts entry that gives ${HOST}/pay/login to t as well.`,
    },
  ])
})

t.test('a regex is denied exactly when some request in the subtree matches it', async t => {
  const atom = fc.constantFrom('/', 'a', 'b', '[ab]', '[^/]', '(a|/b)', '(/|a)', 'a?', 'b*', '(/a)?')
  const requests = ['']
  for (const request of requests)
    if (request.length < 9) requests.push(...['/', 'a', 'b'].map(letter => request + letter))
  const subtrees = [
    { path: '/a', holes: [] },
    { path: '/a', holes: ['/a/b'] },
    { path: '', holes: ['/a', '/b/a'] },
  ].map(subtree => ({
    subtree,
    inside: requests.filter(
      text => underPrefix(text, subtree.path) && !subtree.holes.some(hole => underPrefix(text, hole)),
    ),
  }))
  const property = fc.property(
    fc.array(atom, { maxLength: 4 }),
    fc.constantFrom(...subtrees),
    (atoms, { subtree, inside }) => {
      const value = `/${atoms.join('')}`
      const whole = new RegExp(`^(?:${value})$`)
      const reaches = inside.some(text => whole.test(text))
      const budget = new Budget(Infinity)
      budget.startOneOf(1)
      const intrusion = intrusionOf({ field: '', host: '', text: value, type: 'regex', value }, subtree, budget)
      return reaches
        ? intrusion === 'inside' || intrusion === 'matches'
        : intrusion === undefined || value.includes('[^/]')
    },
  )
  t.doesNotThrow(() => fc.assert(property, { seed: 19, numRuns: 400 }))
})
