import t from 'tap'
import { servedByTraefik, site } from '../../../src/controllers/traefik-nginx/examples.js'
import { service } from '../../../src/toolkit/examples.js'
import { arrivalAt, controlsTable, limitsAt } from '../../support/controls-at.js'

const served = (annotations = {}, options = {}, ...flags: string[]) => [
  ...servedByTraefik('v3.7.1', ...flags),
  site('shop/site', annotations, options),
]
const BASIC = { 'auth-type': 'basic', 'auth-secret': 'users' }
const MUTUAL = { 'auth-tls-secret': 'shop/ca' }
const TLS = { spec: { tls: [{ secretName: 'tls' }] } }
const OFFICE = { 'whitelist-source-range': '10.0.0.0/8' }

t.test("the controls of Traefik's NGINX provider", async t => {
  controlsTable(t, [
    [
      'what it reads',
      served({ ...BASIC, ...OFFICE, ...MUTUAL, 'enable-cors': 'true' }),
      ['allow-list 10.0.0.0/8', 'basic-auth Secret shop/users', 'client-certificate Secret shop/ca', '? enable-cors'],
    ],
    ['what it ignores', served({ 'denylist-source-range': '10.0.0.0/8', satisfy: 'any', 'proxy-body-size': '8m' }), []],
    [
      'before 3.7',
      [...servedByTraefik('v3.6.2'), service('shop/web'), site('shop/site', { ...BASIC, ...OFFICE }, TLS)],
      ['basic-auth Secret shop/users'],
    ],
    [
      'an unknown release',
      [...servedByTraefik('latest'), service('shop/web'), site('shop/site', { ...BASIC, ...OFFICE }, TLS)],
      ['basic-auth Secret shop/users', '! the release or the options of Traefik, which cannot be seen'],
    ],
    [
      'its options',
      served(
        { 'proxy-body-size': '1k' },
        {},
        'globalauthurl=https://sso',
        'proxyrequestbuffering=true',
        'proxyreadtimeout=9',
      ),
      ['external-auth https://sso', 'body-size 1024', 'read-timeout 9'],
    ],
    ['a shared host', [...served(), site('shop/b', MUTUAL, { path: '/b' })], ['! auth-tls-secret']],
    [
      'a canary',
      [...served(BASIC), site('shop/next', { canary: 'true', 'canary-weight': '5' }, { service: 'next' })],
      ['basic-auth Secret shop/users'],
    ],
  ])
  t.strictSame(Object.values(limitsAt('https://shop.example.com/', served())), [Infinity, 60, 60, 60, Infinity])
})

t.test("the redirects of Traefik's NGINX provider", async t => {
  const rows = [
    [
      { 'permanent-redirect': 'https://new.example$request_uri' },
      '/',
      { status: 301, location: 'https://new.example' },
    ],
    [{ 'rewrite-target': 'https://new.example/x' }, '/', { status: 302, location: 'https://new.example/x?q' }],
    [{ 'rewrite-target': 'https://new.example/$1' }, '/a/(.*)', { status: 302, location: 'https://new.example/b?q' }],
  ] as const
  for (const [annotations, path, expected] of rows) {
    const manifests = served(annotations, { path, pathType: 'ImplementationSpecific' })
    t.strictSame(arrivalAt('https://shop.example.com/a/b?q', manifests).outcome, expected)
  }
})
