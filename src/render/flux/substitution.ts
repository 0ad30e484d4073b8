import { z } from 'zod'
import { readDocuments } from '../../input/documents.js'
import { isMapping } from '../../util/collections.js'
import { list, text } from '../declaration.js'
import type { DeployContext } from '../deployer.js'
import type { Mapping } from '../sources.js'
import { envsubst, type Lookup } from './envsubst.js'
import { dataReference, isEncrypted, storedData } from './stored-data.js'

export const postBuild = z.object({
  substitute: z.record(z.string(), z.string().nullable()).nullish(),
  substituteFrom: list(dataReference),
  substituteStrategy: text,
})

const MARK = 'kustomize.toolkit.fluxcd.io/substitute'

/** Undefined where Flux substitutes nothing, which it does when it has no variables. */
export function variablesOf(
  { substitute, substituteFrom, substituteStrategy }: z.infer<typeof postBuild>,
  namespace: string,
  context: DeployContext,
): Lookup | undefined {
  // An optional object that is not in the repository may still be in the cluster.
  const stored = substituteFrom.map(reference => storedData(context, namespace, reference))
  const isComplete = stored.every(data => data?.isComplete)
  const variables = new Map(stored.flatMap(data => [...(data?.values ?? [])]))
  for (const [name, value] of Object.entries(substitute ?? {}))
    if (value !== null) variables.set(name, isEncrypted(value) ? undefined : value)
  if (isComplete && variables.size === 0 && substituteStrategy !== 'Always') return undefined
  return name => (variables.has(name) ? variables.get(name)?.replaceAll('\n', '') : isComplete ? '' : undefined)
}

/** The strings that go-yaml writes in quotes or as a block. It drops the author's quotes from all others. */
const NEEDS_QUOTES = /^([\s#,[\]{}&*!|>'"%@`]|[-?] |---|\.\.\.)|:( |$)| #|[\n\t]| $/

/** Flux substitutes in YAML text and parses it again, so an unquoted result can be a number, a list or null. */
function substituteScalar(written: string, lookup: Lookup): unknown {
  const result = envsubst(written, lookup)
  if (result === written || NEEDS_QUOTES.test(written)) return result
  const [parsed] = readDocuments('', `value: ${result}`)
  return parsed && 'value' in parsed && isMapping(parsed.value) ? parsed.value['value'] : result
}

function substituteAll(value: unknown, lookup: Lookup): unknown {
  if (typeof value === 'string') return value.includes('$') ? substituteScalar(value, lookup) : value
  if (Array.isArray(value)) return value.map(item => substituteAll(item, lookup))
  return isMapping(value) ? substituteMapping(value, lookup) : value
}

function substituteMapping(map: Mapping, lookup: Lookup): Mapping {
  return Object.fromEntries(
    Object.entries(map).map(([key, value]) => [envsubst(key, lookup), substituteAll(value, lookup)]),
  )
}

export function substituted(object: Mapping, lookup: Lookup): Mapping {
  const { labels, annotations } = isMapping(object['metadata']) ? object['metadata'] : {}
  const isDisabled = [labels, annotations].some(map => isMapping(map) && map[MARK] === 'disabled')
  return isDisabled ? object : substituteMapping(object, lookup)
}
