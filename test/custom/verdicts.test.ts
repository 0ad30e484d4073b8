import t from 'tap'
import { gateway, gatewayClass, route } from '../../src/addons/gateway-api/examples.js'
import { reviewStored } from '../../src/engine/review-stored.js'
import { storeFromState } from '../../src/engine/state.js'
import { listRules } from '../../src/index.js'
import { parsePolicy } from '../../src/input/policy.js'
import { entriesOf } from '../../src/library/sources.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { withTunnels } from '../kinds/tunnel/index.js'
import { tunnel } from '../kinds/tunnel/kind.js'
import { findingsOf, namespace, RULE, verdictOf } from './support.js'

const site = (options = {}) => ingress('shop/site', { className: 'nginx', ...options })
const LABELLED = '"team" in object.metadata.labels'

t.test('a custom rule is an ordinary rule', async t => {
  const waiving = site({ annotations: { 'ingress-guard/ignore': 'own' } })
  const rows = [
    ['by default', site(), {}, 'deny'],
    ['in warn mode', site(), { mode: 'warn' }, 'warn'],
    ['switched off', site(), { rules: { own: 'off' } }, 'silent'],
    ['under an override', site(), { overrides: [{ namespaces: ['shop'], rules: { own: 'warn' } }] }, 'warn'],
    ['not waivable by default', waiving, {}, 'deny'],
    ['waivable', waiving, { waivable: { own: true } }, 'silent'],
    ['under an unknown controller', site({ className: 'other' }), {}, 'deny'],
    ['on a solver', site({ path: '/.well-known/acme-challenge/abc', pathType: 'Exact' }), {}, 'silent'],
  ] as const
  for (const [name, object, policy, want] of rows) t.equal(verdictOf(LABELLED, object, { policy }), want, name)
  t.equal(verdictOf({ expression: LABELLED, severity: 'warn' }, site(), { policy: { rules: { own: 'deny' } } }), 'deny')
  t.match(findingsOf(LABELLED, site()), [{ field: 'metadata.labels[team]', message: RULE.message }])
  t.match(listRules({ policy: { customRules: [{ ...RULE, expression: LABELLED }] } }).at(-1), {
    id: 'own',
    why: LABELLED,
  })
})

t.test('an old fault only warns, unless it is widened', async t => {
  const on = (...hosts) => site({ paths: hosts.map(host => ({ host })) })
  const rows = [
    [LABELLED, on('a.org'), site({ host: 'a.org', labels: { other: 'x' } }), 'warn'],
    [LABELLED, on('a.org'), on('a.org', 'b.org'), 'deny'],
    [LABELLED, site({ labels: { team: 'a' } }), site(), 'deny'],
    ...[
      'routes.all(r, r.host.endsWith(".com"))',
      '!routes.exists(r, r.host.endsWith(".org"))',
      '!has(object.spec.rules) || object.spec.rules.all(r, r.host.endsWith(".com"))',
    ].flatMap(expression => [
      [expression, on('a.org'), on('b.com', 'a.org'), 'warn'],
      [expression, on('a.org', 'b.org'), on('b.org'), 'warn'],
      [expression, on('a.org'), on('a.org', 'b.org'), 'deny'],
    ]),
  ]
  for (const [expression, stored, object, want] of rows)
    t.equal(verdictOf(expression, object, { state: [stored] }), want, `${expression}: ${want}`)
})

