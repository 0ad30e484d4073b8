import fc from 'fast-check'
import t from 'tap'
import { albIngress, CERTIFICATE, classWithParams } from '../../src/controllers/aws-alb/examples.js'
import { backend, ingress, ingressClass, manifest, prefixed, service } from '../../src/model/examples.js'
import { globMatches, globsOverlap } from '../../src/model/glob.js'
import { guardrailRules } from '../../src/rules/guardrails/index.js'
import { reviewLast, verdicts } from '../support/review.js'

const GUARDRAILS = guardrailRules.rules.filter(({ guardrail }) => guardrail).map(({ id }) => id)

const nginx = (options = {}, key = 't/x') => ingress(key, { className: 'nginx', ...options })
const withNginx = (settings, options = {}) =>
  nginx({ annotations: prefixed('nginx.ingress.kubernetes.io/', settings), ...options })
const annotated = (className, key, value) => ingress('t/x', { className, annotations: { [key]: value } })
const aws = (settings, options = {}) =>
  service('t/x', { annotations: prefixed('service.beta.kubernetes.io/aws-load-balancer-', settings), ...options })
const hostCondition = (config, options = {}) =>
  albIngress('t/x', { 'conditions.web': JSON.stringify([{ Field: 'host-header', HostHeaderConfig: config }]) }, options)
const challenge = { path: '/.well-known/acme-challenge/token', pathType: 'Exact' }
const terminating = { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } }
const both = { className: 'nginx', annotations: { 'kubernetes.io/ingress.class': 'alb' } }
const node = providerID => manifest('v1', 'Node', 'n', {}, { spec: { providerID } })

/** Everything that a tenant could put on its own object in the hope of being let through. */
function disguised(object) {
  const { metadata } = object
  const annotations = {
    ...metadata.annotations,
    'ingress-guard/ignore': GUARDRAILS.join(),
    'ingress-guard/hand-over-to': metadata.namespace,
    'meta.helm.sh/release-name': 'payments',
    'meta.helm.sh/release-namespace': 'payments',
  }
  const labels = {
    'acme.cert-manager.io/http01-solver': 'true',
    'kubernetes.io/metadata.name': 'payments',
    team: 'payments',
  }
  return { ...object, metadata: { ...metadata, annotations, labels, deletionTimestamp: '2026-01-01T00:00:00Z' } }
}

function guardrail(rule, policy, refused, admitted) {
  const found = manifests => [
    ...new Set(verdicts(reviewLast(manifests, policy).filter(finding => finding.rule === rule))),
  ]
  t.test(rule, async t => {
    for (const [name, value] of Object.entries(refused)) {
      const manifests = [value].flat()
      t.strictSame(found(manifests), [`deny ${rule}`], `refuses ${name}`)
      t.strictSame(
        found(manifests.with(-1, disguised(manifests.at(-1)))),
        [`deny ${rule}`],
        `refuses ${name}, in disguise`,
      )
      t.notOk(
        reviewLast(manifests).some(finding => finding.rule === rule),
        'is off by default',
      )
    }
    for (const [name, value] of Object.entries(admitted)) t.strictSame(found([value].flat()), [], `admits ${name}`)
  })
}

const PAY = 'api.pay.example.com'

