import { settingsKind } from '../../kinds/settings.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { integer, valueOf } from '../../toolkit/annotations/values.js'
import { contentOf, otherAnnotations, stockLimit } from '../../toolkit/hops/controls.js'
import { annotationsIn, limitFrom, protection, unseen } from '../../toolkit/hops/settings.js'
import { PREFIX } from './annotations.js'

export const rewriteKind = settingsKind(
  'appgw.ingress.azure.io/v1beta1',
  'AzureApplicationGatewayRewrite',
  'azureapplicationgatewayrewrites',
)

// An SSL profile is kept in Azure, and may or may not ask for a client certificate.
const COVERAGE = {
  modelled: /^(?!(?:appgw-ssl-profile|appgw-trusted-root-certificate|rewrite-rule-set|cookie-based-.*)$)/,
  tuning: /^cookie|root/,
}

/** The size of a body is limited by the gateway's WAF, which cannot be seen. */
export function controls({ ingress }: BoundIngress, _route: Route, _arrival: Arrival, cluster: ClusterView): Controls {
  const own = annotationsIn(ingress, PREFIX)
  const [waf, name] = [own('waf-policy-for-path'), own('rewrite-rule-set-custom-resource')?.text]
  const rules = name && cluster.find(rewriteKind, ingress.namespace, name)
  const what = 'the AzureApplicationGatewayRewrite'
  const timeout = limitFrom([own('request-timeout')], text => valueOf(integer(1), text))
  return {
    protections: protection('waf', waf, waf?.text),
    limits: { 'read-timeout': timeout ?? stockLimit(30, 'request-timeout is not set') },
    unmodelled: [
      ...otherAnnotations(ingress, [PREFIX], COVERAGE),
      ...(name ? [rules ? { what, content: contentOf(rules.content), mayDecide: true } : unseen(what, name)] : []),
    ],
  }
}
