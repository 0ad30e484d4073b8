import { destination, pino, type Logger } from 'pino'

/** JSON lines on standard output. The lines of one turn of the event loop share one write, after its answers. */
export function createLog(level: string): Logger {
  const output = destination({ sync: true })
  let lines = ''
  const flush = (): void => {
    if (lines) output.write(lines)
    lines = ''
  }
  process.once('exit', flush)
  const write = (line: string): void => {
    if (!lines) setImmediate(flush)
    lines += line
  }
  return pino({ level, base: undefined, formatters: { level: label => ({ level: label }) } }, { write })
}
