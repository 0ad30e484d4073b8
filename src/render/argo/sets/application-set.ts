import { z } from 'zod'
import { flag, list, mapping, parse, text, type Attempt } from '../../declaration.js'
import { parseYaml } from '../../declared-files.js'
import type { Deployed } from '../../deployer.js'
import type { Repository } from '../../repository.js'
import type { App, Mapping } from '../../sources.js'
import { readApplication } from '../application.js'
import { merged } from '../merge.js'
import { Generators, typeOf } from './generators.js'
import { Templating, type Parameters } from './templating.js'

const applicationSetSpec = z.object({
  generators: z.array(mapping),
  template: mapping,
  templatePatch: text,
  goTemplate: flag,
  goTemplateOptions: list(z.string()),
})

const withTemplate = z.object({ template: mapping.nullish() })
const named = z.object({ metadata: z.object({ name: z.string().min(1) }) })

/** A generator's template must have some fields, and leaves them empty to keep those of the set. */
function withoutEmpty(template: Mapping): Mapping {
  return Object.fromEntries(
    Object.entries(template).flatMap(([key, value]) => {
      const inner = mapping.safeParse(value).data
      const isEmpty = Array.isArray(value) ? value.length === 0 : value === '' || value === null
      return isEmpty ? [] : [[key, inner ? withoutEmpty(inner) : value]]
    }),
  )
}

export function readApplicationSet(object: Deployed, repository: Repository, attempt: Attempt): App[] {
  const spec = parse(applicationSetSpec, object.value['spec'], 'spec')
  const templating = new Templating(spec.goTemplate ?? false, spec.goTemplateOptions)
  const generators = new Generators(repository, templating)

  function generate(template: Mapping, parameters: Parameters): App[] {
    const patch = parseYaml('spec.templatePatch', templating.text(spec.templatePatch ?? '', parameters))
    const value = merged(templating.mapping(template, parameters), parse(mapping, patch ?? {}, 'spec', 'templatePatch'))
    const { name } = parse(named, value, 'spec', 'template').metadata
    return readApplication(
      { name, namespace: object.namespace, value, locate: steps => object.locate(['spec', 'template', ...steps]) },
      repository,
      attempt,
    )
  }

  return spec.generators.flatMap((generator, at) =>
    attempt(() => {
      const steps = ['spec', 'generators', at]
      const sets = generators.expand(generator, steps)
      const type = typeOf(generator) ?? ''
      const own = parse(withTemplate, generator[type], ...steps, type).template
      const template = merged(spec.template, withoutEmpty(own ?? {}))
      return sets.flatMap(parameters => attempt(() => generate(template, parameters)))
    }),
  )
}
