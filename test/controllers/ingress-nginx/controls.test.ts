import t from 'tap'
import { CANARY, nginxIngress } from '../../../src/controllers/ingress-nginx/examples.js'
import { manifest } from '../../../src/toolkit/examples.js'
import { arrivalAt, controlsTable, limitsAt } from '../../support/controls-at.js'
import { at, configured, controller, exact, since } from './support.js'

const site = (annotations = {}, options = {}) => nginxIngress('shop/site', annotations, options)
const BASIC = { 'auth-type': 'basic', 'auth-secret': 'users' }
const OFFICE = { 'whitelist-source-range': '10.0.0.0/8, 192.0.2.1' }
const MUTUAL = { 'auth-tls-secret': 'shop/ca' }
const GLOBAL = configured({ 'global-auth-url': 'https://sso/check', 'whitelist-source-range': '10.1.0.0/16' })
const TLS = { spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'tls' }] } }
const ACME = '/.well-known/acme-challenge/x'

t.test('the controls of ingress-nginx', async t => {
  controlsTable(t, [
    [
      'nothing that bears on requests',
      [site({ 'enable-access-log': 'false', misspelt: 'x', 'auth-signin': 'https://sso' })],
      [],
    ],
    [
      'own protections',
      [site({ ...BASIC, ...OFFICE, 'limit-rps': '5' })],
      ['allow-list 10.0.0.0/8,192.0.2.1', 'basic-auth Secret shop/users', 'rate-limit', '? limit-rps'],
    ],
    ['those of the ConfigMap', [site(), ...GLOBAL], ['allow-list 10.1.0.0/16', 'external-auth https://sso/check']],
    [
      'overridden',
      [site({ ...OFFICE, 'enable-global-auth': 'false' }), ...GLOBAL],
      ['allow-list 10.0.0.0/8,192.0.2.1'],
    ],
    [
      'no-auth-locations',
      [site(BASIC, { path: ACME }), ...GLOBAL],
      ['allow-list 10.1.0.0/16'],
      `http://shop.example.com${ACME}`,
    ],
    [
      'satisfy any',
      [site({ ...BASIC, ...OFFICE, satisfy: 'any' })],
      ['! satisfy: any, under which one check of several is enough'],
    ],
    ['satisfy any with one check', [site({ ...BASIC, satisfy: 'any' })], ['basic-auth Secret shop/users']],
    [
      "a neighbour's host-wide settings",
      [site(), at('shop/b', '/b', { ...MUTUAL, ...BASIC, 'server-snippet': 'x' })],
      ['client-certificate Secret shop/ca', '! server-snippet'],
    ],
    ['no certificate over HTTP', [site(MUTUAL)], [], 'http://shop.example.com/'],
    [
      'the oldest makes it optional',
      [site(MUTUAL, since(2024)), at('shop/b', '/b', { ...MUTUAL, 'auth-tls-verify-client': 'optional' }, since(2020))],
      ['? auth-tls-secret', '! auth-tls-verify-client'],
    ],
    [
      'a canary inherits',
      [site(BASIC), nginxIngress('shop/next', { ...CANARY, ...OFFICE }, { service: 'next' })],
      ['basic-auth Secret shop/users'],
    ],
    [
      'limits',
      [site({ 'proxy-body-size': '0', 'proxy-read-timeout': '9s' }), ...configured({ 'proxy-read-timeout': '30' })],
      ['body-size Infinity', 'read-timeout 30'],
    ],
    [
      'other keys of the ConfigMap',
      [site(), ...configured({ 'http-snippet': 'x', 'log-format-upstream': 'x', 'enable-modsecurity': 'true' })],
      ['waf', "! http-snippet in the controller's ConfigMap"],
    ],
    [
      'an unseen ConfigMap',
      [site(), controller(['--configmap=edge/nginx'])],
      ["! the controller's ConfigMap, which cannot be seen"],
    ],
    ['passthrough', [site({ ...BASIC, 'ssl-passthrough': 'true' }), controller(['--enable-ssl-passthrough'])], []],
  ])
  t.strictSame(Object.values(limitsAt('https://shop.example.com/', [site()])), [1048576, 5, 60, 60, Infinity])
  const headers = (name, data) =>
    arrivalAt('https://shop.example.com/', [
      site({ 'custom-headers': `shop/${name}` }),
      manifest('v1', 'ConfigMap', `shop/${name}`, {}, { data }),
    ]).controls()
  t.strictSame(headers('a', { x: '1' }), headers('b', { x: '1' }), 'a rename is no change')
  t.strictNotSame(headers('a', { x: '1' }), headers('a', { x: '2' }))
})

t.test('the redirects of ingress-nginx', async t => {
  const rows = [
    [
      'https://shop.example.com/r/bot?a=1',
      [at('shop/a', '/r/(.*)', { 'rewrite-target': 'https://git.example/$1' })],
      '302 https://git.example/bot?a=1',
    ],
    [
      'http://shop.example.com/',
      [site({ 'permanent-redirect': 'https://new.example' }, TLS)],
      '301 https://new.example',
    ],
    ['http://shop.example.com/a/', [site({}, TLS)], '308 https://shop.example.com/a'],
    [
      'http://shop.example.com/a/',
      [site({ 'preserve-trailing-slash': 'true' }, TLS)],
      '308 https://shop.example.com/a/',
    ],
    ['http://shop.example.com/', [site({}, TLS), ...configured({ 'ssl-redirect': 'false' })], undefined],
    [
      'http://shop.example.com/',
      [site(), ...configured({ 'force-ssl-redirect': 'true', 'http-redirect-code': '301' })],
      '301 https://shop.example.com/',
    ],
    ['http://shop.example.com/a?b', [site(), exact('shop/a', '/a/')], '301 http://shop.example.com/a/?b'],
    ['http://shop.example.com/a', [at('shop/a', '/a/'), exact('shop/b', '/a')], undefined],
    ['http://shop.example.com/a', [site(), at('shop/a', '/a/', { 'use-regex': 'true' })], undefined],
  ] as const
  for (const [url, manifests, expected] of rows) {
    const { outcome } = arrivalAt(url, manifests)
    t.equal(outcome && 'location' in outcome ? `${outcome.status} ${outcome.location}` : undefined, expected, url)
  }
  const { match } = arrivalAt('http://shop.example.com/', [
    site(),
    nginxIngress('shop/next', CANARY, { service: 'next' }),
  ])
  t.strictSame(
    match.shares?.map(({ backend, weight }) => `${backend.name} ${weight}`),
    ['next 10', 'web 90'],
  )
})
