import type { Service, Workload } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeWorkload, podPortIn } from '../../toolkit/hops/pods.js'
import { namesakesOf, servicesIn, stemOf, workloadsIn, workloadsNamedLike } from '../../toolkit/namesakes.js'
import { hasLabels, selectedPods } from '../../toolkit/neighbours.js'
import { mapDefined } from '../../util/collections.js'
import { compareText, isMisspelling, listOf, nearest, quote } from '../../util/text.js'
import { isRouted, onEachHop, type Break, type Hop } from './hop.js'
import { isVariantName, programOf } from './kinship.js'

type Slip = Pick<Break, 'message' | 'fix'>
type Label = readonly [key: string, value: string]

// Kubernetes, a rollout tool or an operator puts these on running pods.
const SET_AT_RUN_TIME =
  /pod-name|pod-index|hash|role|leader|master|primary|active|standby|sealed|initiali[sz]ed|ready|serving/i
const NO_ENDPOINTS = 'It has no endpoints, and a proxy answers 503.'

function spell(labels: readonly Label[]): string {
  return listOf(
    labels.map(label => quote(label.join(': '))),
    'and',
    3,
  )
}

function hasPort({ port }: Hop, workload: Workload): boolean {
  return podPortIn(workload, port.targetPort).isDeclared
}

function lacksService({ namespace, podLabels }: Workload, cluster: ClusterView, besides?: Service): boolean {
  const takes = ({ key, spec: { selector } }: Service): boolean =>
    key !== besides?.key && selector.size > 0 && hasLabels(podLabels, selector)
  return servicesIn(namespace, cluster)?.some(takes) === false
}

/** What the pods have in place of a label. */
function counterpart([key, value]: Label, { podLabels }: Workload): Label | undefined {
  const own = podLabels.get(key)
  return own === undefined ? [...podLabels].find(label => label[1] === value) : [key, own]
}

function isTypo([key, value]: Label, [ownKey, ownValue]: Label): boolean {
  return key === ownKey ? value.length > 3 && isMisspelling(value, ownValue) : nearest(key, [ownKey]) !== undefined
}

/** A new Service often comes before its own workload, so a likeness of labels alone is not enough. */
function slipFrom(workload: Workload, hop: Hop, cluster: ClusterView): (Slip & { rank: number }) | undefined {
  const { service } = hop
  const unmet = [...service.spec.selector].filter(([key, value]) => workload.podLabels.get(key) !== value)
  const [label] = unmet
  if (!label || unmet.some(([key]) => SET_AT_RUN_TIME.test(key) && !workload.podLabels.has(key))) return undefined
  const start = (): string => `Service ${service.key} selects ${spell(unmet)}`
  if (unmet.every(([key, value]) => workload.labels.get(key) === value)) {
    return {
      rank: 3,
      message: `${start()}, which ${describeWorkload(workload)} has in its own metadata but not on its pods. ${NO_ENDPOINTS}`,
      fix: "Select the labels of the workload's spec.template, or add these there.",
    }
  }
  const own = counterpart(label, workload)
  const isNamesake = stemOf(workload) === stemOf(service)
  const isOneSlip = unmet.length === 1 && (own !== undefined || service.spec.selector.size > 1)
  if (!isNamesake && (!isOneSlip || isVariantName(label[1]))) return undefined
  const isAlike = own !== undefined && isTypo(label, own)
  if (
    !isNamesake &&
    !((isAlike || (hasPort(hop, workload) && isRouted(hop, cluster))) && lacksService(workload, cluster))
  )
    return undefined
  const labels = isOneSlip && own ? [own] : [...workload.podLabels]
  const isSurplus = isOneSlip && !own
  return {
    rank: isNamesake ? 2 : Number(isAlike),
    message: `${start()}, but the pods of ${describeWorkload(workload)} ${isSurplus ? 'lack that label' : `have ${spell(labels)}`}. ${NO_ENDPOINTS}`,
    fix: isSurplus
      ? 'Take it out of the selector, or add it to the pods: a pod must have every label of the selector.'
      : `Select ${spell(labels)} instead.`,
  }
}

