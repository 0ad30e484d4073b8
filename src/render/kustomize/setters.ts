/** Whether a patch or a replacement applies to an object, and which fields it sets. */
import { RE2JS } from 're2js'
import { fieldsAt, textAt, valueAt } from '../../input/kustomization.js'
import { isMapping } from '../../util/collections.js'
import type { Mapping } from '../sources.js'
import { below, documentsOf, entries, type Located, type Settings } from './documents.js'

/** A value that is put at, or merged into, the field `at`. */
export interface Setter extends Located {
  readonly at: readonly string[]
  /** Of a JSON patch. In a list, `add` and `remove` move the items after them. */
  readonly op?: 'add' | 'replace' | 'remove'
}

/** A built object, with every name and namespace that it has had so far. */
export interface Subject {
  readonly value: Mapping
  readonly names: readonly string[]
  readonly namespaces: readonly string[]
}

function matchesAny(pattern: string | undefined, texts: readonly string[]): boolean {
  if (pattern === undefined) return true
  try {
    const compiled = RE2JS.compile(pattern)
    return texts.some(text => compiled.matches(text))
  } catch {
    return false
  }
}

/** Only `key=value` is judged. A patch that is wrongly taken to apply seldom holds the value that the object has. */
function mayHold(selector: string | undefined, map: unknown): boolean {
  return (selector ?? '').split(',').every(term => {
    const [, key, value] = /^\s*([\w./-]+)\s*==?\s*(\S*)\s*$/.exec(term) ?? []
    return key === undefined || (isMapping(map) && map[key] === value)
  })
}

function selects(target: unknown, { value, names, namespaces }: Subject): boolean {
  const [version = '', group = ''] = (textAt(value, 'apiVersion') ?? '').split('/').reverse()
  const texts = { kind: [textAt(value, 'kind') ?? ''], group: [group], version: [version], name: names }
  return (
    Object.entries({ ...texts, namespace: namespaces }).every(([key, own]) => matchesAny(textAt(target, key), own)) &&
    mayHold(textAt(target, 'labelSelector'), valueAt(value, 'metadata.labels')) &&
    mayHold(textAt(target, 'annotationSelector'), valueAt(value, 'metadata.annotations'))
  )
}

function isFor(patch: unknown, { value, names, namespaces }: Subject): boolean {
  return (
    textAt(patch, 'kind') === value['kind'] &&
    names.includes(textAt(patch, 'metadata.name') ?? '') &&
    namespaces.includes(textAt(patch, 'metadata.namespace') ?? 'default')
  )
}

function operations({ value, locate }: Located): Setter[] {
  return fieldsAt(value, '*').flatMap(({ steps, value: operation }) => {
    const [op, path = ''] = [textAt(operation, 'op'), textAt(operation, 'path')]
    if (op !== 'add' && op !== 'replace' && op !== 'remove') return []
    const at = path
      .split('/')
      .slice(1)
      .map(step => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    return { at, value: valueAt(operation, 'value'), locate: below(locate, [...steps, 'value']), op }
  })
}

/** The name in a patch only finds the object, unless the patch may rename it. */
function mergePatch({ value, locate }: Located, mayRename: boolean): Setter[] {
  const parts = (map: unknown, prefix: readonly string[], skipped: readonly string[]): Setter[] =>
    Object.entries(isMapping(map) ? map : {})
      .filter(([key]) => !skipped.includes(key))
      .map(([key, part]) => ({ at: [...prefix, key], value: part, locate: below(locate, [...prefix, key]) }))
  return [
    ...parts(value, [], ['apiVersion', 'kind', 'metadata']),
    ...parts(valueAt(value, 'metadata'), ['metadata'], mayRename ? ['namespace'] : ['name', 'namespace']),
  ]
}

export function patches(entry: Settings, patterns: readonly string[], subject: Subject): Setter[] {
  const target = valueAt(entry.fields, 'target')
  if (target && !selects(target, subject)) return []
  const mayRename = valueAt(entry.fields, 'options.allowNameChange') === true
  return patterns
    .flatMap(pattern => documentsOf(entry, pattern))
    .filter(({ value }) => Boolean(target) || isFor(value, subject))
    .flatMap(patch => (Array.isArray(patch.value) ? operations(patch) : mergePatch(patch, mayRename)))
}

export function copied(settings: Settings, pattern: string, fields: readonly string[]): Setter[] {
  return entries(settings, pattern).flatMap(({ fields: value, locate }) =>
    fields.map(field => ({ at: field.split('.'), value, locate })),
  )
}

/** The fields that a replacement's path finds, such as `spec.rules.*.host` or `spec.ports.[name=web].port`. */
function expand(value: unknown, path: readonly string[], at: readonly string[]): Omit<Setter, 'locate'>[] {
  const [step, ...rest] = path
  if (step === undefined) return [{ at, value }]
  if (isMapping(value)) return step in value ? expand(value[step], rest, [...at, step]) : []
  const [key = '', wanted] = step.split('=')
  return fieldsAt(value, '*')
    .filter(item => step === '*' || item.steps[0] === step || (wanted && String(valueAt(item.value, key)) === wanted))
    .flatMap(item => expand(item.value, rest, [...at, ...item.steps]))
}

export function targetsOf(replacement: Settings, subject: Subject): Settings[] {
  return entries(replacement, 'targets.*')
    .filter(({ fields }) => selects(valueAt(fields, 'select'), subject))
    .filter(({ fields }) => !fieldsAt(fields, 'reject.*').some(({ value }) => selects(value, subject)))
}

export function replaced(target: Settings, subject: Subject): Setter[] {
  return entries(target, 'fieldPaths.*').flatMap(({ fields, locate }) => {
    const path = [...String(fields).matchAll(/\[([^\]]*)\]|(?:\\\.|[^.])+/g)]
    const steps = path.map(([plain, bracketed]) => bracketed ?? plain.replaceAll('\\.', '.'))
    return expand(subject.value, steps, []).map(field => ({ ...field, locate: () => locate([]) }))
  })
}
