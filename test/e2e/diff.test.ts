import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { namespaces } from '../support/control-plane.js'
import { cli } from '../support/process.js'
import { toYaml } from '../support/review.js'
import { sharedControlPlane } from '../support/shared-plane.js'
import { needs } from '../support/tools.js'

t.test('diff --cluster', needs(), async t => {
  const plane = await sharedControlPlane()
  // The class is the API server's default, so the manifest and the stored object differ.
  const site = ingress('shop/site')
  const services = [service('shop/web'), service('shop/api')]
  await plane.seed([...namespaces('shop'), ingressClass('main', 'k8s.io/ingress-nginx', { isDefault: true })])
  await plane.seed([...services, site])
  const diff = async manifests => {
    const args = ['diff', '--cluster', '--kubeconfig', plane.kubeconfig, '--format=json', '-']
    const { code, stdout, stderr } = await cli(args, { input: toYaml(manifests) })
    return { code, stderr, ...JSON.parse(stdout) }
  }
  t.hasStrict(await diff([...services, site]), { code: 0, stderr: '' })
  const { code, changes } = await diff([ingress('shop/api', { path: '/api', service: 'api' })])
  t.equal(code, 1)
  t.hasStrict(changes[0], {
    url: 'https://shop.example.com/api',
    before: 'Service shop/web:80',
    after: 'Service shop/api:80',
  })
})
