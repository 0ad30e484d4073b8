import fc from 'fast-check'
import { often } from '../ingress-routes.js'

/** Random configurations, each with a mutation of it. A site is one object of any kind; `manifests.ts` writes it out. */

const KINDS = ['Ingress', 'IngressRoute', 'HTTPRoute']
const PLAIN = ['/', '/', '/api', '/api', '/api/', '/api/v1', '/apix', '/docs', '/docs/a.png']
const PATTERNS = ['^/api/v[0-9]+', '^/api/v[12]$', '\\.png$', '^/(docs|api)/.+', '/v1', '(?i)^/docs', '^/[a-z]+/?$']

const anyPath = fc.oneof(
  { weight: 4, arbitrary: fc.record({ type: often(3, 'prefix', 'exact'), value: fc.constantFrom(...PLAIN) }) },
  fc.record({ type: fc.constant('regex'), value: fc.constantFrom(...PATTERNS) }),
)

/** Backends are numbered. A list holds the weights of the two that only splits use. */
const RULE = {
  path: anyPath,
  to: fc.oneof({ weight: 7, arbitrary: fc.nat(3) }, fc.constantFrom('absent', 'absent', [1, 1], [1, 3], [3, 1])),
  method: often(14, undefined, 'GET', 'POST'),
  header: often(14, undefined, { value: 'one' }, { value: '^t', isRegex: true }),
  query: often(20, undefined, { value: '2' }, { value: '^[0-9]+$', isRegex: true }),
}
const anyRule = fc.record(RULE)

const SITE = {
  host: fc.constantFrom('a', 'a', 'a', 'a', 'b', '*', '*', ''),
  listens: often(5, 'both', 'plain', 'secure', 'tls on both'),
  hasSecret: often(2, false, true),
  priority: often(8, undefined, 1, 45, 10_500, 200_000),
  change: often(9, undefined, 'to https', 'to https', 'to another host', 'strip', 'strip', 'replace', 'add'),
  login: often(5, false, true),
  allowed: often(8, undefined, 'trusted', 'near'),
  bodySize: often(8, undefined, 1024, 2048),
}
const anySite = fc.record({
  ...SITE,
  kind: fc.constantFrom(...KINDS),
  rules: fc.array(anyRule, { minLength: 1, maxLength: 3 }),
})

/** A value other than the present one. */
const other = (arbitrary, present, draw) =>
  draw(arbitrary.filter(value => JSON.stringify(value) !== JSON.stringify(present)))

const editSite =
  field =>
  ({ site, draw }) =>
    (site[field] = other(SITE[field], site[field], draw))
const editRule =
  field =>
  ({ rule, draw }) =>
    (rule[field] = other(RULE[field], rule[field], draw))
const otherKind = ({ kind }, draw) => other(fc.constantFrom(...KINDS), kind, draw)

/** Each edits a copy of the configuration, of which `site` and `rule` are random parts. */
const MUTATIONS = {
  none: () => undefined,
  reorder({ config }) {
    for (const site of config.sites.reverse()) site.rules.reverse()
  },
  rename({ config }) {
    config.middlewarePrefix = 'renamed'
    for (const [index, site] of config.sites.entries()) site.name = `renamed-${9 - index}`
  },
  'convert a host'({ config, site, draw }) {
    const kind = otherKind(site, draw)
    for (const same of config.sites.filter(({ host }) => host === site.host)) same.kind = kind
  },
  'convert a path'({ config, site, rule, draw }) {
    config.sites.push({ ...site, name: `${site.name}-part`, kind: otherKind(site, draw), rules: [rule] })
    site.rules = site.rules.filter(kept => kept !== rule)
  },
  'add a site': ({ config, draw }) => config.sites.push({ ...draw(anySite), name: `new-${config.sites.length}` }),
  'add a rule': ({ site, draw }) => site.rules.push(draw(anyRule)),
  'drop a rule': ({ site, rule }) => (site.rules = site.rules.filter(kept => kept !== rule)),
  'path type': ({ rule }) =>
    (rule.path = {
      type: rule.path.type === 'prefix' ? 'exact' : 'prefix',
      value: rule.path.type === 'regex' ? '/api' : rule.path.value,
    }),
  ...Object.fromEntries(Object.keys(SITE).map(field => [field, editSite(field)])),
  ...Object.fromEntries(Object.keys(RULE).map(field => [field, editRule(field)])),
}
const NAMES = [
  ...Object.keys(MUTATIONS),
  'convert a host',
  'convert a host',
  'convert a path',
  'convert a path',
  'change',
]

/** The mutations take turns, and some pairs get a second one. Traefik has one default backend for all its routers. */
export function generatePair(seed, index, mayHaveDefault) {
  let draws = 0
  const draw = arbitrary =>
    fc.sample(arbitrary, {
      seed: Math.imul(seed * 100_003 + index, 2_654_435_761) + 7919 * draws++,
      numRuns: 2,
      unbiased: true,
    })[1]
  const anyDefault = fc.constantFrom(undefined, 0, 1, 2)
  const before = {
    sites: draw(fc.array(anySite, { minLength: 1, maxLength: 4 })).map((site, at) => ({ ...site, name: `site-${at}` })),
    middlewarePrefix: 'first',
    defaultBackend: mayHaveDefault ? draw(anyDefault) : undefined,
  }
  const mutations = [
    NAMES[index % NAMES.length],
    ...(draw(often(3, false, true)) ? [draw(fc.constantFrom(...NAMES))] : []),
  ]
  const config = structuredClone(before)
  for (const name of mutations) {
    const site = draw(fc.constantFrom(...config.sites, config.sites[0]))
    if (site) MUTATIONS[name]({ config, site, rule: draw(fc.constantFrom(...site.rules)), draw })
    config.sites = config.sites.filter(({ rules }) => rules.length > 0)
  }
  if (mayHaveDefault) config.defaultBackend = draw(anyDefault)
  return { id: `p${index}`, domain: `p${index}.test`, mutations, before, after: config }
}
