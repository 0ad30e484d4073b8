import t from 'tap'
import { BACKEND_CONFIG, FRONTEND_CONFIG } from '../../../src/controllers/gke/annotations.js'
import { backendConfig, frontendConfig, gkeIngress, negService } from '../../../src/controllers/gke/examples.js'
import { arrivalAt, controlsTable, limitsAt } from '../../support/controls-at.js'

const site = [gkeIngress('shop/site'), negService({ [BACKEND_CONFIG]: '{"default": "web"}' })]
const configured = spec => [...site, backendConfig('shop/web', spec)]

t.test('the controls of GKE', async t => {
  controlsTable(t, [
    [
      'a BackendConfig',
      configured({ iap: { enabled: true }, timeoutSec: 90, cdn: { enabled: false }, logging: {} }),
      ['token-auth Identity-Aware Proxy', 'request-timeout 90', '? cdn of the BackendConfig'],
    ],
    [
      'Cloud Armor',
      configured({ securityPolicy: { name: 'edge' } }),
      ['waf Cloud Armor policy edge', '! securityPolicy of the BackendConfig'],
    ],
    ['an unseen one', site, ['! the BackendConfig, which cannot be seen']],
  ])
  t.equal(limitsAt('http://shop.example.com/', configured({}))['request-timeout'], 30)
  t.equal(limitsAt('http://shop.example.com/', site)['request-timeout'], undefined)
  const front = frontendConfig('shop/front', { redirectToHttps: { enabled: true, responseCodeName: 'FOUND' } })
  const { outcome } = arrivalAt('http://shop.example.com/', [
    gkeIngress('shop/site', { [FRONTEND_CONFIG]: 'front' }),
    front,
  ])
  t.strictSame(outcome, { status: 302, location: 'https://shop.example.com/' })
})
