import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { parsePolicy } from '../../src/input/policy.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { objectsIn, render } from '../support/helm.js'
import { run } from '../support/process.js'
import { findTool, needsOnly } from '../support/tools.js'
import { kindsText } from './kinds.js'
import { plainManifestsText } from './plain-manifests.js'
import { valuesSchemaText } from './values-schema.js'

const STALE = 'run "npm run manifests" if it is stale'

const byName = objects => Object.fromEntries(objects.map(object => [`${object.kind}/${object.metadata.name}`, object]))
const blocksOf = (page, start) =>
  [...readFileSync(`docs/${page}`, 'utf8').matchAll(/```yaml\n([^`]+)/g)]
    .map(match => match[1])
    .filter(text => text.startsWith(start))

async function kustomize(folder) {
  const { code, stdout, stderr } = await run(findTool('kubectl'), ['kustomize', folder])
  if (code !== 0) throw new Error(stderr)
  return byName(objectsIn(stdout))
}

t.test('the kinds and the schema of the values are current', async t => {
  t.equal(readFileSync('manifests/chart/kinds.json', 'utf8'), kindsText(), STALE)
  t.ok(readFileSync('manifests/chart/values.schema.json', 'utf8') === valuesSchemaText(), STALE)
})

t.test(
  'the plain manifests are the chart, with a Namespace and without Helm',
  needsOnly('helm', 'kubectl'),
  async t => {
    t.equal(readFileSync('manifests/ingress-guard.yaml', 'utf8'), await plainManifestsText(), STALE)
    const { 'Namespace/ingress-guard': namespace, ...plain } = await kustomize('manifests')
    const charted = await render()
    for (const { metadata } of charted) {
      delete metadata.labels['helm.sh/chart']
      delete metadata.labels['app.kubernetes.io/managed-by']
    }
    t.strictSame(plain, byName(charted))
    t.equal(namespace.metadata.labels['pod-security.kubernetes.io/enforce'], 'restricted')
  },
)

t.test('the overlay in the manual works', needsOnly('kubectl'), async t => {
  const [overlay] = blocksOf('rollout.md', '# kustomization')
  const folder = t.testdir({ overlay: { 'kustomization.yaml': overlay, 'policy.yaml': 'mode: audit\n' } })
  cpSync('manifests', join(folder, 'manifests'), { recursive: true })
  const built = await kustomize(join(folder, 'overlay'))
  t.equal(built['Deployment/ingress-guard'].spec.template.spec.containers[0].image, 'REGISTRY/ingress-guard:0.2.0')
  t.equal(
    parsePolicy('policy.yaml', built['ConfigMap/ingress-guard-policy'].data['policy.yaml'], builtInCatalogue).mode,
    'audit',
  )
  t.equal(built['ValidatingWebhookConfiguration/ingress-guard'].webhooks[0].failurePolicy, 'Ignore')
})