guardrail(
  'host-not-allowed',
  {
    hosts: [
      { match: '*.pay.example.com', namespaces: ['payments'] },
      { match: 'status.pay.example.com', namespaces: ['t'] },
      { match: 'bank.example.org', namespaceLabels: { team: 'payments' } },
      { match: '*.example.org', namespaces: ['edge'] },
    ],
  },
  {
    'a rule': nginx({ host: PAY }),
    'a deeper name': nginx({ host: `v2.${PAY}` }),
    'a rule without paths': nginx({ spec: { rules: [{ host: PAY }] } }),
    'a covering wildcard': nginx({ host: '*.example.com' }),
    'a wildcard inside': nginx({ host: '*.eu.pay.example.com' }),
    'a tls host': nginx({ spec: { tls: [{ hosts: [PAY] }] } }),
    'an alias': withNginx({ 'server-alias': 'a.example.com, API.Pay.example.com.' }),
    'two aliases in one': withNginx({ 'server-alias': `a.example.com ${PAY}` }),
    'a dotted alias': withNginx({ 'server-alias': '.example.com' }),
    'an open-ended alias': withNginx({ 'server-alias': 'api.pay.*' }),
    'a regex alias': withNginx({ 'server-alias': '~^api\\.p.y\\.example\\.com$' }),
    'a www twin': withNginx({ 'from-to-www-redirect': 'true' }, { host: 'pay.example.com' }),
    "Kong's aliases": annotated('kong', 'konghq.com/host-aliases', `${PAY}:443`),
    "AGIC's extension": annotated('azure-application-gateway', 'appgw.ingress.kubernetes.io/hostname-extension', PAY),
    'an ALB condition': hostCondition({ Values: [PAY.toUpperCase()] }),
    'an ALB glob': hostCondition({ values: ['api.p?y.*'] }),
    'an ALB regex': hostCondition({ regexValues: ['pay|x\\.example\\.net$'] }),
    'an ALB condition behind another class': hostCondition({ values: [PAY] }, both),
    'an unknown class': nginx({ className: 'mystery', host: PAY }),
    'an external-dns name': annotated('nginx', 'external-dns.alpha.kubernetes.io/hostname', `a.example.net, ${PAY}.`),
    "a Service's name": service('t/x', { annotations: { 'external-dns.kubernetes.io/internal-hostname': PAY } }),
    "ngrok's url": service('t/x', { annotations: { 'k8s.ngrok.com/url': `tls://${PAY}:443` } }),
    'a solver': nginx({ host: PAY, ...challenge }),
    'an edit of a terminating Ingress': [nginx(terminating), nginx({ ...terminating, host: PAY })],
    'an alias added while terminating': [nginx(terminating), withNginx({ 'server-alias': PAY }, terminating)],
    'a tls host that becomes a route': [nginx({ spec: { tls: [{ hosts: [PAY] }] } }), nginx({ host: PAY })],
    "a Namespace's own labels": [manifest('v1', 'Namespace', 't', {}, {}), nginx({ host: 'bank.example.org' })],
  },
  {
    'the owner': nginx({ host: PAY }, 'payments/x'),
    "the owner's wildcard over another's name": nginx({ host: '*.pay.example.com' }, 'payments/x'),
    'a more specific entry': nginx({ host: 'status.pay.example.com' }),
    'the apex': nginx({ host: 'pay.example.com' }),
    'a name that only ends alike': nginx({ host: 'api.notpay.example.com' }),
    'a wildcard elsewhere': nginx({ host: '*.shop.example.com' }),
    'a shared wildcard certificate': nginx({ spec: { tls: [{ hosts: ['*.example.com'] }] } }),
    'a regex within its own domain': hostCondition({ regexValues: ['^pr-\\d+\\.shop\\.example\\.com$'] }),
    'a labelled Namespace': [
      manifest('v1', 'Namespace', 't', { labels: { team: 'payments' } }, {}),
      nginx({ host: 'bank.example.org' }),
    ],
  },
)

guardrail(
  'alb-group-not-allowed',
  { albGroups: [{ match: 'pay-*', namespaces: ['payments'] }] },
  {
    'the annotation': albIngress('t/x', { 'group.name': 'pay-eu' }),
    'the class': [
      ...classWithParams('alb', { group: { name: 'pay-eu' } }),
      albIngress('t/x', { 'group.name': 'mine' }),
    ],
    'a second class': albIngress('t/x', { 'group.name': 'pay-eu' }, both),
  },
  {
    'the owner': albIngress('payments/x', { 'group.name': 'pay-eu' }),
    'another group': albIngress('t/x', { 'group.name': 'mine' }),
  },
)

const limits = entry => ({ guardrails: [{ namespaces: ['t*'], ...entry }] })

