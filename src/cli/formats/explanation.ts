import type { BalancerExplanation, MatchExplanation, Share } from '../../explain/balancer.js'
import type { Cause } from '../../explain/causes.js'
import type { Health } from '../../explain/health.js'
import type { HopExplanation } from '../../explain/hops.js'
import type {
  ListenerExplanation,
  ObjectExplanation,
  ParentExplanation,
  RouteExplanation,
} from '../../explain/object-explanation.js'
import type { Target, WorkloadTarget } from '../../explain/targets.js'
import type { UrlExplanation } from '../../explain/url.js'
import { urlOf } from '../../toolkit/routing/outcomes.js'
import { counted, listOf } from '../../util/text.js'
import { drawTree, type Tree } from './tree.js'

function workloadLine({ kind, key, port, availablePods }: WorkloadTarget): string {
  const pods = availablePods === undefined ? '' : `, ${counted(availablePods, 'pod')} available`
  return `${kind} ${key}, ${port === undefined ? 'which has no port of that name' : `port ${port}`}${pods}`
}

function targetTree({ service, port, targetPort, externalName, workloads, problem }: Target): Tree {
  const onward = externalName ?? (targetPort !== undefined && `target port ${targetPort}`)
  return [
    `Service ${service}, port ${port}${onward ? ` → ${onward}` : ''}${problem ? `: ${problem}` : ''}`,
    ...workloads.map(workloadLine),
  ]
}

function hopLine({ hop, says, verified }: HopExplanation): string {
  return `${hop.replace('-', ' ')}${verified ? '' : ' (not verified)'}: ${says}`
}

function backendTrees({ backend, targets, hops }: Pick<RouteExplanation, 'backend' | 'targets' | 'hops'>): Tree[] {
  return [
    ...(targets.length > 0 ? targets.map(targetTree) : [`${backend}, which leads to no Service`]),
    hops.length > 0 && ['On the way', ...hops.map(hopLine)],
  ]
}

function routeTree(route: RouteExplanation): Tree {
  const { host, path, pathType, condition, contests } = route
  return [
    path === undefined
      ? 'default backend'
      : `${host || '(any host) '}${pathType ? `${path || '/'} (${pathType})` : path}${condition ? `, if ${condition}` : ''}`,
    ...backendTrees(route),
    ...contests.map(({ rival, winner, outcome }): Tree => [
      `Contested with ${rival}: ${winner ? `${winner} wins` : 'no sure winner'}`,
      outcome,
    ]),
  ]
}

function hostList(hosts: readonly string[]): string {
  return listOf(hosts.map(host => host || 'any host'))
}

function listenerTree({ name, owner, protocol, port, hostname, routes }: ListenerExplanation, explained: string): Tree {
  return [
    `${name} (${protocol} ${port}, ${hostList([hostname])})${owner === explained ? '' : ` of ${owner}`}`,
    ...routes.map(({ route, hosts }) => `${route}, for ${hostList(hosts)}`),
    routes.length === 0 && 'no HTTPRoute, GRPCRoute or TLSRoute is attached',
  ]
}

function parentTree({ parent, says, listeners }: ParentExplanation): Tree {
  return [`${parent}: ${says}`, ...listeners.map(({ listener, hosts }) => `${listener}, for ${hostList(hosts)}`)]
}

function healthTree({ status, reason, override, notes, overrideProblems }: Health): Tree {
  return [
    `Argo CD health: ${status} (${reason})`,
    override && `That is the built-in test. Argo CD uses the override ${override} instead.`,
    ...notes,
    ...overrideProblems.map(({ configMap, message, fix }): Tree => [
      `ConfigMap ${configMap}: ${message}`,
      `Fix: ${fix}`,
    ]),
  ]
}

function causeTree({ title, evidence, fix, checked }: Cause): Tree {
  return [`Cause: ${title}`, ...evidence, `Fix: ${fix}`, checked.length > 0 && ['Checked first', ...checked]]
}

/** Outside the tree, so that it can be pasted. */
function overrideText({ override }: ObjectExplanation): string {
  if (!override) return ''
  const indented = (text: string): string => text.replace(/^/gm, '  ')
  return [
    '\nIf no address is ever expected, add this to the data of argocd-cm. It covers every object of the kind:',
    indented(override.argocdCm),
    'Or annotate this object alone; later sync waves then still wait for it:',
    `${indented(override.annotation)}\n`,
  ].join('\n\n')
}

