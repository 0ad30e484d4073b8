import { z } from 'zod'
import { flag, list, mapping, strings, text } from '../declaration.js'

const helm = z.object({
  releaseName: text,
  namespace: text,
  valueFiles: list(z.string()),
  ignoreMissingValueFiles: flag,
  values: text,
  valuesObject: mapping.nullish(),
  parameters: list(z.object({ name: z.string(), value: text, forceString: flag })),
  fileParameters: list(z.object({ name: z.string(), path: z.string() })),
  kubeVersion: text,
  apiVersions: list(z.string()),
})

const kustomize = z.object({
  namespace: text,
  namePrefix: text,
  nameSuffix: text,
  images: list(z.string()),
  replicas: list(z.object({ name: z.string(), count: z.coerce.number().int() })),
  patches: list(mapping),
  components: list(z.string()),
  ignoreMissingComponents: flag,
  commonLabels: strings.nullish(),
  labelWithoutSelector: flag,
  labelIncludeTemplates: flag,
  commonAnnotations: strings.nullish(),
  commonAnnotationsEnvsubst: flag,
})

const directory = z.object({ recurse: flag, include: text, exclude: text, disableExtensionFilter: flag })

/** The part of a source that `.argocd-source.yaml` can override. */
export const tools = z.object({
  helm: helm.nullish(),
  kustomize: kustomize.nullish(),
  directory: directory.nullish(),
  plugin: mapping.nullish(),
})

const source = tools.extend({ repoURL: z.string(), path: text, chart: text, targetRevision: text, ref: text })

export const applicationSpec = z.object({
  project: text,
  destination: z.object({ name: text, server: text, namespace: text }),
  source: source.nullish(),
  sources: list(source),
  sourceHydrator: z.object({ drySource: source }).nullish(),
})

export const NO_HELM_OPTIONS = helm.parse({})

export type ArgoSource = z.infer<typeof source>
export type ApplicationSpec = z.infer<typeof applicationSpec>
export type KustomizeOptions = z.infer<typeof kustomize>
export type DirectoryOptions = z.infer<typeof directory>