t.test('what is unknown never denies', async t => {
  const other = site({ className: 'other' })
  const nlb = annotations =>
    service('shop/web', { type: 'LoadBalancer', annotations, spec: { loadBalancerClass: 'service.k8s.aws/nlb' } })
  const staged = 'has(namespaceObject.metadata.labels.stage)'
  const envoy = [gatewayClass('gateway.envoyproxy.io/gatewayclass-controller'), gateway()]
  const isPrivate = {
    classes: { nginx: { internetFacing: false } },
    gatewayClasses: { main: { internetFacing: false } },
  }
  const rows = [
    [staged, site(), {}, 'info'],
    [staged, site(), { state: [namespace('shop')] }, 'deny'],
    [`${staged} || true`, site(), {}, 'silent'],
    [`${staged} && false`, site(), {}, 'deny'],
    [`${staged} || object.metadata.labels.absent == ""`, site(), {}, 'info'],
    [{ when: staged, expression: 'true' }, site(), {}, 'silent'],
    [{ when: `!${staged}`, expression: 'false' }, site(), {}, 'info'],
    ['internetFacing', site(), {}, 'info'],
    ['!internetFacing', site(), {}, 'info'],
    ['internetFacing', site(), { policy: isPrivate }, 'deny'],
    ['!internetFacing', site(), { policy: { classes: { nginx: { internetFacing: true } } } }, 'deny'],
    ['internetFacing', site({ className: 'alb' }), { policy: { rules: { own: 'deny' } } }, 'warn'],
    ['!internetFacing', service('shop/web', { type: 'LoadBalancer' }), {}, 'info'],
    ['!internetFacing', service('shop/web'), {}, 'silent'],
    ['internetFacing', nlb({}), {}, 'warn'],
    ['internetFacing', nlb({ 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal' }), {}, 'deny'],
    ['internetFacing', route('shop/site'), { state: envoy }, 'info'],
    ['internetFacing', route('shop/site'), { state: envoy, policy: isPrivate }, 'deny'],
    ['controller == "kong"', other, {}, 'info'],
    ['controller == "kong"', other, { state: [ingressClass('other', 'k8s.io/ingress-nginx')] }, 'deny'],
    ['controller == "envoy-gateway"', route('shop/site'), {}, 'info'],
    ['controller != "envoy-gateway"', route('shop/site'), { state: envoy }, 'deny'],
    ['routes.all(r, r.host != "")', route('shop/site', { hostnames: undefined }), {}, 'info'],
  ] as const
  for (const [rule, object, options, want] of rows)
    t.equal(verdictOf(rule, object, options), want, `${JSON.stringify(rule)}: ${want}`)
  t.not(verdictOf('object.metadata.labels.team == "a"', site({ labels: { team: '${TEAM}' } })), 'deny', 'a variable')
})

t.test('a rule that fails is a warning that names it and the cause', async t => {
  const large = site({
    paths: Array.from({ length: 500 }, (_, number) => ({ path: `/p${number}` })),
    annotations: { text: 'a'.repeat(100_000) },
  })
  const text = 'object.metadata.annotations.text'
  const STEPS = 'it takes more than 200000 steps'
  const rows = [
    ['object.metadata.labels.team == "a"', 'field not found: team'],
    ['dyn(object.kind)', 'the result is of type string, not bool'],
    ['"a".matches(object.kind + "(")', 'is no valid RE2 pattern'],
    ['routes.all(a, routes.all(b, routes.all(c, true)))', STEPS],
    ['routes.all(a, routes.all(b, routes.all(c, true))) || true', STEPS],
    ['routes.all(a, routes == routes)', STEPS],
    [`routes.all(a, !${text}.contains("b"))`, STEPS],
    [`${text}.replace("a", ${text}) != ""`, STEPS],
    [`${text}.split("").join(${text}) != ""`, STEPS],
    [`${text}.matches("(a|b){900}c")`, STEPS],
    [`["a"]${'.map(s, s + s)'.repeat(40)} != []`, STEPS],
    [`[1]${'.map(s, [s, s])'.repeat(40)} != []`, STEPS],
  ]
  for (const [expression, cause] of rows) {
    const found = findingsOf({ expression, severity: 'warn' }, large, { policy: { rules: { own: 'deny' } } })
    t.match(found, [{ severity: 'warn', message: /^Custom rule own could not be evaluated/ }], expression.slice(0, 60))
    t.match(found[0]?.message, cause)
  }
  const fair = 'routes.map(r, r.path).filter(p, p.matches("^/p[0-9]+$")).size() == 500'
  t.equal(verdictOf(fair, large), 'silent', 'one pass over a large object fits')
})

t.test('a spec is kept only for a rule that reads it, whatever the kind', async t => {
  const stored = (base, rule, manifest) => {
    const policy = parsePolicy('p', JSON.stringify({ customRules: rule ? [{ ...RULE, ...rule }] : [] }), base)
    const catalogue = base.under(policy)
    const [{ resource }] = entriesOf(manifest, 'm', { catalogue, namespace: 'default' })
    const store = storeFromState([resource], catalogue)
    store.setPolicy(policy)
    return { resource, store }
  }
  for (const rule of [undefined, { expression: LABELLED }, { kinds: ['Service'], expression: 'has(object.spec.type)' }])
    t.notOk('wholeSpec' in stored(builtInCatalogue, rule, site()).resource)
  const rule = { kinds: ['Tunnel'], expression: 'object.spec.undecoded[0] != 7 || routes[0].backends[0].port != 80' }
  const { resource, store } = stored(withTunnels, rule, tunnel('shop/a', { undecoded: [7] }))
  t.match(
    reviewStored(resource, store, 0).findings.filter(({ rule }) => rule === 'own'),
    [{ severity: 'deny' }],
  )
})
