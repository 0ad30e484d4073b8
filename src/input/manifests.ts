import { z } from 'zod'
import { DecodeError, findResourceType } from '../model/decode/index.js'
import { fieldSteps } from '../model/field.js'
import type { Resource } from '../model/resources.js'
import { readPath, type TextFile } from './files.js'
import { InputError, type Position } from './input-error.js'
import { parseYaml, type YamlDocument } from './yaml.js'

export interface LocatedResource {
  readonly resource: Resource
  locate(field: string): Position
}

/** One bad document does not hide the others. */
export interface Manifests {
  readonly resources: LocatedResource[]
  readonly errors: InputError[]
}

const envelope = z.object({
  apiVersion: z.string().optional(),
  kind: z.string().optional(),
  items: z.unknown().optional(),
})
type Envelope = z.infer<typeof envelope>

const RETIRED_INGRESS_VERSIONS = new Set(['extensions/v1beta1', 'networking.k8s.io/v1beta1'])
const HOW_TO_UPGRADE =
  'Use networking.k8s.io/v1: give each path a pathType, write backends as service.name and service.port, ' +
  'and rename spec.backend to spec.defaultBackend.'

interface Context {
  readonly file: TextFile
  readonly document: YamlDocument
  readonly namespace: string
}

function* readObject(
  value: unknown,
  at: readonly string[],
  implied: Envelope,
  context: Context,
): Iterable<LocatedResource | InputError> {
  const locate = (field: string): Position => context.document.locate([...at, ...fieldSteps(field)])
  const errorAt = (field: string, cause: string): InputError =>
    new InputError(context.file.name, locate(field).line, cause)
  const { apiVersion = implied.apiVersion, kind = implied.kind, items } = envelope.safeParse(value).data ?? {}
  if (!apiVersion || !kind) {
    const looksMeant = !context.file.discovered || kind === 'Ingress' || kind === 'Service'
    if (looksMeant) yield errorAt('', `not a Kubernetes object: it has no ${kind ? 'apiVersion' : 'kind'}`)
    return
  }
  if (kind.endsWith('List') && Array.isArray(items)) {
    // The API leaves the type out of the items of a typed list.
    const ofItems = { apiVersion, kind: kind.slice(0, -'List'.length) }
    for (const [index, item] of items.entries())
      yield* readObject(item, [...at, 'items', String(index)], ofItems, context)
    return
  }
  if (kind === 'Ingress' && RETIRED_INGRESS_VERSIONS.has(apiVersion)) {
    yield errorAt('apiVersion', `${apiVersion} Ingresses were removed in Kubernetes 1.22. ${HOW_TO_UPGRADE}`)
    return
  }
  try {
    const resource = findResourceType(apiVersion, kind)?.decode(value, context.namespace)
    if (resource) yield { resource, locate }
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error
    yield errorAt(error.field, `${kind}: ${error.message}`)
  }
}

/** `namespace` is given to objects that name none. */
export function parseManifests(
  file: TextFile,
  namespace: string,
  into: Manifests = { resources: [], errors: [] },
): Manifests {
  for (const document of parseYaml(file.name, file.text)) {
    if (document instanceof InputError) into.errors.push(document)
    else if (document.value !== null) {
      for (const item of readObject(document.value, [], {}, { file, document, namespace })) {
        if (item instanceof InputError) into.errors.push(item)
        else into.resources.push(item)
      }
    }
  }
  return into
}

export async function readManifests(paths: readonly string[], namespace: string): Promise<Manifests> {
  const manifests: Manifests = { resources: [], errors: [] }
  for (const path of paths) {
    for await (const file of readPath(path)) {
      if (file instanceof InputError) manifests.errors.push(file)
      else parseManifests(file, namespace, manifests)
    }
  }
  return manifests
}
