import { printable } from '../model/text.js'

let showsProgress = false

/** One line on a terminal that each call replaces. An empty text removes it. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || (!text && !showsProgress)) return
  process.stderr.write(`\r\u001b[K${text}`)
  showsProgress = text !== ''
}

/** A line for standard error. File names and causes quote users' text. */
export function complain(line: string): void {
  showProgress('')
  process.stderr.write(`${printable(line)}\n`)
}
