import { readFileSync } from 'node:fs'
import t from 'tap'
import { parse } from 'yaml'
import {
  gateway,
  gatewayClass,
  HTTP,
  onPath,
  referenceGrant,
  route,
  WEB,
} from '../../src/addons/gateway-api/examples.js'
import { audit, review } from '../../src/index.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { namespace } from './support.js'

const policy = readFileSync('examples/policy-custom-rules.yaml', 'utf8')
const state = [
  namespace('shop'),
  namespace('live', { stage: 'production' }),
  ingressClass('alb', 'ingress.k8s.aws/alb'),
  ingressClass('nginx', 'k8s.io/ingress-nginx'),
  gatewayClass(),
  gateway(),
  referenceGrant('blog/open', { namespace: 'shop' }),
]

const site = (options = {}, key = 'shop/site') => ingress(key, { className: 'nginx', ...options })
const alb = (scheme, annotations = {}, path = '/') =>
  site({ className: 'alb', path, annotations: { 'alb.ingress.kubernetes.io/scheme': scheme, ...annotations } })
const classified = value => service('shop/web', { annotations: { 'example.com/data-class': value } })
const ruled = rule => route('shop/site', { rules: [rule] })
const balancer = (...ranges) =>
  service('shop/web', { type: 'LoadBalancer', spec: { loadBalancerSourceRanges: ranges } })

/** By rule: a bad object, and then good ones. */
const EXAMPLES = {
  'needs-cost-center': [site(), site({ labels: { 'cost-center': '42' } }), service('shop/web')],
  'public-needs-waf': [
    alb('internet-facing'),
    alb('internet-facing', { 'alb.ingress.kubernetes.io/wafv2-acl-arn': 'arn' }),
    alb('internal'),
    site(),
  ],
  'known-data-class': [classified('private'), classified('secret'), site()],
  'company-hosts': [route('shop/site', { hostnames: ['shop.example.org'] }), route('shop/site'), site()],
  'production-needs-tls': [
    site({}, 'live/site'),
    site({ spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'tls' }] } }, 'live/site'),
    site(),
  ],
  'no-public-admin': [
    alb('internet-facing', {}, '/admin'),
    alb('internet-facing', {}, '/administer'),
    alb('internal', {}, '/admin'),
  ],
  'own-backends': [ruled({ backendRefs: [{ ...WEB, namespace: 'blog' }] }), ruled({ backendRefs: [WEB] })],
  'route-needs-timeout': [ruled(onPath('/')), ruled({ ...onPath('/'), timeouts: { request: '5s' } })],
  'balancer-needs-source-ranges': [balancer(), balancer('192.0.2.0/24'), service('shop/web')],
  'listeners-choose-namespaces': [
    gateway('shop/own'),
    gateway('shop/own', { listeners: [{ ...HTTP, allowedRoutes: undefined }] }),
  ],
}

t.test('the examples of custom rules', async t => {
  const { customRules } = parse(policy)
  t.strictSame(
    customRules.map(({ id }) => id),
    Object.keys(EXAMPLES),
  )
  for (const { id, severity = 'deny', message } of customRules) {
    const [bad, ...good] = EXAMPLES[id]
    const said = ({ findings }) =>
      findings
        .filter(({ rule, object }) => rule === id && object.namespace !== 'infra')
        .map(found => `${found.severity}: ${found.message}`)
    const inBoth = object => [said(review(object, { state, policy })), said(audit([...state, object], { policy }))]
    t.strictSame(inBoth(bad), Array(2).fill([`${severity}: ${message}`]), `${id}: bad`)
    for (const object of good) t.strictSame(inBoth(object), [[], []], `${id}: good`)
  }
})
