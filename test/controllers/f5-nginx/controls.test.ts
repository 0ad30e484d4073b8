import t from 'tap'
import { f5Class, f5Ingress, master, minion } from '../../../src/controllers/f5-nginx/examples.js'
import { pass, virtualServer, virtualServerRoute } from '../../../src/controllers/f5-nginx/virtual-server/examples.js'
import { manifest } from '../../../src/toolkit/examples.js'
import { arrivalAt, controlsTable, limitsAt } from '../../support/controls-at.js'

const policy = (name, spec) => manifest('k8s.nginx.org/v1', 'Policy', `shop/${name}`, {}, { spec })
const GIVEN = [
  f5Class(),
  policy('office', { accessControl: { allow: ['10.0.0.0/8'] } }),
  policy('home', { accessControl: { allow: ['192.0.2.1'] } }),
  policy('banned', { accessControl: { deny: ['192.0.2.9'] } }),
  policy('users', { basicAuth: { secret: 'users' } }),
  policy('optional', { ingressMTLS: { clientCertSecret: 'ca', verifyClient: 'optional' } }),
]
const using = (...names: string[]) => ({ policies: names.map(name => ({ name })) })
const server = spec => [...GIVEN, virtualServer('shop/site', spec)]
const upstream = (name, more = {}) => ({ name, service: name, port: 80, ...more })

t.test('the controls of F5 NGINX', async t => {
  controlsTable(t, [
    [
      'an Ingress',
      [
        ...GIVEN,
        f5Ingress('shop/site', {
          'basic-auth-secret': 'users',
          'proxy-read-timeout': '1m 30s',
          'location-snippets': 'x',
        }),
      ],
      ['basic-auth Secret shop/users', 'read-timeout 90', '! location-snippets'],
    ],
    [
      'a minion inherits',
      [
        ...GIVEN,
        master('edge/shop', { 'basic-auth-secret': 'all', 'client-max-body-size': '0', 'server-snippets': 'x' }),
        minion('shop/site', { policies: 'office', hsts: 'true' }),
      ],
      ['basic-auth Secret edge/all', 'allow-list 10.0.0.0/8', 'body-size Infinity', '! server-snippets'],
    ],
    [
      'lists add up, and allow voids deny',
      server(using('office', 'banned', 'home')),
      ['allow-list 10.0.0.0/8,192.0.2.1'],
    ],
    [
      "a route's list replaces the server's",
      server({ ...using('office', 'users'), routes: [{ ...pass('/'), ...using('banned') }] }),
      ['basic-auth Secret shop/users', 'deny-list 192.0.2.9'],
    ],
    ['an optional certificate', server(using('optional')), ['! ingressMTLS of a Policy']],
    ['an unseen Policy', server(using('gone')), ['! Policy shop/gone, which cannot be seen']],
    [
      'an upstream',
      server({ upstreams: [upstream('app', { 'read-timeout': '5s', 'lb-method': 'ip_hash' })] }),
      ['read-timeout 5', '? lb-method of the upstream'],
    ],
    [
      'a delegate',
      [...server({ routes: [{ path: '/api', route: 'team/api', ...using('users') }] }), virtualServerRoute('team/api')],
      ['basic-auth Secret shop/users'],
      'https://shop.example.com/api',
    ],
  ])
  t.strictSame(Object.values(limitsAt('http://shop.example.com/', server({}))), [1048576, 60, 60, 60, Infinity])
  const splits = [10, 90].map(weight => ({ weight, action: { pass: `u${weight}` } }))
  const { match } = arrivalAt(
    'http://shop.example.com/',
    server({ upstreams: [upstream('u10'), upstream('u90')], routes: [{ path: '/', splits }] }),
  )
  t.strictSame(
    match.shares?.map(({ backend, weight }) => `${backend.name} ${weight}`),
    ['u90 90', 'u10 10'],
  )
})