function selectsNothing(hop: Hop, cluster: ClusterView): Slip | undefined {
  const { service } = hop
  const nearby = workloadsIn(service.namespace, cluster) ?? namesakesOf(service, cluster)
  const [best] = mapDefined(nearby, workload => slipFrom(workload, hop, cluster)).sort(
    (a, b) => b.rank - a.rank || compareText(a.message, b.message),
  )
  if (best || !isRouted(hop, cluster)) return best
  // A copy of the application in another namespace has a Service of its own.
  const away = workloadsNamedLike(service, cluster).find(
    workload => hasLabels(workload.podLabels, service.spec.selector) && lacksService(workload, cluster),
  )
  return (
    away && {
      message: `Service ${service.key} selects only pods of its own namespace, and ${describeWorkload(away)}, which has these labels, is in another. ${NO_ENDPOINTS}`,
      fix: 'Put the workload, the Service and its routes in one namespace.',
    }
  )
}

/** A Service that was copied from another application's, with the selector left as it was. */
function selectsOther(hop: Hop, selected: Workload, cluster: ClusterView): Slip | undefined {
  const { service } = hop
  if (selected.name === service.name || stemOf(selected) === stemOf(service) || !hasPort(hop, selected))
    return undefined
  const programs = selected.containers.map(({ image }) => programOf(image))
  const meant = namesakesOf(service, cluster).find(
    workload =>
      !workload.isIdle &&
      hasPort(hop, workload) &&
      !workload.containers.some(({ image }) => programs.includes(programOf(image))) &&
      lacksService(workload, cluster),
  )
  if (!meant || lacksService(selected, cluster, service)) return undefined
  return {
    message: `Service ${service.key} selects ${describeWorkload(selected)}, which has another Service, while no Service selects ${describeWorkload(meant)}. Requests probably reach the wrong program.`,
    fix: `Select ${spell([...meant.podLabels])} instead.`,
  }
}

/** Operators and people write the endpoints of such Services, but seldom for a Deployment of the same name. */
function hasNoSelector(hop: Hop, cluster: ClusterView): Slip | undefined {
  const meant = namesakesOf(hop.service, cluster).find(
    workload => workload.kind === 'Deployment' && hasPort(hop, workload) && lacksService(workload, cluster),
  )
  if (!meant || !isRouted(hop, cluster)) return undefined
  return {
    message: `Service ${hop.service.key} has no selector, so it does not lead to ${describeWorkload(meant)}. Unless something else writes its endpoints, a proxy answers 503.`,
    fix: `Select ${spell([...meant.podLabels])}.`,
  }
}

function slipOf(hop: Hop, cluster: ClusterView): Slip | undefined {
  const { service } = hop
  if (service.spec.type === 'ExternalName') return undefined
  if (service.spec.selector.size === 0) return hasNoSelector(hop, cluster)
  const [selected, second] = hop.pods
  if (selected) return second ? undefined : selectsOther(hop, selected.workload, cluster)
  return selectedPods(service, cluster).length > 0 ? undefined : selectsNothing(hop, cluster)
}

export const selectorSlip = defineRule({
  id: 'selector-misses-workload',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: "A Service's selector just misses the workload that it seems to be for.",
  why:
    'The Service has no endpoints, or the wrong ones. Operators make pods that no workload shows, so a selector that ' +
    'matches nothing is reported only beside a workload with the same name, or with nearly these labels and no Service.',
  source: 'kubernetes/kubernetes pkg/controller/endpointslice/endpointslice_controller.go',
  examples: () => ({
    given: [deployment('shop/web')],
    bad: [service('shop/web', { spec: { selector: { app: 'website' } } })],
    good: [service('shop/web')],
  }),
  ...onEachHop('selector-misses-workload', (hop, cluster) => {
    const slip = slipOf(hop, cluster)
    return slip && { subject: 'selector', field: 'spec.selector', ...slip }
  }),
})
