import { Command } from 'commander'
import type { Catalogue } from '../../model/catalogue.js'
import type { Rule } from '../../model/rule.js'
import { nearest, quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'
import { loadPolicy } from '../cluster-source.js'
import { formatOption } from '../options.js'
import { exampleBlocks, HARMS, ruleSections } from '../rule-text.js'

export function findRule(id: string, { ruleById }: Catalogue): Rule {
  const rule = ruleById.get(id)
  if (rule) return rule
  const similar = nearest(id, ruleById.keys())
  throw new UsageError(
    `there is no rule ${quote(id)}. ${similar ? `Did you mean ${similar}?` : 'Run "ingress-guard rules" for the list.'}`,
  )
}

function listText(catalogue: Catalogue): string {
  const width = Math.max(...catalogue.rules.map(({ id }) => id.length))
  const line = ({ id, severity, summary }: Rule): string => `  ${id.padEnd(width)}  ${severity}  ${summary}\n`
  return ruleSections(catalogue)
    .map(({ title, rules }) => `${title}\n${rules.map(line).join('')}`)
    .join('\n')
}

function ruleText(rule: Rule): string {
  const examples = exampleBlocks(rule).map(({ title, yaml }) => `\n${title}:\n${yaml.replace(/^(?=.)/gm, '  ')}`)
  return `${rule.id} (${rule.severity})\n\n${rule.summary}\n${rule.why}\n\nHurts: ${HARMS[rule.harms]}\nSource: ${rule.source}\n${examples.join('')}`
}

function rulesJson(rules: readonly Rule[]): string {
  const described = rules.map(rule => {
    const { id, severity, harms, summary, why, source } = rule
    return { id, severity, harms, summary, why, source, examples: rule.examples() }
  })
  return `${JSON.stringify({ rules: described }, undefined, 2)}\n`
}

const EXAMPLES = `
Examples:
  ingress-guard rules
  ingress-guard rules duplicate-route
  ingress-guard rules --policy policy.yaml
  ingress-guard rules --format json`

export function rulesCommand(builtIn: Catalogue): Command {
  return new Command('rules')
    .description('List the rules, or show one with a bad and a good example')
    .argument('[id]', 'a rule id, such as duplicate-route')
    .option('--policy <file>', 'also list the custom rules of this policy')
    .addOption(formatOption())
    .addHelpText('after', EXAMPLES)
    .action(async (id: string | undefined, { format, policy }: { format: string; policy?: string }) => {
      const catalogue = builtIn.under(await loadPolicy({ policy }, builtIn))
      const rule = id === undefined ? undefined : findRule(id, catalogue)
      if (format === 'json') process.stdout.write(rulesJson(rule ? [rule] : catalogue.rules))
      else process.stdout.write(rule ? ruleText(rule) : listText(catalogue))
    })
}
