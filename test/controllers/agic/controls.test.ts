import t from 'tap'
import { agicIngress } from '../../../src/controllers/agic/examples.js'
import { manifest } from '../../../src/toolkit/examples.js'
import { controlsTable } from '../../support/controls-at.js'

const URL = 'http://shop.example.com/'
const rewriting = agicIngress('shop/site', { 'rewrite-rule-set-custom-resource': 'rules' })
const rules = manifest(
  'appgw.ingress.azure.io/v1beta1',
  'AzureApplicationGatewayRewrite',
  'shop/rules',
  {},
  { spec: {} },
)

t.test('the controls of an Application Gateway', async t => {
  controlsTable(t, [
    [
      'annotations',
      [
        agicIngress('shop/site', {
          'waf-policy-for-path': '/p',
          'request-timeout': '9',
          'cookie-based-affinity': 'true',
          'health-probe-path': '/up',
        }),
      ],
      ['waf /p', 'read-timeout 9', '? cookie-based-affinity'],
      URL,
    ],
    ['rewrite rules', [rewriting, rules], ['! the AzureApplicationGatewayRewrite'], URL],
    ['unseen ones', [rewriting], ['! the AzureApplicationGatewayRewrite, which cannot be seen'], URL],
  ])
})
