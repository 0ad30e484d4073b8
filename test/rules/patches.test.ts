import { applyPatch } from 'rfc6902'
import t from 'tap'
import { review } from '../../src/index.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { isSlip } from '../../src/util/slips.js'
import { decodeAsFile, reviewLast, verdicts } from '../support/review.js'

const NGINX = 'nginx.ingress.kubernetes.io/'
const ALB = 'alb.ingress.kubernetes.io/'

function patched(manifest, { ops }) {
  const copy = structuredClone(manifest)
  const errors = applyPatch(copy, structuredClone(ops)).filter(Boolean)
  if (errors.length > 0) throw errors[0]
  return copy
}

const SAFE = `
  agic-ignored-annotation alb-invalid-backend-value alb-invalid-value alb-unknown-annotation
  annotation-prefix-misspelt aws-lb-unknown-annotation azure-service-public-by-mistake cilium-invalid-value
  contour-unknown-annotation f5-invalid-value f5-unknown-annotation gateway-listener-invalid
  gke-service-public-by-mistake gke-service-setting-unusable ingress-class-unknown kong-invalid-protocols
  kong-unknown-annotation nginx-ignored-value nginx-unknown-annotation ngrok-ignored-annotation
  traefik-invalid-annotation`
const OFFERED = `
  agic-class-name-in-annotation alb-health-check-plain alb-invalid-group-name alb-overridden-by-params
  alb-path-wildcard alb-root-only-path aws-lb-load-balancer-ip aws-lb-needs-dualstack aws-lb-unknown-type
  backend-port-missing cert-manager-ignored-annotation cilium-path-misread exact-path-only gateway-parent-missing
  gke-class-in-field gke-path-is-exact gke-service-strong-affinity haproxy-tech-literal-pattern ignore-unknown-rule
  ingress-class-dropped ingress-class-key-unread ingress-class-mismatch ingress-class-unset istio-path-misread
  nginx-strict-path-type ngrok-class-annotation-only retired-annotation target-port-missing
  target-port-protocol traefik-ignored-annotation traefik-invalid-service-annotation`

t.test("a patch mends its rule's bad example, and breaks nothing", async t => {
  const found = { safe: [], offered: [] }
  for (const rule of builtInCatalogue.rules) {
    const { policy, given = [], bad } = rule.examples()
    const patches = reviewLast([...given, ...bad], policy, decodeAsFile).flatMap(({ patch }) => patch ?? [])
    if (patches.length === 0) continue
    found[patches.every(({ safe }) => safe) ? 'safe' : 'offered'].push(rule.id)
    const mended = patches.reduce(patched, bad.at(-1))
    t.strictSame(verdicts(reviewLast([...given, ...bad.slice(0, -1), mended], policy, decodeAsFile)), [], rule.id)
  }
  t.strictSame(found.safe.sort(), SAFE.trim().split(/\s+/))
  t.strictSame(found.offered.sort(), OFFERED.trim().split(/\s+/))
})

const classes = [
  ingressClass('nginx', 'k8s.io/ingress-nginx'),
  ingressClass('alb', 'ingress.k8s.aws/alb'),
  ingressClass('kong', 'ingress-controllers.konghq.com/kong'),
]

