/** Says which cluster each delivery goes to. */
import { dirname, relative, sep } from 'node:path'
import { targetsOf, type Config } from '../input/config.js'
import { groupBy } from '../util/collections.js'
import { deployerOf, type Delivery } from './follow.js'
import type { Deployment } from './plan.js'

const HOLDS_CLUSTERS = /^(clusters?|environments?|envs?|overlays|stages|regions)$/i
const ENVIRONMENT =
  /(^|[-_.])(prod(uction)?|prd|stag(e|ing)|stg|dev(elopment)?|test(ing)?|qa|uat|preprod|sandbox|integration)\d*($|[-_.])/i

/** The cluster that a folder's names point to: `east` for `clusters/east/apps`, and `prod` for `team-a/prod`. */
export function environmentOf(folder: string, repositoryRoot: string): string | undefined {
  const names = relative(repositoryRoot, folder).split(sep)
  const telling = names.filter((name, at) => HOLDS_CLUSTERS.test(names[at - 1] ?? '') || ENVIRONMENT.test(name))
  return telling.length > 0 ? telling.join('/') : undefined
}

function declaredBy({ deliveries: [own] }: Deployment): string[] {
  return (own?.objects ?? []).filter(deployerOf).map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`)
}

/**
 * The cluster that each root is applied to. Argo CD and Flux objects go to one cluster unless their folders name
 * different ones, or two have one name. Anything else is judged alone.
 */
function guessHomes(deployments: readonly Deployment[], repositoryRoot: string): Map<Deployment, string> {
  const homes = new Map(deployments.map(deployment => [deployment, deployment.root.app.name]))
  const declaring = deployments.filter(one => one.root.app.sources[0]?.type !== 'chart' && declaredBy(one).length > 0)
  const byEnvironment = groupBy(declaring, ({ root: { app, path } }) =>
    environmentOf(app.sources[0]?.type === 'files' ? dirname(path) : path, repositoryRoot),
  )
  for (const [environment, same] of byEnvironment) {
    const declarers = groupBy(
      same.flatMap(one => [...new Set(declaredBy(one))]),
      name => name,
    )
    for (const one of same.filter(one => declaredBy(one).every(name => declarers.get(name)?.length === 1)))
      homes.set(one, environment ?? 'in-cluster')
  }
  return homes
}

export interface Placed {
  readonly target: string
  readonly delivery: Delivery
  readonly deployment: Deployment
}

/** The config file outranks every guess. */
export function place(deployments: readonly Deployment[], config: Config, repositoryRoot: string): Placed[] {
  const homes = guessHomes(deployments, repositoryRoot)
  return deployments.flatMap(deployment => {
    const { path, target } = deployment.root
    const home = target === undefined ? targetsOf(config, path) : [target]
    return deployment.deliveries.flatMap(delivery => {
      const { cluster } = delivery
      const named = config.targets
        .filter(({ destinations }) => destinations.includes(cluster ?? 'in-cluster'))
        .map(({ name }) => name)
      const guess = cluster ?? homes.get(deployment) ?? path
      const isOfArgo = cluster !== undefined || guess === 'in-cluster'
      const chosen = [cluster === undefined ? home : [], isOfArgo ? named : []].find(names => names.length > 0) ?? [
        guess,
      ]
      return chosen.map(name => ({ target: name, delivery, deployment }))
    })
  })
}
