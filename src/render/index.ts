import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Config } from '../input/config.js'
import { isFolder, listFiles, type TextFile } from '../input/files.js'
import { holdsKnownKind, type Manifests, type Reading } from '../input/manifests.js'
import type { Omission } from '../input/omissions.js'
import type { PathMatcher } from '../input/path-globs.js'
import type { Input } from '../input/targets.js'
import { joinPlain } from '../input/tree.js'
import { concat, distinctBy, groupBy, mapDefined } from '../util/collections.js'
import { Builder, declaresApps, objectsInFile, type Progress } from './builder.js'
import { findCheckout, type Checkout } from './checkout.js'
import { environmentOf, place } from './clusters.js'
import { decodeAll } from './decode.js'
import type { Deployed } from './deployer.js'
import { asDeployed, type Surroundings } from './follow.js'
import { deployAll, pathsNamedIn, type Deployment } from './plan.js'
import { Repository } from './repository.js'
import { readBy, ROUTE_KIND, survey, type Root } from './roots.js'
import type { Source } from './sources.js'
import { Workspace, type RenderOptions } from './workspace.js'

export interface Rendering extends Reading, RenderOptions {
  readonly config: Config
  /** The first path that was given. */
  readonly start: string
  readonly checkout: Checkout | undefined
  readonly isExcluded: PathMatcher | undefined
  readonly onProgress: (progress: Progress) => void
}

export interface RenderedInput extends Input, Pick<Manifests, 'others'> {
  /** The files that are manifests as they stand, and that no app deploys. */
  readonly plain: readonly TextFile[]
}

const UNLISTED = 'No kustomization lists these files, and no app deploys them. Name one by itself to review it.'
const UNUSED_VALUES =
  'Apps deploy the chart, but none with these values. To review them, list them under charts in the config file.'
const ROUTES_OFF =
  'These charts print none of their routes with their default values. To review them, list the chart under charts in the config file, with values that switch them on.'

/** A folder inside a larger checkout may be a repository of its own: its apps then name paths from that folder. */
function repositoryOf({ start, checkout = findCheckout(start) }: Rendering, roots: readonly Root[]): Repository {
  const named = concat(roots, pathsNamedIn).filter(path => /\w/.test(path))
  const found = (folder: string): number => named.filter(path => existsSync(join(folder, path))).length
  const { root, remotes } =
    isFolder(start) && found(start) > 0 && found(checkout.root) === 0 ? { root: start, remotes: [] } : checkout
  const charts = listFiles([root]).files.filter(({ path }) => basename(path) === 'Chart.yaml')
  return new Repository(
    root,
    remotes,
    charts.map(({ path }) => dirname(path)),
  )
}

/** Finds an object among plain files, if only one of them can be meant. */
function looseFinder(
  files: readonly TextFile[],
  { catalogue, namespace }: Reading,
  repositoryRoot: string,
): (root: Root) => Surroundings['findLoose'] {
  let byName: Map<string, Deployed[]> | undefined
  const objects = (): Deployed[] =>
    concat(files, file => concat(objectsInFile(file, catalogue).objects, object => asDeployed(object, namespace)))
  const environment = (path: string): string | undefined => environmentOf(dirname(path), repositoryRoot)
  return root => (kind, inNamespace, name) => {
    byName ??= groupBy(objects(), object => `${object.kind} ${object.namespace}/${object.name}`)
    const near = (byName.get(`${kind} ${inNamespace}/${name}`) ?? []).filter(({ locate }) =>
      [undefined, environment(join(root.path, 'x'))].includes(environment(locate([]).file)),
    )
    return near.length === 1 ? near[0] : undefined
  }
}

function isSourceExcluded(source: Source, isExcluded: PathMatcher | undefined): boolean {
  const folder = source.type === 'kustomization' ? source.folder : source.type === 'chart' && source.chart
  return typeof folder === 'string' && (isExcluded?.(folder) ?? false)
}

function omissionsOf({ root, omissions, deliveries }: Deployment): readonly Omission[] {
  const objects = concat(deliveries, delivery => delivery.objects)
  if (root.promisesRoutes && objects.length > 0 && !objects.some(({ kind }) => ROUTE_KIND.test(kind)))
    return [...omissions, { reason: ROUTES_OFF, path: root.path }]
  if (root.mayFail) return omissions.filter(({ isFailure }) => !isFailure)
  return root.chart
    ? omissions.map(one => (one.isUnrendered && one.path === root.chart ? { ...one, path: root.app.name } : one))
    : omissions
}

/** A plugin reads the bases of the kustomization that it is given too. */
function withBases(omission: Omission, roots: readonly Root[]): Omission {
  const folders = omission.pluginInput?.map(folder => resolve(folder))
  if (!folders) return omission
  const sources = concat(roots, ({ path, app }) => (folders.includes(resolve(path)) ? app.sources : []))
  return { ...omission, pluginInput: [...folders, ...concat(sources, readBy)] }
}

/** Builds what the files deploy, and sorts it by cluster. */
export async function render(files: readonly TextFile[], rendering: Rendering): Promise<RenderedInput> {
  const { catalogue, namespace, config, isExcluded } = rendering
  const { roots, loose, unlisted } = survey(files, config, namespace)
  const workspace = new Workspace(repositoryOf(rendering, roots), rendering)
  const repositoryRoot = workspace.repository.root
  const builder = new Builder(workspace, catalogue, files, rendering.onProgress)
  const findLoose = looseFinder(loose, rendering, repositoryRoot)
  const surroundings = (root: Root): Surroundings => ({
    builder,
    namespace,
    findLoose: findLoose(root),
    isExcluded: source => isSourceExcluded(source, isExcluded),
  })
  const deployments = await deployAll(roots, surroundings, repositoryRoot).finally(() => workspace.close())

  const read = new Set(concat(deployments, ({ root, reads }) => [resolve(root.path), ...reads]))
  const isUnread = ({ name }: TextFile): boolean => !read.has(resolve(name))
  const decoded = [...groupBy(place(deployments, config, repositoryRoot), ({ target }) => target)].map(
    ([name, placed]) => ({
      name,
      ...decodeAll(
        concat(placed, ({ delivery: { objects }, deployment }) =>
          deployment.root.mayFail ? objects.map(object => ({ ...object, mayLackValues: true })) : objects,
        ),
        catalogue,
        isExcluded,
      ),
    }),
  )
  const whole = joinPlain(decoded)
  return {
    targets: decoded.map(({ name, resources }) => ({ name, resources })),
    plain: loose.filter(isUnread),
    others: whole.others,
    errors: distinctBy([...concat(deployments, ({ errors }) => errors), ...whole.errors], ({ message }) => message),
    omissions: [
      ...concat(deployments, omissionsOf).map(omission => withBases(omission, roots)),
      ...whole.omissions,
      ...mapDefined(roots, ({ path, chart }) =>
        chart && !read.has(resolve(path)) ? { reason: UNUSED_VALUES, path } : undefined,
      ),
      ...unlisted
        .filter(file => isUnread(file) && (holdsKnownKind(file.text, catalogue) || declaresApps(file.text)))
        .map(({ name }) => ({ reason: UNLISTED, path: name, hidesNothing: true as const })),
    ],
  }
}
