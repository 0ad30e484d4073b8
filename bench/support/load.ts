import { setTimeout as sleep } from 'node:timers/promises'
import type { Sample } from '../workload/reviews.js'
import { openConnection, post } from './connection.js'
import type { Server } from './servers.js'
import { cpuSeconds } from './usage.js'
import { assertVerdict } from './verdicts.js'

const CONNECTIONS = 16

export interface Timing {
  /** When the answer came, since the epoch. */
  readonly at: number
  readonly ms: number
}

/** Sends the samples round and round, and checks every answer. */
export function loadOn(server: Server, samples: readonly Sample[]) {
  const requests = samples.map(({ body }) => post(server, body))
  let sent = 0
  const ask = async connection => {
    const number = sent++ % samples.length
    assertVerdict(server.judge, samples[number], await connection.send(requests[number]))
  }

  return {
    /** As fast as the server answers. */
    async flatOut(seconds: number) {
      const connections = await Promise.all(Array.from({ length: CONNECTIONS }, () => openConnection(server)))
      const [sentBefore, cpuBefore, started] = [sent, cpuSeconds(server.pid), performance.now()]
      await Promise.all(
        connections.map(async connection => {
          while (performance.now() - started < seconds * 1000) await ask(connection)
          connection.close()
        }),
      )
      const count = sent - sentBefore
      return {
        perSecond: (1000 * count) / (performance.now() - started),
        cpuMicros: (1e6 * (cpuSeconds(server.pid) - cpuBefore)) / count,
      }
    },

    /** One review every `gapMs`, whether or not the last was answered, so that a stall hits all who would meet it. */
    async paced(gapMs: number, until: Promise<unknown>): Promise<Timing[]> {
      const all = await Promise.all(Array.from({ length: 4 * CONNECTIONS }, () => openConnection(server)))
      const [idle, timings, pending] = [[...all], [], []]
      const timed = async () => {
        const started = performance.now()
        while (idle.length === 0) await sleep(1)
        // In turn: a server closes a connection that is never used.
        const connection = idle.shift()
        await ask(connection)
        timings.push({ at: Date.now(), ms: performance.now() - started })
        idle.push(connection)
      }
      const timer = setInterval(() => pending.push(timed()), gapMs)
      await until.finally(() => clearInterval(timer))
      await Promise.all(pending)
      for (const connection of all) connection.close()
      return timings
    },
  }
}
