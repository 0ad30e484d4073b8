import type { Rule } from '../model/rule.js'
import { exampleYaml } from './example-yaml.js'

/** The examples of a rule, as titled YAML, for the terminal and the reference alike. */
export function exampleBlocks(rule: Rule): { title: string; yaml: string }[] {
  const { given = [], bad, good } = rule.examples()
  return Object.entries({ Given: given, Bad: bad, Good: good })
    .filter(([, manifests]) => manifests.length > 0)
    .map(([title, manifests]) => ({ title, yaml: exampleYaml(manifests) }))
}

export const HARMS: Readonly<Record<Rule['harms'], string>> = {
  self: 'the object itself',
  balancer: 'whoever shares its load balancer',
  others: 'other objects',
}
