import { readdirSync, readFileSync } from 'node:fs'
import { setPriority } from 'node:os'

/** What a process uses, from Linux's /proc, so that every contestant is measured in the same way. */

// USER_HZ, which Linux fixes for all programs.
const TICKS_PER_SECOND = 100

/** User and system time of all threads. */
export function cpuSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND
}

/** Resident memory in MB: now, and the most that it has ever been. */
export function residentMb(pid: number): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8')
  const read = (name: string) => (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) * 1024) / 1e6
  return { now: read('VmRSS'), peak: read('VmHWM') }
}

/** For what would run on another machine: it gets the processor only when nobody else wants it. */
export function yieldProcessor(pid: number): void {
  for (const thread of readdirSync(`/proc/${pid}/task`)) setPriority(Number(thread), 19)
}
