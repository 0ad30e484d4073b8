import t from 'tap'
import {
  albClass,
  albIngress,
  albService,
  classWithParams,
  groupMember,
} from '../../../src/controllers/aws-alb/examples.js'
import { arrivalAt, controlsTable } from '../../support/controls-at.js'

const PORTS = { 'listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]' }
const site = (settings = {}, options = {}) => albIngress('shop/site', { ...PORTS, ...settings }, options)
const inGroup = settings => [albClass(), site({ 'group.name': 'edge' }), groupMember('edge/base', settings)]
const OFFICE = { 'inbound-cidrs': '10.0.0.0/8' }
const mutual = entry => ({ 'mutual-authentication': JSON.stringify([{ port: 443, ...entry }]) })

t.test('the controls of an ALB', async t => {
  controlsTable(t, [
    [
      'nothing that bears on requests',
      [albClass(), site({ tags: 'a=b', 'healthcheck-path': '/up', 'inbound-cidrs': '0.0.0.0/0' })],
      [],
    ],
    [
      'of the group',
      inGroup({
        ...PORTS,
        ...OFFICE,
        'wafv2-acl-name': 'main',
        'load-balancer-attributes': 'idle_timeout.timeout_seconds=9,access_logs.s3.enabled=true',
      }),
      ['allow-list 10.0.0.0/8', 'waf main', 'read-timeout 9', 'send-timeout 9'],
    ],
    ['of another port', inGroup(OFFICE), []],
    [
      'security groups void a list',
      [albClass(), site({ ...OFFICE, 'security-groups': 'sg-1' })],
      ['! security-groups of the ALB'],
    ],
    [
      'of the class',
      [
        ...classWithParams('alb', {
          inboundCIDRs: ['192.0.2.0/24'],
          loadBalancerAttributes: [{ key: 'idle_timeout.timeout_seconds', value: '7' }],
        }),
        site(OFFICE),
      ],
      ['allow-list 192.0.2.0/24', 'read-timeout 7', 'send-timeout 7'],
    ],
    [
      'a login on the Service',
      [albClass(), site(), albService('shop/web', { 'auth-type': 'oidc', 'auth-idp-oidc': '{}' })],
      ['token-auth', '! auth-idp-oidc'],
    ],
    ['no login over HTTP', [albClass(), site({ 'auth-type': 'oidc' })], [], 'http://shop.example.com/'],
    [
      'an optional login',
      [albClass(), site({ 'auth-type': 'oidc', 'auth-on-unauthenticated-request': 'allow' })],
      ['! auth-on-unauthenticated-request'],
    ],
    [
      'mutual TLS',
      [albClass(), site(mutual({ mode: 'verify', trustStore: 'ca' }))],
      ['client-certificate trust store ca', '? mutual-authentication of the ALB'],
    ],
  ])
  const targetGroups = [20, 80].map(weight => ({ serviceName: `s${weight}`, servicePort: 80, weight }))
  const split = site(
    { 'actions.web': JSON.stringify({ type: 'forward', forwardConfig: { targetGroups } }) },
    { port: 'use-annotation' },
  )
  const { match } = arrivalAt('http://shop.example.com/', [albClass(), split])
  t.strictSame(
    match.shares?.map(({ backend, weight }) => `${backend.name} ${weight}`),
    ['s20 20', 's80 80'],
  )
})
