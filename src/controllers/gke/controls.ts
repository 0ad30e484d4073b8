import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls } from '../../model/controls.js'
import type { Reason } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { otherFields, stockLimit, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { protection, unseen } from '../../toolkit/hops/settings.js'
import { findServicePort } from '../../toolkit/routing/ports.js'
import { isMapping } from '../../util/collections.js'
import { FRONTEND_CONFIG } from './annotations.js'
import { backendConfigName } from './backends.js'
import { backendConfigKind, frontendConfigKind } from './kinds.js'

// A Cloud Armor policy may be an allow-list, a WAF or a rate limit, and its rules are kept in Google Cloud.
const COVERAGE = {
  modelled: /^(?:iap|timeoutSec|healthCheck|logging|connectionDraining|redirectToHttps)$/,
  tuning: /^(?!securityPolicy$)/,
}

export function controls(
  { ingress }: BoundIngress,
  { backends: [backend], field }: Route,
  _: Arrival,
  cluster: ClusterView,
): Controls {
  const { namespace } = ingress
  const service = backend && cluster.service(namespace, backend.name)
  const port = service && findServicePort(service, backend.port)
  const [backName, frontName] = [port && backendConfigName(service, port), ingress.annotations.get(FRONTEND_CONFIG)]
  const back = backName ? cluster.find(backendConfigKind, namespace, backName) : undefined
  const front = frontName ? cluster.find(frontendConfigKind, namespace, frontName) : undefined
  const { timeoutSec, securityPolicy } = back ? wholeSpecOf(back) : {}
  const by = (key: string): Reason => ({ because: `BackendConfig ${namespace}/${backName} sets ${key}`, field })
  const armor = isMapping(securityPolicy) && typeof securityPolicy.name === 'string' ? securityPolicy.name : ''
  const isSeen = service && (back ?? !backName)
  const stock = isSeen ? stockLimit(30, 'no BackendConfig sets timeoutSec') : undefined
  const none = stockLimit(Infinity, 'the load balancer has no such limit')
  return {
    protections: [
      ...protection('token-auth', back?.settings?.iap?.enabled ? by('iap') : undefined, 'Identity-Aware Proxy'),
      ...protection('waf', armor ? by('securityPolicy') : undefined, `Cloud Armor policy ${armor}`),
    ],
    limits: {
      'body-size': none,
      'read-timeout': none,
      'send-timeout': none,
      'request-timeout': typeof timeoutSec === 'number' ? { value: timeoutSec, ...by('timeoutSec') } : stock,
    },
    unmodelled: [
      ...otherFields(back && wholeSpecOf(back), 'the BackendConfig', COVERAGE),
      ...otherFields(front && wholeSpecOf(front), 'the FrontendConfig', COVERAGE),
      ...(isSeen
        ? []
        : [unseen(service ? 'the BackendConfig' : 'the Service that may name a BackendConfig', backName)]),
      ...(frontName && !front ? [unseen('the FrontendConfig', frontName)] : []),
    ],
  }
}
