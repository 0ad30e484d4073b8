/** What can be built, and what a build gives. Every path is relative to the working directory, and normalised. */
import type { Locate } from '../input/documents.js'
import type { InputError } from '../input/input-error.js'
import type { Omission } from '../input/omissions.js'

export type Mapping = Readonly<Record<string, unknown>>

/** An object as a file or a tool gave it, not yet decoded. */
export interface Rendered {
  readonly value: Mapping
  /** Where a field comes from: a line of a patch, a base, a template or a plain file. It is slow, and seldom called. */
  readonly locate: Locate
  /** Its chart was built without some of its values, so a field that is empty here may be filled when it is deployed. */
  readonly mayLackValues?: boolean
}

export interface RemoteChart {
  /** An `https://` repository, or an `oci://` one without the chart's name. */
  readonly repository: string
  readonly name: string
  /** A version or a range. */
  readonly version: string | undefined
}

/** Later ones override earlier ones, but as in helm every `set` overrides all files and data. */
export type Values =
  | { readonly file: string }
  | { readonly data: Mapping }
  | { readonly set: string; readonly value: string; readonly as: 'guessed' | 'string' | 'file' }

export interface ChartSource {
  readonly type: 'chart'
  /** A folder, or where to get it. */
  readonly chart: string | RemoteChart
  readonly release: string
  readonly namespace: string
  readonly values: readonly Values[]
  readonly kubeVersion?: string | undefined
  readonly apiVersions?: readonly string[] | undefined
}

export interface KustomizationSource {
  readonly type: 'kustomization'
  /** Where it has no kustomization file, one is made up of the manifests and kustomizations below it, as Flux does. */
  readonly folder: string
  /** Fields of a kustomization that a deploy tool lays over it: `namespace`, `patches`, `components` (paths from `folder`) and so on. */
  readonly overlay?: { readonly fields: Mapping; readonly locate: Locate } | undefined
}

export interface FilesSource {
  readonly type: 'files'
  readonly files: readonly string[]
}

export type Source = ChartSource | KustomizationSource | FilesSource

export interface Built {
  readonly objects: readonly Rendered[]
  /** What was left out of the build, or why there was none. */
  readonly omissions: readonly Omission[]
  /** Of plain files that cannot be parsed. */
  readonly errors?: readonly InputError[]
}

/** What one Argo CD Application or Flux object deploys, or what is built by itself. */
export interface App {
  /** `Application argocd/shop`. */
  readonly name: string
  readonly sources: readonly Source[]
  /** Of objects that name none. */
  readonly namespace: string | undefined
  /** The name or URL of a cluster. Undefined for the cluster that holds the declaration itself. */
  readonly destination: string | undefined
  /** What the tool does to each object after the build, such as Flux's substitutions. */
  readonly postBuild?: ((object: Rendered) => Rendered) | undefined
}
