import { Option } from 'commander'
import { splitList } from '../toolkit/annotations/values.js'

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] | undefined): string[] {
  return [...(earlier ?? []), value]
}

/** The same, where each value may be a list with commas. */
export function collectList(text: string, earlier: readonly string[] | undefined): string[] {
  return [...(earlier ?? []), ...splitList(text)]
}

export function formatOption(names: readonly string[] = ['text', 'json']): Option {
  return new Option('--format <name>', 'the form of the output').choices(names).default('text')
}
