import { z } from 'zod'
import { labelSelector, unmetRequirements } from '../../../toolkit/label-selector.js'
import { list, malformed, mapping, parse, text, Unbuildable } from '../../declaration.js'
import { parseYaml } from '../../declared-files.js'
import type { Repository } from '../../repository.js'
import type { Mapping } from '../../sources.js'
import { merged } from '../merge.js'
import { gitGenerator, gitParameters } from './git-generator.js'
import { flattened, type Parameters, type Templating } from './templating.js'

const MAX_APPLICATIONS = 2000
/** A matrix or merge may hold another, but that one may not. */
const MAX_NESTING = 2
const HOW = 'Pass the output of `argocd appset generate -o yaml` to check --render.'

const listGenerator = z.object({ elements: list(mapping), elementsYaml: text })
const matrixGenerator = z.object({ generators: z.tuple([mapping, mapping]) })
const mergeGenerator = z.object({ generators: z.array(mapping).min(2), mergeKeys: z.array(z.string()).min(1) })

type Steps = readonly PropertyKey[]

export function typeOf(generator: Mapping): string | undefined {
  return Object.keys(generator).find(key => key !== 'selector' && generator[key] !== null)
}

/** Expands the generators of one ApplicationSet. */
export class Generators {
  /** Counts inner generators too, since a selector can throw away what they cost. */
  #work = 0

  constructor(
    private readonly repository: Repository,
    private readonly templating: Templating,
  ) {}

  /** `outer` is what the first generator of a matrix gave, for the second. */
  expand(generator: Mapping, steps: Steps, depth = 0, outer: Parameters = {}): Parameters[] {
    const written = parse(mapping.nullish(), generator['selector'], ...steps, 'selector')
    const selector = written && parse(labelSelector, this.templating.mapping(written, outer), ...steps, 'selector')
    const type = typeOf(generator)
    if (type === undefined || depth > MAX_NESTING)
      throw malformed('spec.generators', 'one is empty, or nested too deeply')
    const all = this.#ofType(type, generator[type], [...steps, type], depth, outer)
    this.#work += 1 + all.length
    if (all.length > MAX_APPLICATIONS || this.#work > 10 * MAX_APPLICATIONS)
      throw new Unbuildable(
        `An ApplicationSet is past the limit of ${MAX_APPLICATIONS} Applications per generator. ${HOW}`,
      )
    return selector ? all.filter(set => unmetRequirements(selector, new Map(flattened(set))).length === 0) : all
  }

  #ofType(type: string, options: unknown, steps: Steps, depth: number, outer: Parameters): Parameters[] {
    const inner = (generator: Mapping, at: number, given = outer): Parameters[] =>
      this.expand(generator, [...steps, 'generators', at], depth + 1, given)
    const filledIn = (fields: Mapping): Mapping =>
      Object.keys(outer).length > 0 ? this.templating.mapping(fields, outer) : fields
    switch (type) {
      case 'list': {
        const { elements, elementsYaml = '' } = parse(
          listGenerator,
          filledIn(parse(listGenerator, options, ...steps)),
          ...steps,
        )
        const more = parse(list(mapping), parseYaml('elementsYaml', elementsYaml), ...steps, 'elementsYaml')
        return [...elements, ...more].map(element => this.templating.parameters(element))
      }
      case 'git': {
        const { values, ...fields } = parse(gitGenerator, options, ...steps)
        const sets = gitParameters(parse(gitGenerator, filledIn(fields), ...steps), this.repository, this.templating)
        if (!values) return sets
        return sets.map(set => ({
          ...set,
          ...this.templating.parameters({ values: this.templating.mapping(values, merged(set, outer)) }),
        }))
      }
      case 'matrix': {
        const [first, second] = parse(matrixGenerator, options, ...steps).generators
        return inner(first, 0).flatMap(a => inner(second, 1, merged(a, outer)).map(b => merged(b, a)))
      }
      case 'merge': {
        const { generators, mergeKeys } = parse(mergeGenerator, options, ...steps)
        const keyOf = (set: Parameters): string => JSON.stringify(mergeKeys.map(key => set[key]))
        const [base = [], ...overrides] = generators.map((one, at) => inner(one, at))
        const byKey = overrides.map(sets => new Map(sets.map(set => [keyOf(set), set])))
        return base.map(set => byKey.reduce((result, sets) => merged(result, sets.get(keyOf(set)) ?? {}), set))
      }
      default:
        throw new Unbuildable(`The ${type} generator of an ApplicationSet needs more than this repository. ${HOW}`)
    }
  }
}