export function objectText(explanation: ObjectExplanation): string {
  const { object, controller, routes, ports, usedBy, health, addresses, cause, findings } = explanation
  const { listeners, unattached = [], parents } = explanation
  const name = `${object.kind} ${object.namespace}/${object.name}`
  const tree: Tree = [
    name,
    controller && [
      `Served by: ${controller.title}`,
      ...controller.why,
      ...controller.workloads.map(workload => `Runs as ${workload}.`),
    ],
    listeners && ['Listeners', ...listeners.map(listener => listenerTree(listener, name))],
    unattached.length > 0 && ['Not attached', ...unattached.map(({ route, why }) => `${route}: ${why}`)],
    parents && [parents.length > 0 ? 'Parents' : 'Parents: none', ...parents.map(parentTree)],
    routes && [controller?.balancer ? `Routes, on ${controller.balancer}` : 'Routes', ...routes.map(routeTree)],
    ports && ports.length > 0 && ['Ports', ...ports.map(targetTree)],
    usedBy && usedBy.length > 0 && ['Used by', ...usedBy.map(user => (user.includes(' ') ? user : `Ingress ${user}`))],
    `Address: ${addresses.join(', ') || 'none'}`,
    health && healthTree(health),
    cause && causeTree(cause),
    findings.length > 0 && [
      'Findings',
      ...findings.map(({ severity, rule, message, fix }): Tree => [`${severity} [${rule}] ${message}`, `Fix: ${fix}`]),
    ],
  ]
  return drawTree(tree) + overrideText(explanation)
}

function matchLine({ ingress, route, listener, path, field }: MatchExplanation): string {
  if (route)
    return `${route}, ${path === undefined ? field : `path ${path} (${field})`}${listener === undefined ? '' : `, on listener ${listener}`}`
  return `Ingress ${ingress ?? ''}, ${path === undefined ? 'default backend' : `path ${path || '/'} (${field})`}`
}

function shareLine({ outcome, because }: Omit<Share, 'percent'>): string {
  if (!outcome) return `cannot be told${because ? `, as ${because}` : ''}`
  if ('service' in outcome) return `Service ${outcome.service}`
  return `${outcome.status}${outcome.location ? ` to ${outcome.location}` : ''}${because ? `, as ${because}` : ''}`
}

/** Left out where the lines above it say all. */
function outcomeTree({ outcome, shares }: BalancerExplanation): Tree {
  if (shares && shares.length > 1) return ['Outcome', ...shares.map(share => `${share.percent}%: ${shareLine(share)}`)]
  const only = shares?.[0] ?? (outcome && (shares || 'status' in outcome) && { outcome })
  return only && `Outcome: ${shareLine(only)}`
}

function matchTrees(match: MatchExplanation): Tree[] {
  const faults = match.faults.map(({ rule, message, fix }): Tree => [`But [${rule}]: ${message}`, `Fix: ${fix}`])
  return [...faults, ...backendTrees(match)]
}

function balancerTree(explained: BalancerExplanation): Tree {
  const { controller, balancer, ranking, doubt, intercepted, frozenBy, conditional, winner, shadowed } = explained
  return [
    `${controller}, ${balancer}`,
    frozenBy && [
      'The controller cannot update this load balancer, so what follows may not be live',
      `Ingress ${frozenBy.ingress} [${frozenBy.rule}]: ${frozenBy.message}`,
      `Fix, on Ingress ${frozenBy.ingress}: ${frozenBy.fix}`,
    ],
    intercepted,
    ...conditional.map((match): Tree => [`If ${match.condition ?? ''}: ${matchLine(match)}`, ...matchTrees(match)]),
    winner && [
      `${doubt ? 'Perhaps' : conditional.length > 0 ? 'Otherwise' : 'Goes to'}: ${matchLine(winner)}`,
      winner.condition && `Because ${winner.condition}`,
      ...matchTrees(winner),
    ],
    outcomeTree(explained),
    doubt && `Not certain: ${doubt}`,
    shadowed.length > 0 && [doubt ? 'Also matching' : 'Shadows', ...shadowed.map(matchLine)],
    conditional.length + shadowed.length > 0 && `Order: ${ranking}`,
  ]
}

export function urlText({ request, balancers }: UrlExplanation, hasGateways = false): string {
  return drawTree([
    [request.method, urlOf(request)].filter(Boolean).join(' '),
    ...balancers.map(balancerTree),
    balancers.length === 0 && `No Ingress ${hasGateways ? 'or route of a Gateway ' : ''}matches this request.`,
  ])
}
