import type { Fault } from '../../../../../model/finding.js'
import type { Service } from '../../../../../model/records.js'
import { defineRule } from '../../../../../model/rule.js'
import type { ClusterView } from '../../../../../model/view.js'
import { valueOf } from '../../../../../toolkit/annotations/values.js'
import { service } from '../../../../../toolkit/examples.js'
import { offer, replacing } from '../../../../../toolkit/patches.js'
import { findServicePort } from '../../../../../toolkit/routing/ports.js'
import { listOf, nearest, quote } from '../../../../../util/text.js'
import { checkPortValue, TRAFFIC_PORT } from '../../../annotations/grammars.js'
import { fieldOf } from '../../../annotations/prefix.js'
import { albIngress, source } from '../../../examples.js'
import { stopsUpdating } from '../../../group/size.js'
import { reachesPodsDirectly, workloadsOf } from '../../../pod-ports.js'
import { blame, describeSetting, setting, targetType, type TargetGroup } from '../../../target-groups.js'
import { hasAnnotatedService } from '../../triggers.js'
import { builtTargetGroups } from '../in-use.js'

type Problem = Pick<Fault, 'severity' | 'message' | 'fix' | 'patch'> & { readonly kind: string }

const FIRST_NODE_PORT = 30000

function problemOfName(group: TargetGroup, backing: Service, name: string, cluster: ClusterView): Problem | undefined {
  const port = backing.spec.ports.find(entry => (entry.name ?? '') === name)
  const effect = stopsUpdating(group.member, cluster)
  if (!port) {
    const choices = [TRAFFIC_PORT, ...backing.spec.ports.flatMap(entry => entry.name ?? [])]
    const meant = nearest(name, choices)
    return {
      kind: 'missing',
      severity: 'warn',
      message: `names no port of Service ${backing.key}, so ${effect}.`,
      fix: `${meant ? `Did you mean ${quote(meant)}? ` : ''}Use ${listOf([...choices, 'a number'], 'or')}.`,
      // The Service may be about to get a port of that name.
      patch: meant ? offer(replacing(fieldOf('healthcheck-port'), name, meant)) : undefined,
    }
  }
  const type = targetType(group)
  if (typeof port.targetPort === 'number' || type.value !== 'ip') return undefined
  const { bound, paramsUnknown } = group.member
  return {
    kind: 'named',
    severity: bound.params === 'unseen' || (paramsUnknown && type.from === 'controller') ? 'warn' : 'deny',
    message: `leads to the named targetPort ${quote(port.targetPort)} of ${backing.key}. With ip targets that cannot be resolved, so ${effect}.`,
    fix: `Give the pod port's number${port === group.servicePort ? `, or ${TRAFFIC_PORT}` : ''}.`,
  }
}

function mayBeOpenOnPods(group: TargetGroup, { spec }: Service, number: number, cluster: ClusterView): boolean {
  const containers = workloadsOf(group, cluster).flatMap(workload => workload.containers)
  return (
    spec.ports.some(({ targetPort }) => typeof targetPort === 'string' || targetPort === number) ||
    containers.some(({ ports, probes }) => [...ports, ...probes].some(({ port }) => port === number))
  )
}

function mayBeOpenOnNodes({ spec }: Service, number: number): boolean {
  return spec.ports.some(({ nodePort }) => (nodePort === undefined ? number >= FIRST_NODE_PORT : nodePort === number))
}

function problemOfNumber(
  group: TargetGroup,
  backing: Service,
  number: number,
  cluster: ClusterView,
): Problem | undefined {
  const port = findServicePort(backing, number)
  if (!port) return undefined
  const direct = reachesPodsDirectly(group)
  const eitherType = group.member.paramsUnknown && targetType(group).from === 'default'
  if ((direct || eitherType) && mayBeOpenOnPods(group, backing, number, cluster)) return undefined
  if (!direct && (backing.spec.type === 'ClusterIP' || mayBeOpenOnNodes(backing, number))) return undefined
  const better = port === group.servicePort ? TRAFFIC_PORT : (port.name ?? port.targetPort)
  return {
    kind: 'unmapped',
    severity: 'warn',
    message: `is a port of Service ${backing.key}, but a number is dialled on the ${direct ? 'pods' : 'nodes'} as it is. The check probably finds it closed.`,
    fix: `Set healthcheck-port: ${better}.`,
  }
}

export const healthCheckPort = defineRule({
  id: 'alb-health-check-port',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'healthcheck-port does not lead to a port of the targets.',
  why: 'A name that cannot be resolved to a number stops the whole ALB. A number is not mapped through the Service.',
  source: source('model_build_target_group'),
  examples: () => ({
    given: [service('shop/web', { ports: [{ name: 'http', port: 80, targetPort: 'main' }] })],
    bad: [albIngress('shop/site', { 'healthcheck-port': 'http' })],
    good: [albIngress('shop/site', { 'healthcheck-port': TRAFFIC_PORT })],
  }),
  wakesOn: { ingress: [/\/healthcheck-port$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      const check = setting(group, 'healthcheck-port', TRAFFIC_PORT)
      const port = valueOf(checkPortValue, check.value)
      if (!group.service || !group.servicePort || port === undefined || port === TRAFFIC_PORT) continue
      const problem =
        typeof port === 'number'
          ? problemOfNumber(group, group.service, port, cluster)
          : problemOfName(group, group.service, port, cluster)
      if (!problem) continue
      const located = blame(group, check, ...(problem.kind === 'named' ? [targetType(group)] : []))
      yield {
        ...located,
        subject: `${problem.kind} ${group.backend.name} ${check.value}`,
        onDependency: located.onDependency ?? { field: 'spec.ports' },
        severity: problem.severity,
        stopsBalancer: problem.kind !== 'unmapped',
        message: `${describeSetting(group, check)} ${problem.message}`,
        fix: problem.fix,
        patch: problem.patch,
      }
    }
  },
})
