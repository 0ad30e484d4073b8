import { inert } from './formats/escape.js'

/** NO_COLOR outranks FORCE_COLOR, which outranks what the output is. */
export function wantsColour(isTerminal: boolean, { NO_COLOR, FORCE_COLOR, TERM }: NodeJS.ProcessEnv): boolean {
  if (NO_COLOR) return false
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false'
  return isTerminal && TERM !== 'dumb'
}

let showsProgress = false

const QUIET_SECONDS = 1
const REDRAW_SECONDS = 0.1
let nextRedraw = QUIET_SECONDS

/** One line on a terminal that each call replaces, once the run is a long one. An empty text removes it. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || process.env['TERM'] === 'dumb') return
  if (text ? process.uptime() < nextRedraw : !showsProgress) return
  process.stderr.write(`\r\u001b[K${text}`)
  showsProgress = text !== ''
  nextRedraw = process.uptime() + REDRAW_SECONDS
}

/** A line for standard error. File names and causes quote users' text. */
export function complain(line: string): void {
  showProgress('')
  process.stderr.write(`${inert(line)}\n`)
}
