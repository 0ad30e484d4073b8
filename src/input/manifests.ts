import { variableUsesIn } from '../engine/variables.js'
import { groupOfApiVersion } from '../kinds/define.js'
import { DecodeError } from '../kinds/schema.js'
import type { Catalogue } from '../model/catalogue.js'
import { decodeUnchecked } from '../model/kind.js'
import { identityOf, keyOf, type Resource } from '../model/resource.js'
import { isMapping } from '../util/collections.js'
import { fieldSteps, valueAt } from '../util/field.js'
import { perRecord } from '../util/memo.js'
import { pipedOrigins } from './chart-origins.js'
import { readDocuments, type Locate } from './documents.js'
import { normalText, NOT_UTF8 } from './encoding.js'
import { listFiles, readListed, STDIN, type TextFile } from './files.js'
import { InputError, type Position } from './input-error.js'
import { refuseFieldMistakes, reviewedKindsLike, typeMistake } from './mistakes.js'
import { unfilledField } from './unfilled.js'

export interface LocatedResource {
  readonly resource: Resource
  locate(field: string): Position
}

/** An object of a kind that no rule reads. */
export interface OtherObject {
  readonly group: string
  readonly kind: string
  readonly locate: Locate
}

/** One bad document does not hide the others. */
export interface Manifests {
  readonly resources: LocatedResource[]
  readonly others: OtherObject[]
  readonly errors: InputError[]
}

/** How to read manifests. */
export interface Reading {
  readonly catalogue: Catalogue
  /** For objects that name none. */
  readonly namespace: string
}

interface Context extends Reading {
  /** Other YAML may lie beside it, so a document without a kind is no error. */
  readonly discovered: boolean
  readonly locate: Locate
  /** How many objects have had each generateName. */
  readonly generated: Map<string, number>
}

const kindPatterns = perRecord(({ kinds }: Catalogue) => {
  const name = `["']?(?:(?:${kinds.map(({ kind }) => kind).join('|')})(?:List)?|List)\\b`
  return {
    inFlow: new RegExp(`(?:"kind"|[{,] ?kind) ?: *${name}`, 'i'),
    inBlock: new RegExp(`^( *)kind *:[ \\t\\u00A0]*${name}`, 'gim'),
  }
})