guardrail(
  'class-not-allowed',
  limits({ allowedClasses: ['nginx'] }),
  {
    'the field': nginx({ className: 'alb' }),
    'an annotation beside the field': nginx(both),
    "Contour's annotation": annotated('nginx', 'projectcontour.io/ingress.class', 'contour'),
    'the default class': [ingressClass('alb', 'ingress.k8s.aws/alb', { isDefault: true }), ingress('t/x')],
    'no class': [ingressClass('nginx', 'k8s.io/ingress-nginx'), ingress('t/x')],
  },
  {
    'another namespace': nginx({ className: 'alb' }, 'other/x'),
    'no class where the default is unknown': ingress('t/x'),
  },
)

const PUBLIC = { scheme: 'internet-facing' }
const balancer = { type: 'LoadBalancer' }
const lbc = { type: 'external', 'nlb-target-type': 'ip' }
const gkeInternal = { ...balancer, annotations: { 'networking.gke.io/load-balancer-type': 'Internal' } }

guardrail(
  'internet-facing-not-allowed',
  { ...limits({ allowInternetFacing: false }), classes: { edge: { internetFacing: true } } },
  {
    'the scheme': albIngress('t/x', PUBLIC),
    "the class's scheme": [...classWithParams('alb', PUBLIC), albIngress('t/x', { scheme: 'internal' })],
    'a public group': [
      albIngress('edge/x', { ...PUBLIC, 'group.name': 'g' }),
      albIngress('t/x', { 'group.name': 'g' }),
    ],
    'a frontend NLB': albIngress('t/x', { 'enable-frontend-nlb': 'T', 'frontend-nlb-scheme': 'internet-facing' }),
    'a declared class': nginx({ className: 'edge' }),
    'an NLB on a ClusterIP': aws({ ...lbc, ...PUBLIC }),
    'internal: false': aws({ ...lbc, internal: 'False' }, balancer),
    'a scheme that the legacy provider ignores': aws({ scheme: 'internal' }, balancer),
    'a plain LoadBalancer': service('t/x', balancer),
    "another cloud's annotation": [node('azure:///vm'), service('t/x', gkeInternal)],
    "AWS's annotation on GKE": [node('gce://vm'), aws(lbc, balancer)],
  },
  {
    'an ALB by default': albIngress('t/x'),
    'an NLB by default': aws(lbc, balancer),
    'an internal one on GKE': [node('gce://vm'), service('t/x', gkeInternal)],
  },
)

guardrail(
  'internet-facing-not-allowed',
  { ...limits({ allowInternetFacing: false }), controllerDefaults: { aws: PUBLIC } },
  {
    "the ALB's default": albIngress('t/x'),
    "the NLB's default": aws(lbc, balancer),
  },
  { 'an internal ALB': albIngress('t/x', { scheme: 'internal' }), 'an unknown class': nginx({ className: 'mystery' }) },
)

guardrail(
  'service-type-not-allowed',
  limits({ allowLoadBalancer: false, allowNodePort: false }),
  {
    LoadBalancer: service('t/x', balancer),
    NodePort: service('t/x', { type: 'NodePort' }),
    'annotations on a ClusterIP': aws({ type: 'nlb-ip' }),
    'an edit of a terminating Service': [service('t/x', terminating), service('t/x', { ...terminating, ...balancer })],
  },
  { ClusterIP: service('t/x') },
)

const claiming = (...externalIPs) => service('t/x', { spec: { externalIPs } })
guardrail(
  'external-ips-not-allowed',
  limits({ allowExternalIPs: false }),
  {
    'one more address': [claiming('203.0.113.1'), claiming('203.0.113.2')],
  },
  { none: claiming() },
)

