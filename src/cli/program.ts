import { readFileSync } from 'node:fs'
import { Command, CommanderError } from 'commander'
import { z } from 'zod'
import { InputError } from '../input/input-error.js'
import { ClusterError } from '../kube/credentials.js'
import { auditCommand } from './audit.js'
import { checkCommand } from './check.js'
import { EXIT, UsageError } from './exit.js'
import { doctorCommand } from './doctor.js'
import { explainCommand } from './explain.js'
import { rulesCommand } from './rules.js'
import { serveCommand } from './serve.js'
import { complain } from './terminal.js'

function version(): string {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8')
  return z.object({ version: z.string() }).parse(JSON.parse(manifest)).version
}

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

export function buildProgram(): Command {
  const program = new Command('ingress-guard')
    .description('Refuses Ingresses and Services that cannot work, and says how to mend them.')
    .version(version())
    .exitOverride()
  for (const command of [
    serveCommand(),
    checkCommand(),
    auditCommand(),
    explainCommand(),
    rulesCommand(),
    doctorCommand(),
  ])
    program.addCommand(command.exitOverride())
  return program
}
