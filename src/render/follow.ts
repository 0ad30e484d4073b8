/** Builds an app, the apps that it declares, and theirs. */
import type { InputError } from '../input/input-error.js'
import type { Omission } from '../input/omissions.js'
import { groupOfApiVersion } from '../kinds/define.js'
import { isMapping } from '../util/collections.js'
import { argoDeployers } from './argo/index.js'
import type { Builder } from './builder.js'
import type { Deployed, Deployer } from './deployer.js'
import { fluxDeployers } from './flux/index.js'
import type { App, Rendered, Source } from './sources.js'

const DEPLOYERS: readonly Deployer[] = [...argoDeployers, ...fluxDeployers]
/** An app of apps may name ever new apps. */
const MOST_LEVELS = 10
/** Each round lets one more step of a chain of ConfigMaps and the apps that read them be seen. */
const MOST_ROUNDS = 4

/** What one app puts into one cluster. */
export interface Delivery {
  readonly app: App
  /** Undefined for the cluster of the app that everything started from. */
  readonly cluster: string | undefined
  readonly objects: readonly Deployed[]
}

export interface Followed {
  /** The first is that of the app itself. */
  readonly deliveries: readonly Delivery[]
  readonly omissions: readonly Omission[]
  readonly errors: readonly InputError[]
}

export interface Surroundings {
  readonly builder: Builder
  /** Of objects that get none in any other way. */
  readonly namespace: string
  readonly isExcluded: (source: Source) => boolean
  /** An object that is applied beside the app, by hand or by nothing that the repository shows. */
  readonly findLoose: (kind: string, namespace: string, name: string) => Deployed | undefined
}

export function asDeployed(object: Rendered, namespace: string): Deployed[] {
  const { apiVersion, kind, metadata, items } = object.value
  if (kind === 'List' && Array.isArray(items))
    return items.flatMap((value: unknown, at) =>
      isMapping(value)
        ? asDeployed({ value, locate: steps => object.locate(['items', `${at}`, ...steps]) }, namespace)
        : [],
    )
  const text = (value: unknown): string => (typeof value === 'string' ? value : '')
  const own = isMapping(metadata) ? metadata : {}
  const group = groupOfApiVersion(text(apiVersion))
  return [
    { ...object, kind: text(kind), group, name: text(own['name']), namespace: text(own['namespace']) || namespace },
  ]
}

export function deployerOf({ group, kind }: Deployed): Deployer | undefined {
  return DEPLOYERS.find(deployer => deployer.group === group && deployer.kind === kind)
}

type Known = Map<string, Deployed>

async function followOnce(start: App, around: Surroundings, known: Known, missed: Set<string>): Promise<Followed> {
  const { builder } = around
  const [deliveries, omissions, errors]: [Delivery[], Omission[], InputError[]] = [[], [], []]
  const keyOf = (...parts: readonly (string | undefined)[]): string => JSON.stringify(parts)
  const seen = new Set<string>()

  const deliver = async (app: App, cluster: string | undefined): Promise<Delivery> => {
    const builds = await Promise.all(
      app.sources.filter(source => !around.isExcluded(source)).map(source => builder.build(source)),
    )
    omissions.push(...builds.flatMap(build => build.omissions))
    errors.push(...builds.flatMap(build => build.errors ?? []))
    const objects = builds.flatMap(build => build.objects).map(object => app.postBuild?.(object) ?? object)
    return { app, cluster, objects: objects.flatMap(object => asDeployed(object, app.namespace || around.namespace)) }
  }

  const appsOf = (object: Deployed, cluster: string | undefined): (readonly [App, string | undefined])[] => {
    const deployer = deployerOf(object)
    const identity = keyOf(cluster, object.kind, object.namespace, object.name)
    // The first app of a cluster usually deploys itself too.
    if (!deployer || seen.has(identity)) return []
    if (object.name) seen.add(identity)
    const find = (kind: string, namespace: string, name: string): Deployed | undefined => {
      const key = keyOf(cluster, kind, namespace, name)
      if (!known.has(key)) missed.add(key)
      return known.get(key) ?? around.findLoose(kind, namespace, name)
    }
    const declared = deployer.read(object, { repository: builder.workspace.repository, find })
    omissions.push(...declared.omissions)
    return declared.apps.map(app => [app, app.destination ?? cluster])
  }

  let level: (readonly [App, string | undefined])[] = [[start, undefined]]
  for (let depth = 0; depth < MOST_LEVELS && level.length > 0; depth++) {
    const built = await Promise.all(level.map(([app, cluster]) => deliver(app, cluster)))
    deliveries.push(...built)
    for (const { cluster, objects } of built)
      for (const object of objects) known.set(keyOf(cluster, object.kind, object.namespace, object.name), object)
    level = built.flatMap(({ cluster, objects }) => objects.flatMap(object => appsOf(object, cluster)))
  }
  for (const [{ name }] of level)
    omissions.push({ reason: `Apps of apps are followed for ${MOST_LEVELS} levels only.`, path: name })
  return { deliveries, omissions, errors }
}

export async function follow(start: App, around: Surroundings): Promise<Followed> {
  const known: Known = new Map()
  for (let round = 1; ; round++) {
    const missed = new Set<string>()
    const followed = await followOnce(start, around, known, missed)
    if (round === MOST_ROUNDS || ![...missed].some(key => known.has(key))) return followed
  }
}
