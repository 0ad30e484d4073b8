import { Option } from 'commander'

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] | undefined): string[] {
  return [...(earlier ?? []), value]
}

export function formatOption(names: readonly string[] = ['text', 'json']): Option {
  return new Option('--format <name>', 'the form of the output').choices(names).default('text')
}
