import t from 'tap'
import { check, verdicts } from '../../support/review.js'
import { born, controller, f5Class, f5Ingress, f5Table, master, minion, served, site, tls } from './support.js'

const [DENY, WARN] = [['deny duplicate-route'], ['warn duplicate-route']]
const [SHAPE, ORPHAN, IGNORED] = [
  ['deny f5-mergeable-shape'],
  ['warn f5-minion-without-master'],
  ['warn f5-ignored-in-role'],
]
const other = { host: 'other.example.com' }
const loose = { pathType: 'ImplementationSpecific' }
const holder = (settings = {}, options = {}) => f5Ingress('a/holder', settings, options)
const head = master('edge/shop')

t.test('whole hosts', async t => {
  const snippet = holder({ 'server-snippets': '' })
  f5Table(t, [
    ['a newcomer loses', [holder(), site({}, { path: '/b' })], DENY, 'this one loses'],
    [
      'an older Ingress takes the host',
      [holder({}, born(2024)), site({}, { ...born(2020), ...other }), site()],
      DENY,
      'a/holder loses',
    ],
    ['a wildcard beside a name', [holder({}, { host: '*.example.com' }), site()], []],
    ['a rejected Ingress holds nothing', [holder({ hsts: 'on' }), site()], []],
    ['unless an older release serves it', [served(holder({ 'app-root': '/' })), site()], DENY],
    ['mending it is a new claim', [holder(), site({ hsts: 'on' }), site()], DENY],
    ['a holder that a flag rejects', [controller(), snippet, site()], []],
    ['a holder that a flag may reject', [snippet, site()], WARN],
    ['a holder that a flag admits', [controller(['-enable-snippets']), snippet, site()], DENY],
    ['a host in two rules', [site({}, { paths: [{}, other, {}] })], DENY, 'Merge'],
    ['Exact beside Prefix', [site({}, { paths: [{}, { pathType: 'Exact' }] })], []],
    ['a pattern twice', [site({ 'path-regex': 'case_sensitive' }, { paths: [{}, { service: 'b' }] })], WARN],
  ])
})

t.test('masters and minions', async t => {
  f5Table(t, [
    ['a second master', [head, master('b/shop')], DENY, 'one master'],
    ['a master with two rules', [master('a/m', {}, { spec: { rules: [other, other] } })], SHAPE],
    ['a minion with two rules', [head, minion('a/x', {}, { paths: [{}, other] })], SHAPE],
    ['a minion without paths', [head, minion('a/x', {}, { spec: { rules: [other] } })], SHAPE],
    ['a minion repeats a text', [head, minion('a/x', {}, { paths: [{}, { pathType: 'Exact' }] })], DENY, 'both'],
    ['an omitted path beside "/"', [head, minion('a/x'), minion('b/x', {}, { ...loose, path: '' })], DENY, 'reload'],
    [
      'an omitted path beside Exact "/"',
      [head, minion('a/x', {}, { pathType: 'Exact' }), minion('b/x', {}, { ...loose, path: '' })],
      [],
    ],
    ['a rejected minion holds no path', [head, minion('a/x', {}, tls), minion('b/x')], []],
    ['a rejected master', [master('edge/shop', { hsts: 'on' }), minion('a/x')], ORPHAN, 'edge/shop'],
    ['a master of another class', [master('edge/shop', {}, { className: 'inner' }), minion('a/x')], ORPHAN],
    ['Ingresses that cannot be seen', [minion('a/x')], []],
    ['a host setting on a minion', [head, minion('a/x', { 'ssl-redirect': 'false' })], IGNORED, 'edge/shop'],
    ['the same on its master', [master('edge/shop', { hsts: 'true' }), minion('a/x', { hsts: 'true' })], []],
    ['a backend setting on a master', [minion('a/x'), master('edge/shop', { 'use-cluster-ip': 'true' })], IGNORED],
    [
      'a Service list on a master',
      [minion('a/x'), master('edge/shop', { 'ssl-services': 'web' })],
      ['deny f5-invalid-value'],
      'minion',
    ],
  ])
})

t.test('converting a live host', async t => {
  const [before, paths, after] = [holder({}, tls), minion('a/paths'), master('a/holder', {}, tls)]
  f5Table(t, [
    ['a new master is shown the way', [before, head], DENY, 'First create minions'],
    ['first the minions', [before, paths], ORPHAN, 'a/holder'],
    ['then the holder', [before, paths, after], []],
    ['or the holder becomes a minion', [before, minion('a/holder')], ORPHAN],
    ['and a master follows', [minion('a/holder'), head], []],
  ])
  const found = verdicts(check([head, minion('a/holder')], [f5Class(), before]))
  t.strictSame(
    found.filter(verdict => /deny|f5-/.test(verdict)),
    [],
    'or both in one apply',
  )
})
