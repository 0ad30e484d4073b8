import t from 'tap'
import { gateway, gatewayClass } from '../../../src/addons/gateway-api/examples.js'
import { reportJson } from '../../../src/cli/formats/json.js'
import { summaryOf } from '../../../src/cli/formats/summary.js'
import { istioGateway, virtualService } from '../../../src/controllers/istio/virtual-service/examples.js'
import { explainDeletion } from '../../../src/explain/deletion/index.js'
import { ClusterSnapshot } from '../../../src/explain/snapshot.js'
import { typeMistake } from '../../../src/input/mistakes.js'
import { builtInCatalogue } from '../../../src/plugins.js'
import { service } from '../../../src/toolkit/examples.js'
import { chartNameOf } from '../../chart/kinds.js'
import { cli } from '../../support/process.js'
import { checkIn, treeWith } from '../../support/repository.js'
import { decodeAll, reviewLast, toYaml, verdicts } from '../../support/review.js'
import { storeFromState } from '../../support/store.js'
import { webhookOver } from '../../support/webhook.js'

const ISTIO = 'Gateway.networking.istio.io'
const [standard, istio] = [gateway('infra/public'), istioGateway('infra/public')]
const site = virtualService('shop/site', { gateways: ['infra/public'] })

t.test('a custom rule means Gateway API unless it names the group', async t => {
  const judged = (rule, object) => {
    const policy = { customRules: [{ id: 'never', expression: "object.kind != 'Gateway'", message: 'No.', ...rule }] }
    return verdicts(reviewLast([gatewayClass(), object], policy)).includes('deny never')
  }
  const both = rule => [judged(rule, standard), judged(rule, istio)]
  t.strictSame(both({}), [true, false])
  t.strictSame(both({ kinds: ['Gateway'] }), [true, false])
  t.strictSame(both({ kinds: [ISTIO] }), [false, true])
})

t.test('reports, metrics and the chart keep them apart', async t => {
  const report = await checkIn(treeWith({ 'all.yaml': [standard, istio] }))
  t.match(reportJson(report), { reviewed: { Gateway: 1, [ISTIO]: 1 }, findings: { length: 0 } })
  t.match(summaryOf(report), `1 Gateway and 1 ${ISTIO}`)
  const { admit, logged } = webhookOver([])
  for (const object of [standard, istio]) await admit(object)
  t.strictSame(
    logged.map(({ kind }) => kind),
    ['Gateway', ISTIO],
  )
  t.strictSame(builtInCatalogue.reviewedKinds.filter(({ kind }) => kind === 'Gateway').map(chartNameOf), [
    'gateways.gateway.networking.k8s.io',
    'gateways.networking.istio.io',
  ])
})

t.test('a wrong apiVersion is mended within its group', async t => {
  const advice = apiVersion => typeMistake(apiVersion, 'Gateway', builtInCatalogue)?.cause.split('write ')[1]
  t.equal(advice('networking.istio.io/v2'), 'networking.istio.io/v1')
  t.equal(advice('gateway.networking.k8s.io/v2'), 'gateway.networking.k8s.io/v1')
  t.equal(advice('networking.k8s.io/v1'), 'gateway.networking.k8s.io/v1 or networking.istio.io/v1')
  t.equal(advice('networking.istio.io/v1alpha3'), undefined)
})

t.test('only the deletion of its own Gateway hurts a VirtualService', async t => {
  const objects = decodeAll([standard, istio, site, service('shop/web'), gatewayClass()])
  const snapshot = new ClusterSnapshot(storeFromState(objects))
  const effects = gone => explainDeletion(gone, snapshot, 0).hurt.map(({ name }) => name)
  t.strictSame(effects(objects[0]), [])
  t.strictSame(effects(objects[1]), ['site'])
})

t.test('explain takes the bare name for Gateway API', async t => {
  const input = toYaml([istio])
  const explain = target => cli(['explain', target, '-n', 'infra', '--state', '-'], { input })
  const [bare, qualified] = await Promise.all([
    explain('gateway/public'),
    explain('gateways.networking.istio.io/public'),
  ])
  t.match(bare.stderr, 'Did you mean gateway.networking.istio.io/public?')
  t.match(qualified.stdout, 'Its selector "istio=ingressgateway"')
})
