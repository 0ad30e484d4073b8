import { join, sep } from 'node:path'
import { perRecord } from '../../util/memo.js'
import { clip } from '../../util/text.js'
import { BuildError, type Workspace } from '../workspace.js'

const LONGEST_CAUSE = 300

const environmentOf = perRecord((workspace: Workspace) => {
  const empty = workspace.newFolder()
  return { HELM_PLUGINS: empty, KUBECONFIG: join(empty, 'none'), HELM_DEBUG: 'false' }
})

/** helm's complaint in one line. Of a chain of `include` calls, it keeps where it starts and how it ends. */
export function causeOf(complaint: string): string {
  const message = complaint
    .slice(Math.max(complaint.search(/^Error: /m), 0))
    .replace(/^(Error: |Use --debug flag.*|level=\w+ .*)/gm, '')
    .replace(/[^\s"']*ingress-guard-\w{6}[\\/]build-\w{6}[\\/]?/g, '')
    .replaceAll(process.cwd() + sep, '')
    .replace(/\s+/g, ' ')
    .trim()
  const start = /^(?:template: )?(\S+:\d+):? executing "/.exec(message)?.[1]
  const end = message
    .slice(message.lastIndexOf('" at <') + 2)
    .replace(/^at <(include|template) .*?>: (error calling include: )?(template: )?/, '')
  return clip(start ? `${start}: ${end}` : message, LONGEST_CAUSE).replace(/\.$/, '')
}

/** Runs helm with no plugins and no cluster. Each flag holds its value, and no operand can be taken for a flag. */
export async function runHelm(
  workspace: Workspace,
  command: 'template' | 'pull',
  flags: readonly string[],
  operands: readonly string[],
): Promise<string> {
  const args = [command, ...flags, '--', ...operands]
  if (args.some(arg => arg.includes('\0'))) throw new BuildError('a name or a parameter holds a NUL character')
  try {
    return await workspace.run('helm', args, environmentOf(workspace))
  } catch (error) {
    throw error instanceof BuildError && error.isFailure ? new BuildError(causeOf(error.message), true) : error
  }
}
