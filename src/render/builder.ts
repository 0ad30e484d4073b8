import { readDocuments } from '../input/documents.js'
import { readListed, type TextFile } from '../input/files.js'
import { InputError } from '../input/input-error.js'
import { holdsKnownKind } from '../input/manifests.js'
import { asTemplate } from '../input/tree.js'
import type { Catalogue } from '../model/catalogue.js'
import { isMapping } from '../util/collections.js'
import { buildChart } from './helm/build.js'
import { describeRemote } from './helm/pull.js'
import { buildKustomization } from './kustomize/build.js'
import type { Built, Rendered, Source } from './sources.js'
import { BuildError, type Workspace } from './workspace.js'

export interface Progress {
  readonly done: number
  /** It grows as apps of apps are followed. */
  readonly known: number
}

/** The objects in a file. What cannot be parsed is passed over, unless it is meant as an object that rules read. */
export function objectsInFile(file: TextFile, catalogue: Catalogue): { objects: Rendered[]; errors: InputError[] } {
  const found: ReturnType<typeof objectsInFile> = { objects: [], errors: [] }
  for (const document of readDocuments(file.name, file.text)) {
    if (!('error' in document)) {
      if (isMapping(document.value)) found.objects.push({ value: document.value, locate: document.locate })
    } else if (holdsKnownKind(document.text, catalogue) || declaresApps(document.text))
      found.errors.push(document.error)
  }
  return found
}

/** Whether a manifest or template may hold an Argo CD or Flux object that deploys something. */
export function declaresApps(text: string): boolean {
  return (
    /argoproj\.io\/v1|(kustomize|helm)\.toolkit\.fluxcd\.io\/v/.test(text) &&
    /\bkind["']? ?: *["']?(Application(Set)?|Kustomization|HelmRelease)\b/.test(text)
  )
}

function pathOf(source: Source): string {
  if (source.type === 'files') return source.files[0] ?? '.'
  if (source.type === 'kustomization') return source.folder
  return typeof source.chart === 'string' ? source.chart : describeRemote(source.chart)
}

/** Builds each source once, however many apps have it. A source that cannot be built gives an omission. */
export class Builder {
  readonly #builds = new Map<string, Promise<Built>>()
  readonly #files: ReadonlyMap<string, TextFile>
  #done = 0

  constructor(
    readonly workspace: Workspace,
    readonly catalogue: Catalogue,
    /** Those that have been read already, as standard input must be. */
    files: readonly TextFile[],
    private readonly onProgress: (progress: Progress) => void,
  ) {
    this.#files = new Map(files.map(file => [file.name, file]))
  }

  build(source: Source): Promise<Built> {
    const key = JSON.stringify(source)
    const build = this.#builds.get(key) ?? this.#attempt(source)
    this.#builds.set(key, build)
    return build
  }

  async #attempt(source: Source): Promise<Built> {
    try {
      if (source.type === 'files') return await this.#readFiles(source.files)
      return await (source.type === 'chart'
        ? buildChart(source, this.workspace)
        : buildKustomization(source, this.workspace))
    } catch (error) {
      if (!(error instanceof BuildError)) throw error
      const reason = `Cannot be built: ${error.message.replace(/\.$/, '')}.`
      const omission = { reason, path: pathOf(source), isUnrendered: true } as const
      return { objects: [], omissions: [error.isFailure ? { ...omission, isFailure: true } : omission] }
    } finally {
      this.onProgress({ done: ++this.#done, known: Math.max(this.#done, this.#builds.size) })
    }
  }

  async #readFiles(paths: readonly string[]): Promise<Built> {
    const files = await Promise.all(
      paths.map(async path => this.#files.get(path) ?? readListed({ path, discovered: true })),
    )
    const found = files.map(file =>
      file instanceof InputError ? { objects: [], errors: [file] } : objectsInFile(file, this.catalogue),
    )
    const templates = found.map(({ errors }) => asTemplate(errors))
    const whole = found.filter((_, at) => !templates[at])
    return {
      objects: whole.flatMap(({ objects }) => objects),
      omissions: templates.flatMap(omission => omission ?? []),
      errors: whole.flatMap(({ errors }) => errors),
    }
  }
}
