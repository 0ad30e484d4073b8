import { parse } from 'node:path'
import type { Command } from 'commander'

/** What the user typed. kubectl finds a plugin by the name of its file. */
export function invokedAs(): string {
  return parse(process.argv[1] ?? '').name === 'kubectl-ingress_guard' ? 'kubectl ingress-guard' : 'ingress-guard'
}

/** Makes the examples fit the way the program was started, and points from a usage error to the help. */
export function withHelp(command: Command): Command {
  const renamed = (help: string): string => help.replace(/(?<=^ {2}|\| )ingress-guard(?= )/gm, invokedAs())
  return command.showHelpAfterError('Add --help for the flags and examples.').configureOutput({
    writeOut: text => process.stdout.write(renamed(text)),
    writeErr: text => process.stderr.write(renamed(text)),
  })
}
