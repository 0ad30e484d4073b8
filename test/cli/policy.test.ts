import fc from 'fast-check'
import t from 'tap'
import { gateway, HTTP, onPath, route } from '../../src/addons/gateway-api/examples.js'
import { formatSuggestion } from '../../src/cli/formats/suggested-policy.js'
import { albIngress } from '../../src/controllers/aws-alb/examples.js'
import { auditedObjects } from '../../src/engine/audit.js'
import { reviewStored } from '../../src/engine/review-stored.js'
import { suggestOwnership } from '../../src/explain/ownership/suggest.js'
import { parsePolicy } from '../../src/input/policy.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { ingress, prefixed, service } from '../../src/toolkit/examples.js'
import { folderWith } from '../support/folder.js'
import { cli } from '../support/process.js'
import { storeWith, toYaml } from '../support/review.js'

const nginx = (key, host, path = '/', options = {}) => ingress(key, { className: 'nginx', host, path, ...options })
const annotated = settings => ({ annotations: prefixed('nginx.ingress.kubernetes.io/', settings) })
const created = month => ({ metadata: { creationTimestamp: `2025-0${month}-01T00:00:00Z` } })
const suggest = manifests => formatSuggestion(suggestOwnership(storeWith(manifests)))

const MESSY = [
  ...['a', 'b', 'no'].map(team => nginx(`${team}/site`, `www.${team}.apps.example.com`)),
  ...['one', 'two', 'three'].map(name => nginx(`pay/${name}`, `${name}.pay.example.org`)),
  nginx('web/root', 'api.example.com'),
  nginx('pay/api', 'api.example.com', '/pay(/|$)(.*)', {
    ...annotated({ 'use-regex': 'true' }),
    pathType: 'ImplementationSpecific',
  }),
  nginx('b/refunds', 'api.example.com', '/pay/refunds/by-hand'),
  nginx('no/shop', 'shop.example.com', '/', created(1)),
  nginx('a/shop', 'shop.example.com', '/', created(2)),
  ...['a', 'b'].map(team => albIngress(`${team}/alb`, { 'group.name': `${team}-public` }, { host: '' })),
  ...['a', 'b'].map(team => albIngress(`${team}/shared`, { 'group.name': 'shared' }, { host: '' })),
]

t.test('it writes patterns, paths and groups, and marks a conflict', async t => {
  t.equal(
    suggest(MESSY).split('\n').slice(2).join('\n'),
    `mode: warn

# 1 conflict. The oldest object keeps what several claim. Mend the others, or list their namespaces too.
# CONFLICT: Ingress a/shop (spec.rules[0].host), against Ingress no/shop
#   The policy gives shop.example.com to namespace no, not to a.

hosts:
  - {match: api.example.com, namespaces: [web]}
  - {match: api.example.com, paths: [/pay], namespaces: [pay]}
  - {match: api.example.com, paths: [/pay/refunds/by-hand], namespaces: [b]} # /pay/refunds/by-hand lies inside /pay of pay
  - {match: "*.{namespace}.apps.example.com"}
  - {match: shop.example.com, namespaces: ["no"]}
  - {match: "*.pay.example.org", namespaces: [pay]}

albGroups:
  - {match: shared, namespaces: [a, b]}
  - {match: "{namespace}-public"}
`,
  )
})

t.test("users' text stays in its comment", async t => {
  const text = suggest([
    nginx('a/x', 'shop.example.com', '/'),
    nginx('b/x', 'shop.example.com', '/b'),
    nginx('c/x', 'shop.example.com', '/b/\nmode: enforce\u2028\u001b[0m'),
  ])
  t.match(text, /CONFLICT: Ingress c\/x/)
  t.notMatch(text, /^mode: enforce|[^\n -~]/m)
})

const team = fc.constantFrom('a', 'b', 'a-b', 'no', '123')
const host = fc
  .tuple(
    team,
    fc.constantFrom(
      '%.example.com',
      'www.%.example.com',
      '*.%.example.com',
      '%-api.example.com',
      'x.example.org',
      'y.example.org',
      '%.z.example.org',
      '*.example.com',
    ),
  )
  .map(([name, shape]) => shape.replace('%', name))