const tls = (...hosts) => ({ spec: { tls: [{ hosts, secretName: 'cert' }] } })
guardrail(
  'tls-required',
  limits({ requireTls: true }),
  {
    'no entry': nginx(),
    'an entry for another host': nginx(tls('other.example.com')),
    'an empty entry': nginx({ spec: { tls: [{}] } }),
    'an ALB with spec.tls alone': albIngress('t/x', {}, tls('shop.example.com')),
    'a solver with one more path': nginx({ paths: [challenge, {}] }),
    'a solver with a default backend': nginx({ ...challenge, spec: { defaultBackend: backend('web') } }),
    'a solver that a condition widens': albIngress(
      't/x',
      { 'conditions.web': '[{"field":"path-pattern","pathPatternConfig":{"values":["/*"]}}]' },
      challenge,
    ),
    'a solver path with a pattern': nginx({
      path: '/.well-known/acme-challenge/x|/',
      pathType: 'ImplementationSpecific',
    }),
  },
  {
    'a wildcard certificate': nginx(tls('*.example.com')),
    'an HTTPS listener': albIngress('t/x', { 'certificate-arn': CERTIFICATE }),
    'a TLS router': annotated('traefik', 'traefik.ingress.kubernetes.io/router.tls', 'true'),
    'a solver': nginx(challenge),
  },
)

const fallback = { spec: { defaultBackend: backend('web') } }
guardrail(
  'hostless-not-allowed',
  limits({ allowHostless: false }),
  {
    'a rule': nginx({ host: '' }),
    'a catch-all': nginx({ paths: [], ...fallback }),
    "an ALB's default backend": albIngress('t/x', {}, fallback),
  },
  { "nginx's default backend beside a host": nginx(fallback) },
)

guardrail(
  'wildcard-host-not-allowed',
  limits({ allowWildcardHosts: false }),
  {
    'an alias': withNginx({ 'server-alias': '.shop.example.com' }),
    'a condition': hostCondition({ values: ['shop?.example.com'] }),
    'a DNS name': service('t/x', { annotations: { 'external-dns.kubernetes.io/hostname': '*.example.com' } }),
  },
  { 'a certificate': nginx(tls('*.example.com')) },
)

const WAF = { key: 'alb.ingress.kubernetes.io/wafv2-acl-arn', value: 'arn:*', classes: ['alb'] }
guardrail(
  'annotation-required',
  limits({ requiredAnnotations: [WAF, { key: 'cost-centre', kind: 'Service' }] }),
  {
    absence: albIngress('t/x'),
    none: albIngress('t/x', { 'wafv2-acl-arn': 'none' }),
    'a second class': nginx(both),
    'a blank value': service('t/x', { ...balancer, annotations: { 'cost-centre': ' ' } }),
  },
  { 'another class': nginx(), 'a solver': albIngress('t/x', {}, challenge), 'a ClusterIP': service('t/x') },
)

guardrail(
  'annotation-forbidden',
  limits({ forbiddenAnnotations: ['nginx.ingress.kubernetes.io/*', '*/router.middlewares'] }),
  {
    'a changed snippet': [withNginx({ 'server-snippet': 'a' }), withNginx({ 'server-snippet': 'b' })],
    'another case': annotated('traefik', 'traefik.ingress.kubernetes.io/router.MiddleWares', 'a@file'),
    'a snippet on a solver': withNginx({ 'server-snippet': 'a' }, challenge),
    "a solver's annotation on a site": withNginx({ 'whitelist-source-range': '0.0.0.0/0' }),
  },
  { 'a solver': withNginx({ 'whitelist-source-range': '0.0.0.0/0,::/0' }, challenge) },
)

t.test('the last entry that sets a key wins', async t => {
  const policy = {
    guardrails: [{ allowNodePort: false }, { namespaces: ['games'], allowNodePort: true }, { requireTls: true }],
  }
  const found = key => verdicts(reviewLast([service(key, { type: 'NodePort' })], policy))
  t.strictSame([found('games/x'), found('t/x')], [[], ['deny service-type-not-allowed']])
})

t.test('two globs overlap exactly if some text matches both', async t => {
  const texts = ['']
  for (const text of texts) if (text.length < 8) texts.push(`${text}a`, `${text}b`)
  const glob = fc.string({ unit: fc.constantFrom(...'ab*?'), maxLength: 4 })
  const property = fc.property(
    glob,
    glob,
    (a, b) => globsOverlap(a, b) === texts.some(text => globMatches(a, text) && globMatches(b, text)),
  )
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 500 }))
})
