import { isDeepStrictEqual } from 'node:util'
import type { Target } from '../../input/targets.js'
import { identityOf, type Resource } from '../../model/resource.js'
import { concat, sumOf } from '../../util/collections.js'
import type { BaseTarget } from './base.js'

export interface TargetPair {
  readonly head: Target
  /** The manifests that it had in the base, with their files. */
  readonly base: ReadonlyMap<Resource, string>
}

function identitiesIn({ resources }: Target): string[] {
  return resources.map(({ resource }) => identityOf(resource))
}

/** Environments share their objects' names, so one that is also the same counts more. */
function likeness({ files }: BaseTarget, head: Target): number {
  const before = new Map([...files.keys()].map(resource => [identityOf(resource), resource]))
  return sumOf(head.resources, ({ resource }) => {
    const former = before.get(identityOf(resource))
    return former ? 1 + Number(isDeepStrictEqual(former, resource)) : 0
  })
}

function mostAlike(candidates: readonly BaseTarget[], head: Target): BaseTarget | undefined {
  const scored = candidates.map(target => ({ target, score: likeness(target, head) }))
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.target
}

/** By name, and a renamed target by its objects. A target that is gone is paired with an empty one. */
export function pairTargets(base: readonly BaseTarget[], head: readonly Target[]): TargetPair[] {
  const left = base.filter(({ name }) => !head.some(target => target.name === name))
  const formers = new Map(
    head.map(target => [target, base.find(({ name }) => name === target.name) ?? mostAlike(left, target)]),
  )
  const anywhere = new Set(concat(head, identitiesIn))
  const pairOf = (target: Target, former: BaseTarget | undefined, isRegrouped: boolean): TargetPair => {
    const own = new Set(identitiesIn(target))
    // Where targets were split or joined, what lies in another one now is not deleted.
    const isElsewhere = (identity: string): boolean => isRegrouped && !own.has(identity) && anywhere.has(identity)
    return {
      head: target,
      base: new Map([...(former?.files ?? [])].filter(([resource]) => !isElsewhere(identityOf(resource)))),
    }
  }
  const paired = new Set(formers.values())
  return [
    ...[...formers].map(([target, former]) => pairOf(target, former, former?.name !== target.name)),
    ...left
      .filter(former => !paired.has(former))
      .map(former => pairOf({ name: former.name, resources: [] }, former, true)),
  ]
}
