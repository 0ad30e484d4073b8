import { Command } from 'commander'
import { suggestOwnership } from '../../explain/ownership/suggest.js'
import type { Catalogue } from '../../model/catalogue.js'
import { counted } from '../../util/text.js'
import { loadSource, sourceOptions, type SourceOptions } from '../cluster-source.js'
import { formatSuggestion } from '../formats/suggested-policy.js'
import { withHelp } from '../help.js'
import { reportFailures } from '../reporting.js'
import { complain } from '../terminal.js'

async function suggest(options: SourceOptions, catalogue: Catalogue): Promise<void> {
  const { store } = await loadSource(options, catalogue)
  const suggestion = suggestOwnership(store)
  process.stdout.write(formatSuggestion(suggestion))
  reportFailures(suggestion.failures)
  const { length } = suggestion.conflicts
  if (length > 0) complain(`Marked ${counted(length, 'conflict')} in the policy's comments.`)
}

const EXAMPLES = `
Examples:
  ingress-guard policy suggest > policy.yaml
  ingress-guard policy suggest --state cluster-dump.yaml`

export function policyCommand(catalogue: Catalogue): Command {
  const command = new Command('suggest')
    .description('Print who uses which hosts, paths and ALB groups today, as a starting policy')
    .addHelpText('after', EXAMPLES)
    .action((options: SourceOptions) => suggest(options, catalogue))
  for (const option of sourceOptions())
    if (['state', 'kubeconfig', 'context'].includes(option.name())) command.addOption(option)
  return new Command('policy')
    .description('Write a starting policy from what a cluster has now')
    .addHelpText('after', EXAMPLES)
    .addCommand(withHelp(command).exitOverride())
}
