import t from 'tap'
import { deployment, ingress, ingressClass, manifest, service } from '../../src/toolkit/examples.js'
import { namespaces } from '../support/control-plane.js'
import { dataIn, linesOf } from '../support/map.js'
import { cli } from '../support/process.js'
import { sharedControlPlane } from '../support/shared-plane.js'
import { needs } from '../support/tools.js'

t.test('map on a live control plane', needs(), async t => {
  const plane = await sharedControlPlane()
  const tls = [{ hosts: ['shop.example.com'], secretName: 'tls' }]
  await plane.seed([
    ...namespaces('a', 'b', 'edge'),
    ingressClass('nginx', 'k8s.io/ingress-nginx'),
    deployment('edge/nginx', {
      image: 'ingress-nginx/controller:v1.15.1',
      args: ['/nginx-ingress-controller', '--publish-service=edge/nginx'],
    }),
    service('edge/nginx', { type: 'LoadBalancer', ports: [{ port: 443 }] }),
    service('a/web'),
    deployment('a/web', { env: [{ name: 'PASSWORD', value: 'hush4711' }] }),
    manifest('v1', 'Secret', 'a/tls', {}, { stringData: { 'tls.crt': 'hush4711', 'tls.key': 'hush4711' } }),
    ingress('a/shop', { className: 'nginx', spec: { tls } }),
    ingress('b/blog', { className: 'nginx', host: 'blog.example.com' }),
  ])

  const { code, stdout, stderr } = await cli([
    'map',
    '--out=-',
    '--read-secrets=on',
    `--kubeconfig=${plane.kubeconfig}`,
  ])
  t.strictSame([code, stderr], [0, ''])
  const map = dataIn(stdout)
  const edge = 'Deployment edge/nginx (probably-public)'
  t.strictSame(linesOf(map), [
    `${edge} | blog.example.com | / | Ingress b/blog | b/web | backend-service-missing@service`,
    `${edge} | shop.example.com | / | Ingress a/shop | a/web`,
  ])
  t.match(map.steps.map(({ says }) => says).join('\n'), /^Secret a\/tls, which holds no readable certificate$/m)
  t.match(map.targets[1].workloads, [{ kind: 'Deployment', key: 'a/web', port: 8080 }])
  t.match(map.source, /^the cluster at 127\.0\.0\.1:\d+$/)
  t.strictSame(map.notes, [])
  t.notMatch(stdout, /hush4711|aHVzaDQ3/)
})
