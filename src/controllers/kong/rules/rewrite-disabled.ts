import type { Manifest } from '../../../model/manifest.js'
import { defineRule } from '../../../model/rule.js'
import { deployment } from '../../../toolkit/examples.js'
import { describeInstallation, installationsServing } from '../../../toolkit/installation/installations.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { annotationField } from '../../../util/field.js'
import { quote } from '../../../util/text.js'
import { annotation, PREFIX } from '../annotations.js'
import { kongIngress, REPOSITORY } from '../examples.js'
import { gateIsOn } from '../installation.js'

function controller(...args: string[]): Manifest {
  return deployment('kong/controller', {
    image: 'kong/kubernetes-ingress-controller:3.5',
    args: ['--publish-service=kong/proxy', ...args],
  })
}

export const rewriteDisabled = defineRule({
  id: 'kong-rewrite-disabled',
  severity: 'warn',
  harms: 'balancer',
  summary: 'rewrite is set, but the RewriteURIs feature gate is off.',
  why: 'The controller then drops every route to the same Service port, those of other Ingresses too.',
  source: `${REPOSITORY} internal/dataplane/translator/translate_ingress.go`,
  examples: () => ({
    bad: [controller(), kongIngress('shop/site', { rewrite: '/v2' })],
    good: [controller('--feature-gates=RewriteURIs=true'), kongIngress('shop/site', { rewrite: '/v2' })],
  }),
  wakesOn: { ingress: [keysNamed(`${PREFIX}rewrite`)] },
  *ingress(bound, cluster) {
    const text = annotation(bound.ingress, 'rewrite')
    if (text === undefined || bound.ingress.paths.length === 0) return
    const installations = installationsServing(bound, cluster)
    const [first] = installations
    if (!first || installations.some(found => gateIsOn(found, 'RewriteURIs') !== false)) return
    yield {
      subject: 'rewrite',
      field: annotationField(`${PREFIX}rewrite`),
      message: `rewrite ${quote(text)} needs the feature gate RewriteURIs, which is off in ${describeInstallation(first)}. Kong drops every route to these backends.`,
      fix: 'Set --feature-gates=RewriteURIs=true (chart value ingressController.env.feature_gates), or use strip-path instead.',
    }
  },
})
