import type { Rule } from '../model/rule.js'
import { exampleYaml } from './example-yaml.js'

/** The examples of a rule, as titled YAML, for the terminal and the reference alike. */
export function exampleBlocks(rule: Rule): { title: string; yaml: string }[] {
  const { policy, given = [], bad, good } = rule.examples()
  return Object.entries({ Policy: policy ? [policy] : [], Given: given, Bad: bad, Good: good })
    .filter(([, documents]) => documents.length > 0)
    .map(([title, documents]) => ({ title, yaml: exampleYaml(documents) }))
}

export const HARMS: Readonly<Record<Rule['harms'], string>> = {
  self: 'the object itself',
  balancer: 'whoever shares its load balancer',
  others: 'other objects',
}