const path = fc.constantFrom(
  '/',
  '/a',
  '/a/',
  '/a/b',
  '/ab',
  '/A',
  '/b/*',
  '/(a|b)/.*',
  '/a(/|$)(.*)',
  '/a b',
  '/.well-known/acme-challenge/t',
)
const loose = { pathType: 'ImplementationSpecific' } as const
const SHAPES = [
  (key, host, path) => nginx(key, host, path),
  (key, host, path) => nginx(key, host, path, { ...loose, ...annotated({ 'use-regex': 'true' }) }),
  (key, host, path) => nginx(key, 'own.example.net', path, annotated({ 'server-alias': host })),
  (key, host) => nginx(key, '', '/', { spec: { tls: [{ hosts: [host] }] } }),
  (key, host, path) => ingress(key, { className: 'traefik', host, path, ...loose }),
  (key, host, path) =>
    albIngress(key, { 'group.name': host.replace('*', 'all').split('.')[0] }, { host, path, ...loose }),
  (key, host, path) => route(key, { hostnames: [host], rules: [onPath(path, 'RegularExpression')] }),
  (key, host) => gateway(key, { listeners: [{ ...HTTP, hostname: host }] }),
  (key, host) => service(key, { annotations: { 'external-dns.alpha.kubernetes.io/hostname': host } }),
]

function ownershipFindings(manifests, text) {
  const policy = parsePolicy('policy.yaml', text, builtInCatalogue)
  const store = storeWith(manifests)
  store.setPolicy(policy)
  const findings = auditedObjects(store)
    .flatMap(object => reviewStored(object, store, 0).findings)
    .filter(({ rule }) => builtInCatalogue.ruleById.get(rule)?.guardrail === 'ownership')
  return [...policy.warnings, ...findings.map(({ object, field }) => `${object.kind} ${object.key} (${field})`)].sort()
}

t.test('it loads without a warning, and an audit finds only the marked conflicts, whatever the order', async t => {
  const cluster = fc.array(fc.tuple(fc.constantFrom(...SHAPES), team, host, path), { maxLength: 14 })
  const property = fc.property(cluster, rows => {
    const manifests = rows.map(([shape, team, host, path], index) => shape(`${team}/o${index}`, host, path))
    const text = suggest(manifests)
    const marked = [...text.matchAll(/^# CONFLICT: (.*?\))(?:, against|$)/gm)].map(([, name]) => name).sort()
    return ownershipFindings(manifests, text).join() === marked.join() && suggest(manifests.toReversed()) === text
  })
  t.doesNotThrow(() => fc.assert(property, { seed: 19, numRuns: 60 }))
})

t.test('a cluster in which no two namespaces have the same route has no conflict', async t => {
  const plain = fc.constantFrom('/', '/a', '/a/b', '/a/b/c', '/ab', '/b')
  const cluster = fc.uniqueArray(
    fc.tuple(
      team,
      host.filter(name => !name.startsWith('*')),
      plain,
    ),
    {
      maxLength: 25,
      size: 'max',
      selector: ([, host, path]) => host + path,
    },
  )
  const property = fc.property(cluster, rows => {
    const manifests = rows.map(([team, host, path], index) => nginx(`${team}/o${index}`, host, path))
    const text = suggest(manifests)
    return !text.includes('CONFLICT') && ownershipFindings(manifests, text).length === 0
  })
  t.doesNotThrow(() => fc.assert(property, { seed: 19, numRuns: 30 }))
})

t.test('the command prints the policy, and counts the conflicts on standard error', async t => {
  const cwd = folderWith({ 'state.yaml': toYaml(MESSY) })
  t.match(await cli(['policy', 'suggest', '--state', 'state.yaml'], { cwd }), {
    code: 0,
    stdout: suggest(MESSY),
    stderr: /Marked 1 conflict/,
  })
})
