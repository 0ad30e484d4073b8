import { Command, CommanderError } from 'commander'
import { InputError } from '../input/input-error.js'
import { ClusterError } from '../kube/credentials.js'
import type { Runtime } from '../server/runtime.js'
import { UsageError } from '../util/usage-error.js'
import { auditCommand } from './commands/audit.js'
import { checkCommand } from './commands/check.js'
import { diffCommand } from './commands/diff.js'
import { doctorCommand } from './commands/doctor.js'
import { explainCommand } from './commands/explain.js'
import { mapCommand } from './commands/map.js'
import { policyCommand } from './commands/policy.js'
import { rulesCommand } from './commands/rules.js'
import { serveCommand } from './commands/serve.js'
import { EXIT } from './exit.js'
import { easeFormatOption } from './format-option.js'
import { invokedAs, withHelp } from './help.js'
import { complain } from './terminal.js'
import { version } from './version.js'

function explainFailure(error: unknown): void {
  if (error instanceof AggregateError) error.errors.forEach(explainFailure)
  else if (error instanceof InputError) complain(error.message)
  else if (error instanceof UsageError || error instanceof ClusterError) complain(`error: ${error.message}`)
  else console.error('internal error:', error)
}

/** Turns what a command throws into a message and an exit status. Status 1 is kept for findings. */
export async function runGuarded(command: () => Promise<unknown>): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
  try {
    await command()
  } catch (error) {
    if (!(error instanceof CommanderError)) explainFailure(error)
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.unusable
  }
}

const EXAMPLES = `
Examples:
  ingress-guard check deploy/
  ingress-guard diff --base origin/main deploy/
  ingress-guard audit
  ingress-guard explain ingress/shop -n team-a
  ingress-guard rules duplicate-route
  ingress-guard help check`

export function buildProgram(runtime: Runtime): Command {
  const { catalogue } = runtime
  const program = withHelp(new Command(invokedAs()))
    .description('Refuses Ingresses, routes and Services that cannot work, and says how to mend them.')
    .version(version())
    .addHelpText('after', EXAMPLES)
    .exitOverride()
  for (const command of [
    serveCommand(runtime),
    checkCommand(catalogue),
    diffCommand(catalogue),
    auditCommand(catalogue),
    explainCommand(catalogue),
    mapCommand(catalogue),
    rulesCommand(catalogue),
    policyCommand(catalogue),
    doctorCommand(catalogue),
  ]) {
    easeFormatOption(command)
    program.addCommand(withHelp(command).exitOverride())
  }
  return program
}
