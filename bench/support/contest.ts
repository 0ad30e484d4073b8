import type { Sample } from '../workload/reviews.js'
import { loadOn } from './load.js'
import type { Server } from './servers.js'
import type { Stage } from './stage.js'
import { interleaved, median } from './statistics.js'

/** How many different reviews a server gets. */
export const SAMPLES = 5000
// V8 optimises the rules of the rarer controllers only after some ten thousand reviews.
export const WARM_UP_ROUNDS = 5

/** The medians of each server under its samples, flat out. */
export async function contest(
  stage: Stage,
  entrants: Record<string, readonly [Server, readonly Sample[]]>,
  warmUpRounds = WARM_UP_ROUNDS,
) {
  const turns = Object.fromEntries(
    Object.entries(entrants).map(([name, [server, samples]]) => {
      const load = loadOn(server, samples)
      return [name, () => load.flatOut(stage.roundSeconds)]
    }),
  )
  await interleaved(warmUpRounds, turns)
  const results = Object.entries(await interleaved(stage.rounds, turns))
  return Object.fromEntries(
    results.map(([name, rounds]) => [
      name,
      {
        perSecond: median(rounds.map(({ perSecond }) => perSecond)),
        cpuMicros: median(rounds.map(({ cpuMicros }) => cpuMicros)),
      },
    ]),
  )
}
