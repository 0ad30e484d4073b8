/** The fields that a Kustomization and a HelmRelease share. */
import { z } from 'zod'
import { isMapping } from '../../util/collections.js'
import { parse, strings, text, Unbuildable } from '../declaration.js'
import { folderAt, otherRepository } from '../declared-files.js'
import type { DeployContext } from '../deployer.js'
import type { Mapping } from '../sources.js'

const named = z.object({ name: z.string() })

export const commonSpec = z.object({
  targetNamespace: text,
  kubeConfig: z.object({ secretRef: named.nullish(), configMapRef: named.nullish() }).nullish(),
  commonMetadata: z.object({ labels: strings.nullish(), annotations: strings.nullish() }).nullish(),
})
type CommonSpec = z.infer<typeof commonSpec>

export const sourceReference = z.object({ kind: z.string(), name: z.string(), namespace: text })
export type SourceReference = z.infer<typeof sourceReference>

/** Another cluster is known only by the object that holds its kubeconfig. */
export function destinationOf({ kubeConfig }: CommonSpec, namespace: string): string | undefined {
  const reference = kubeConfig?.secretRef ?? kubeConfig?.configMapRef
  return reference ? `${namespace}/${reference.name}` : undefined
}

export function withCommonMetadata(object: Mapping, { commonMetadata }: CommonSpec): Mapping {
  const { metadata } = object
  if (!commonMetadata || !isMapping(metadata)) return object
  const maps = Object.entries(commonMetadata).flatMap(([field, added]): [string, unknown][] => {
    const own = metadata[field] ?? {}
    return added && isMapping(own) ? [[field, { ...own, ...added }]] : []
  })
  return { ...object, metadata: { ...metadata, ...Object.fromEntries(maps) } }
}

/** The spec of the source that an object in `namespace` refers to, if the repository has it. */
export function findSpec<Spec>(
  schema: z.ZodType<Spec>,
  reference: SourceReference,
  namespace: string,
  context: DeployContext,
): Spec | undefined {
  const source = context.find(reference.kind, reference.namespace ?? namespace, reference.name)
  return source && parse(schema, source.value['spec'], reference.kind, 'spec')
}

const gitRepository = z.object({ url: z.string() })

/** A folder of a source, which must be this repository. */
export function folderOf(reference: SourceReference, path: string, namespace: string, context: DeployContext): string {
  if (reference.kind !== 'GitRepository')
    throw new Unbuildable(
      'What Flux takes from a bucket or an artifact is not built. Run check --render on the files that it is made of.',
    )
  const url = findSpec(gitRepository, reference, namespace, context)?.url
  // Every repository has a root, so that path is no sign of this one. The source that bootstraps Flux is.
  if (url === undefined && /^[./]*$/.test(path) && reference.name !== 'flux-system') throw otherRepository()
  return folderAt(context.repository, url?.includes('${') ? undefined : url, path)
}
