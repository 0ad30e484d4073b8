import type { Fault } from '../../model/finding.js'
import type { BalancerPort, Entrance } from '../../model/hops.js'
import type { Service } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { entrancesBehind } from '../../toolkit/hops/entrances.js'
import { podPortsOf } from '../../toolkit/hops/pods.js'
import { effectOfPlainText, needsTls, refusesTls } from '../../toolkit/hops/port-protocol.js'
import { applicationOfAll } from '../../toolkit/hops/request-path.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { eitherOf, quote } from '../../util/text.js'
import { hasEntrances } from '../triggers.js'
import { hasOwnRules, onRoutes, onService, type EntranceFault } from './entrance-faults.js'
import { balancer, controller, ENDS_TLS } from './examples.js'

const BY_CLIENTS = new Map([
  [80, 'plain'],
  [443, 'tls'],
])
// A load balancer that is not known may end TLS on such an annotation.
const ABOUT_TLS = /cert|ssl|tls|https|protocol|listener/i

function whatArrives({ service, port, balancer }: Entrance): string | undefined {
  if (balancer && balancer.sends !== 'passes') return balancer.sends
  const isInDoubt =
    !balancer && (service.spec.loadBalancerClass ?? [...service.annotations.keys()].some(key => ABOUT_TLS.test(key)))
  return isInDoubt ? undefined : BY_CLIENTS.get(port.port)
}

function describe({ sends, endsTls, because }: BalancerPort): string {
  if (sends === 'tls') return `speaks TLS (${because})`
  return `${endsTls ? 'ends TLS' : 'reads HTTP'} (${because}) and sends plain text`
}

function judge(entrance: Entrance): EntranceFault | undefined {
  const { service, port, balancer, listener } = entrance
  const arrives = whatArrives(entrance)
  if (!listener || !arrives || (listener.tls ? arrives === 'tls' : arrives === 'plain' || listener.takesTlsToo))
    return undefined
  const acts = balancer && balancer.sends !== 'passes' ? balancer : undefined
  const does = acts ? describe(acts) : `passes ${listener.tls ? 'plain HTTP' : "the clients' TLS"} on`
  const [found, wanted] = listener.tls ? ['HTTPS', 'HTTP'] : ['HTTP', 'HTTPS']
  const retarget = `Point targetPort at the controller's ${wanted} port`
  // Clients' TLS fails at a load balancer that reads plain HTTP, wherever the port leads.
  const isUnreadable = acts?.sends === 'plain' && !acts.endsTls && port.port === 443
  return {
    cause: `port ${port.port}`,
    field: `${port.field}.targetPort`,
    isToldByOwner: hasOwnRules(entrance) && listener.tls && acts?.endsTls === true,
    message: `Port ${port.port} of Service ${service.key} ${does} to ${quote(port.targetPort)}, the ${found} port of ${entrance.controller.title}. Every request there fails.`,
    fix: isUnreadable
      ? eitherOf(acts.howToSendTls ?? 'Let the load balancer pass TCP on that port')
      : eitherOf(
          retarget,
          listener.tls ? acts?.howToSendTls : acts ? undefined : 'Give the load balancer a certificate',
        ),
  }
}

/** The same for a load balancer straight in front of an application. */
function* beforeApplication(service: Service, cluster: ClusterView): Iterable<Fault> {
  const owner = service.spec.type === 'LoadBalancer' ? cluster.serviceOwner(service) : undefined
  for (const port of owner ? service.spec.ports : []) {
    const balancer = port.protocol === 'TCP' ? owner?.balancerPort?.(port) : undefined
    if (!balancer?.endsTls || entrancesBehind(service, cluster).length > 0) continue
    const pods = podPortsOf(service, port, cluster)
    if (pods.length === 0) continue
    // The port's own name says what clients speak.
    const unnamed = { ...port, name: undefined, appProtocol: undefined }
    const target = { service, port: unnamed, pods, application: applicationOfAll(pods, cluster) }
    const isPlain = balancer.sends === 'plain'
    const evidence = isPlain ? needsTls(target, cluster) : refusesTls(target, false, cluster)
    if (!evidence) continue
    yield {
      subject: `port ${port.port}`,
      field: `${port.field}.targetPort`,
      message: `Port ${port.port} ${describe(balancer)} to ${quote(port.targetPort)}, but ${evidence.because}. ${isPlain ? effectOfPlainText(evidence) : 'The handshake fails'}.`,
      fix: eitherOf(
        isPlain ? balancer.howToSendTls : 'Let the load balancer send plain text',
        evidence.howToChange ?? 'Change targetPort',
      ),
    }
  }
}

export const balancerTlsMismatch = defineRule({
  id: 'load-balancer-tls-mismatch',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: "A Service's load balancer sends plain text to a TLS port, or TLS to a plain one.",
  why: 'It happens when the load balancer ends TLS, and when the ports are crossed. nginx answers 400, "The plain HTTP request was sent to HTTPS port"; Traefik answers 404; in the other direction the handshake fails.',
  source: "kubernetes/cloud-provider-aws pkg/providers/v1/aws.go, and each other cloud's controller manager",
  examples: () => ({ given: controller(), bad: [balancer(ENDS_TLS)], good: [balancer(ENDS_TLS, 'http')] }),
  wakesOn: { service: [isLoadBalancer], routes: [hasEntrances] },
  service: (service, cluster) => [...onService(judge, service, cluster), ...beforeApplication(service, cluster)],
  routes: (set, cluster) => onRoutes(judge, set, cluster),
})