t.test('annotations', async t => {
  const prefixes = { nginx: NGINX, alb: ALB, kong: 'konghq.com/' }
  const rows = [
    ['nginx', 'proxy-body-sise=8m', 'safe proxy-body-size=8m'],
    ['nginx', 'Proxy_Body_Size=8m', 'safe proxy-body-size=8m'],
    ['nginx', 'prxy-body-sise=8m', 'offered proxy-body-size=8m'],
    ['nginx', 'client-max-body-size=8m', 'offered proxy-body-size=8m'],
    ['nginx', 'limit-rph=5', /^offered/],
    ['nginx', 'proxy-body-sise=8m proxy-body-size=1m', 'none'],
    ['nginx', 'ssl-redirect=ture', 'safe ssl-redirect=true'],
    ['nginx', 'ssl-redirect=flase', 'safe ssl-redirect=false'],
    ['nginx', 'ssl-redirect=no', 'offered ssl-redirect=false'],
    ['nginx', 'ssl-redirect=maybe', 'none'],
    ['nginx', 'proxy-buffering=no', 'none'],
    ['nginx', 'proxy-body-size=50MB', 'safe proxy-body-size=50m'],
    ['nginx', 'proxy-body-size=1Gi', 'safe proxy-body-size=1g'],
    ['nginx', 'proxy-body-size=50Mb', 'offered proxy-body-size=50m'],
    ['nginx', 'proxy-read-timeout=600s', 'safe proxy-read-timeout=600'],
    ['nginx', 'proxy-read-timeout=10m', 'offered proxy-read-timeout=600'],
    ['nginx', 'proxy-read-timeout=600ms', 'none'],
    ['nginx', 'backend-protocol=HTTPX', /^offered/],
    ['nginx', 'backend-protocol=HTTP2', /^offered/],
    ['alb', 'scheme=Internal', 'safe scheme=internal'],
    ['alb', 'scheme=internet_facing', 'safe scheme=internet-facing'],
    ['alb', 'scheme=internet', 'offered scheme=internal'],
    ['alb', 'scheme=public', 'none'],
    ['alb', 'group.name=Shop', 'offered group.name=shop'],
    ['kong', 'protocols=HTTP,HTTPS', 'safe protocols=http,https'],
    ['kong', 'read-timeout=60s', 'none'],
  ] as const
  for (const [className, written, want] of rows) {
    const prefix = prefixes[className]
    const annotations = Object.fromEntries(written.split(' ').map(pair => (prefix + pair).split('=')))
    const manifest = ingress('shop/site', { className, annotations })
    const [finding] = reviewLast([...classes, manifest])
    const pairs = finding.patch && Object.entries(patched(manifest, finding.patch).metadata.annotations)
    const after = pairs?.map(pair => pair.join('=').slice(prefix.length)).join(' ')
    const got = finding.patch ? `${finding.patch.safe ? 'safe' : 'offered'} ${after}` : 'none'
    if (typeof want === 'string') t.equal(got, want, written)
    else t.match(got, want, written)
  }
})

t.test('close words that mean something else are no slip', async t => {
  const pairs = ['no on', 'alb nlb', 'https http', 'grpc grpcs', 'rate-rpm rate-rps', 'TLSv1.1 TLSv1.2', 'min max']
  for (const pair of pairs) t.notOk(isSlip(...pair.split(' ')), pair)
  t.notOk(isSlip('enternal', 'internal', ['external']))
})

t.test('a chosen name is certain only where two letters changed places', async t => {
  const patchOf = (options, ...given) =>
    reviewLast([...classes, ...given, ingress('shop/site', { className: 'nginx', ...options })])[0].patch
  t.equal(patchOf({ className: 'ngnix' }).safe, true)
  t.equal(patchOf({ className: 'nginx2' }).safe, false)
  t.equal(patchOf({ port: 'htpt' }, service('shop/web')).safe, true)
  t.equal(patchOf({ port: 'https' }, service('shop/web')).safe, false)
  t.equal(patchOf({ service: 'chekcout' }, service('shop/checkout')).safe, false)
})

t.test('one finding for several places has a patch for all', async t => {
  const manifest = ingress('shop/site', { className: 'nginx', port: 'htpt' })
  const { paths } = manifest.spec.rules[0].http
  paths.push({ ...structuredClone(paths[0]), path: '/more' })
  const given = [...classes, service('shop/web')]
  const [{ patch }] = reviewLast([...given, manifest])
  t.strictSame(verdicts(reviewLast([...given, patched(manifest, patch)])), [])
})

t.test("a finding that is shown on another object does not bring that one's patch", async t => {
  const traefik = ingressClass('traefik', 'traefik.io/ingress-controller')
  const site = ingress('shop/site', { className: 'traefik' })
  const annotations = { 'traefik.ingress.kubernetes.io/service.passhostheader': 'ture' }
  const slipped = service('shop/web', { annotations })
  t.match(reviewLast([traefik, site, slipped]), [{ patch: { safe: true } }])
  t.strictSame(
    reviewLast([traefik, slipped, site]).map(({ patch }) => patch),
    [undefined],
  )

  const renamed = service('shop/web', { ports: [{ name: 'web', port: 81 }] })
  t.strictSame(
    reviewLast([traefik, service('shop/web'), site, renamed]).map(({ patch }) => patch),
    [undefined],
  )
})

t.test('the library gives plain RFC 6902', async t => {
  const { findings } = review(
    ingress('shop/site', { className: 'nginx', annotations: { [`${NGINX}ssl-redirect`]: 'ture' } }),
  )
  t.strictSame(findings[0].patch, {
    ops: [{ op: 'replace', path: '/metadata/annotations/nginx.ingress.kubernetes.io~1ssl-redirect', value: 'true' }],
    safe: true,
  })
})