/** Whether text that cannot be parsed is meant as an object that we read. A nested `kind` only refers to one. */
export function holdsKnownKind(text: string, catalogue: Catalogue): boolean {
  const { inFlow, inBlock } = kindPatterns(catalogue)
  const topIndent = /^( *)\w/m.exec(text)?.[1]
  for (const [, indent] of text.matchAll(inBlock)) if (!indent || indent === topIndent) return true
  return /^\s*\{(?!\{)/.test(text) && inFlow.test(text)
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined
}

/** The API server gives each such object a name of its own. */
function withOwnName(resource: Resource, generated: Map<string, number>): Resource {
  const count = (generated.get(identityOf(resource)) ?? 0) + 1
  generated.set(identityOf(resource), count)
  const name = count === 1 ? resource.name : `${resource.name}(${count})`
  return { ...resource, name, key: keyOf(resource.namespace, name) }
}

/** Made apart from the parsed values, so that it does not keep them in memory. */
function locateBelow(locate: Locate, at: readonly string[]): LocatedResource['locate'] {
  return field => locate([...at, ...fieldSteps(field)])
}

function* readObject(
  value: unknown,
  at: readonly string[],
  implied: { readonly apiVersion?: string; readonly kind?: string },
  context: Context,
): Iterable<LocatedResource | OtherObject | InputError> {
  const { catalogue } = context
  const seemsReviewed = (name: unknown): boolean => reviewedKindsLike(name, catalogue).length > 0
  const locate = locateBelow(context.locate, at)
  const errorAt = (field: string, cause: string): InputError => {
    const { file, line } = locate(field)
    return new InputError(file, line, cause)
  }
  const object = isMapping(value) ? value : {}
  const apiVersion = textOf(object.apiVersion) ?? implied.apiVersion
  const kind = textOf(object.kind) ?? implied.kind
  if (!apiVersion || !kind) {
    const inArray =
      Array.isArray(value) &&
      value.some(item => isMapping(item) && item.apiVersion && item.metadata && seemsReviewed(item.kind))
    if (inArray) yield errorAt('', 'kubectl does not read a bare list of objects; put them in the items of a v1 List')
    else if (!context.discovered || seemsReviewed(kind ?? object.Kind))
      yield errorAt('', `not a Kubernetes object: it has no ${kind ? 'apiVersion' : 'kind'}`)
    return
  }
  // kubectl takes anything with items for a list, and the API leaves the type out of the items of a typed one.
  if (Array.isArray(object.items)) {
    const ofItems = { apiVersion, kind: kind.replace(/List$/, '') }
    for (const [index, item] of object.items.entries())
      if (item !== null) yield* readObject(item, [...at, 'items', String(index)], ofItems, context)
    return
  }
  const mistake =
    object.items && (kind === 'List' || catalogue.reviewedKinds.some(listed => kind === `${listed.kind}List`))
      ? { field: 'items', cause: `${kind}: items: expected a list` }
      : typeMistake(apiVersion, kind, catalogue)
  const type = catalogue.findKind(groupOfApiVersion(apiVersion), kind)
  if (mistake) yield errorAt(mistake.field, mistake.cause)
  else if (!type) yield { group: groupOfApiVersion(apiVersion), kind, locate: context.locate }
  if (mistake || !type) return
  try {
    refuseFieldMistakes(type, object)
    const decoded = catalogue.completed(decodeUnchecked(type, object, context.namespace), object)
    const variables = catalogue.isReviewed(decoded) ? variableUsesIn(object) : []
    const resource = variables.length > 0 ? { ...decoded, variables } : decoded
    const isNamed = isMapping(object.metadata) && object.metadata.name
    yield { resource: isNamed ? resource : withOwnName(resource, context.generated), locate }
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error
    const { field, message } = error
    const bad = { field, value: valueAt(object, fieldSteps(field)), position: locate(field) }
    yield unfilledField(bad, type, object.metadata, context.namespace) ?? errorAt(field, `${kind}: ${message}`)
  }
}

export function noManifests(): Manifests {
  return { resources: [], others: [], errors: [] }
}

/** Adds what one parsed document holds. */
export function readDocument(value: unknown, context: Context, into: Manifests): void {
  for (const item of readObject(value, [], {}, context)) {
    if (item instanceof InputError) into.errors.push(item)
    else if ('resource' in item) into.resources.push(item)
    else into.others.push(item)
  }
}

export function parseManifests(
  file: TextFile,
  reading: Reading,
  into = noManifests(),
  generated = new Map<string, number>(),
): Manifests {
  const matters = (text: string): boolean => !file.discovered || holdsKnownKind(text, reading.catalogue)
  if (file.garbledLine && matters(file.text)) into.errors.push(new InputError(file.name, file.garbledLine, NOT_UTF8))
  const inChart = file.name === STDIN ? pipedOrigins() : undefined
  for (const document of readDocuments(file.name, normalText(file.text))) {
    if ('error' in document) {
      if (matters(document.text)) into.errors.push(document.error)
      continue
    }
    const locate = inChart?.(document.text) ?? document.locate
    readDocument(document.value, { ...reading, discovered: file.discovered, locate, generated }, into)
  }
  return into
}

/** Every document that cannot be read is an error, a template too. */
export async function readManifests(paths: readonly string[], reading: Reading): Promise<Manifests> {
  const { files, errors } = listFiles(paths)
  const manifests: Manifests = { resources: [], others: [], errors }
  const generated = new Map<string, number>()
  for (const listed of files) {
    const file = await readListed(listed)
    if (file instanceof InputError) errors.push(file)
    else parseManifests(file, reading, manifests, generated)
  }
  return manifests
}
