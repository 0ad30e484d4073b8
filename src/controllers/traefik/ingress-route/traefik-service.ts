import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import { list, metadata, portRef, shapeParser, text, withoutAnnotations } from '../../../kinds/schema.js'
import type { ResourceKind } from '../../../model/kind.js'
import type { ClusterView } from '../../../model/view.js'
import { mapDefined, sumOf } from '../../../util/collections.js'
import { GROUP, type Target, type TraefikService } from './records.js'

export const reference = z.object({ name: text, namespace: text })
export const target = reference.extend({
  kind: text,
  port: portRef.nullish(),
  scheme: text,
  weight: z.number().nullish(),
})

export function toTarget(given: z.infer<typeof target>, field: string): Target {
  return {
    name: given.name ?? '',
    namespace: given.namespace || undefined,
    isService: given.kind !== 'TraefikService',
    port: given.port || undefined,
    scheme: given.scheme || undefined,
    weight: given.weight ?? 1,
    field,
  }
}

const group = z.object({ services: list(target) }).nullish()
const spec = z.object({
  weighted: group,
  highestRandomWeight: group,
  mirroring: target.nullish(),
  failover: z.object({ service: target.nullish() }).nullish(),
})
const parse = shapeParser(z.object({ metadata, spec: spec.nullish() }))

export const traefikServiceKind: ResourceKind<TraefikService, 'traefikService'> = {
  ...customKind(`${GROUP}/v1alpha1`, 'TraefikService', 'traefikservices'),
  hook: 'traefikService',
  watch: { need: 'optional' },
  knownInStateBy: 'kind',
  subjectOf: itself,
  decode(raw, namespace) {
    const { metadata, spec } = parse(raw)
    const given = (spec?.weighted ?? spec?.highestRandomWeight)?.services ?? [
      spec?.mirroring ?? spec?.failover?.service,
    ]
    const targets = mapDefined(given, one => (one ? toTarget(one, 'spec') : undefined))
    return { kind: 'TraefikService', ...withoutAnnotations(metadata, namespace), apiGroup: GROUP, targets }
  },
}

// TraefikServices may name each other, also in a circle.
const MOST_FOLLOWED = 20

/** The Services that a target leads to, the largest share first. They keep its field. */
export function servicesBehind(start: Target, namespace: string, cluster: ClusterView): Target[] {
  const queue = [start]
  for (const { name, namespace: own, isService, weight } of queue) {
    const found = isService ? undefined : cluster.find(traefikServiceKind, own ?? namespace, name)
    const total = sumOf(found?.targets ?? [], next => next.weight) || 1
    for (const next of byWeight(found?.targets.slice(0, MOST_FOLLOWED - queue.length) ?? []))
      queue.push({
        ...next,
        namespace: next.namespace ?? own,
        weight: (weight * next.weight) / total,
        field: start.field,
      })
  }
  return queue.filter(({ isService }) => isService)
}

export function byWeight(targets: readonly Target[]): Target[] {
  return [...targets].sort((a, b) => b.weight - a.weight)
}
