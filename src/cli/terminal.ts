import { printable } from '../model/text.js'

/** A line for standard error. File names and causes quote users' text. */
export function complain(line: string): void {
  process.stderr.write(`${printable(line)}\n`)
}
