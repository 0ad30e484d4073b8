import type { PodPort } from '../../model/hops.js'
import { defineRule } from '../../model/rule.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeWorkload, namesPort } from '../../toolkit/hops/pods.js'
import { stemOf } from '../../toolkit/namesakes.js'
import { compareText, quote } from '../../util/text.js'
import { isSideChannel, onEachHop } from './hop.js'
import { areVariants, programOf } from './kinship.js'

function showsPort({ workload, number = 0 }: PodPort): boolean {
  return workload.containers.some(container => namesPort(container, number))
}

/** What becomes of the requests that the other workload gets, unless it is a copy of the main one. */
function harmFrom(other: PodPort, main: PodPort): string | undefined {
  if (areVariants(other.workload, main.workload)) return undefined
  if (showsPort(main) && !showsPort(other))
    return `which shows no port ${other.number ?? ''}. Its share of the connections is refused`
  const [mine, theirs] = [main.container?.image, other.container?.image]
  if (!mine || !theirs || programOf(mine) === programOf(theirs)) return undefined
  return 'which runs another image. Requests go to either at random'
}

export const selectorSpans = defineRule({
  id: 'selector-spans-workloads',
  severity: 'warn',
  harms: 'self',
  summary: "A Service's selector also takes the pods of an unrelated workload.",
  why:
    'Some requests reach the wrong program, or a worker that has no such port. Workloads that are named or labelled ' +
    'as versions of one application, such as canary and stable, are not reported.',
  source: 'kubernetes/kubernetes staging/src/k8s.io/endpointslice/reconciler.go',
  examples: () => ({
    given: [
      deployment('shop/orders', { image: 'example/orders:1' }, { app: 'store', part: 'orders' }),
      deployment('shop/billing', { image: 'example/billing:1' }, { app: 'store', part: 'billing' }),
    ],
    bad: [service('shop/orders', { spec: { selector: { app: 'store' } } })],
    good: [service('shop/orders', { spec: { selector: { app: 'store', part: 'orders' } } })],
  }),
  ...onEachHop('selector-spans-workloads', hop => {
    const { service } = hop
    if (hop.pods.length < 2 || isSideChannel(hop)) return undefined
    // Pods that lack a named port are no endpoints of it.
    const pods = hop.pods.filter(({ number, workload }) => number && !workload.isIdle)
    if (pods.length < 2) return undefined
    const rank = (pod: PodPort): number => 2 * Number(showsPort(pod)) + Number(stemOf(pod.workload) === stemOf(service))
    const [main, ...others] = pods.sort((a, b) => rank(b) - rank(a) || compareText(a.workload.key, b.workload.key))
    const stranger = main && others.find(other => harmFrom(other, main))
    if (!main || !stranger) return undefined
    const own = [...main.workload.podLabels].find(([key, value]) => stranger.workload.podLabels.get(key) !== value)
    return {
      subject: 'selector',
      field: 'spec.selector',
      message: `Service ${service.key} selects ${describeWorkload(main.workload)} and also ${describeWorkload(stranger.workload)}, ${harmFrom(stranger, main) ?? ''}.`,
      fix: own
        ? `Add ${quote(own.join(': '))} to the selector.`
        : `Give the pods of ${main.workload.name} a label of their own, and add it to the selector.`,
    }
  }),
})
