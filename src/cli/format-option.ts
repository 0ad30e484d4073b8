import { InvalidArgumentError, Option, type Command } from 'commander'
import { listOf, nearest } from '../util/text.js'

const OTHER_NAMES = new Map([
  ['yaml', 'json'],
  ['wide', 'text'],
  ['table', 'text'],
  ['md', 'markdown'],
  ['xml', 'junit'],
  ['github-actions', 'github'],
])

function chooseFrom(names: readonly string[]): (name: string) => string {
  return name => {
    if (names.includes(name)) return name
    const similar = nearest(OTHER_NAMES.get(name) ?? name, names)
    throw new InvalidArgumentError(`Use ${listOf(names, 'or')}.${similar ? ` Did you mean ${similar}?` : ''}`)
  }
}

/** If the command has `--format`, it suggests a name for a wrong one, and takes kubectl's spelling too. */
export function easeFormatOption(command: Command): void {
  const format = command.options.find(({ long }) => long === '--format')
  if (!format?.argChoices) return
  const choose = chooseFrom(format.argChoices)
  format.argParser(choose)
  command
    .addOption(new Option('-o, --output <name>', 'the same as --format').argParser(choose))
    .on('option:output', (name: string) => command.setOptionValue('format', name))
}
