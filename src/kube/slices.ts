import { setImmediate as nextTurn } from 'node:timers/promises'

/** Lists, watches and publishing share the thread with reviews. Together they get one short slice of each turn. */

// About the longest that a review waits for them.
const SLICE_MS = 0.2
// While reviews fill the turns, the view must still keep up. It then gets this part of the time that they took.
const BUSY_SHARE = 0.25
const LONGEST_SLICE_MS = 1

let sliceEnd = 0
let nextSlice: Promise<void> | undefined

export function isSliceOver(): boolean {
  return performance.now() > sliceEnd
}

/** Resolves once the requests that are waiting have been served. */
export function giveWay(): Promise<void> {
  const since = performance.now()
  nextSlice ??= nextTurn().then(() => {
    const now = performance.now()
    nextSlice = undefined
    sliceEnd = now + Math.min(LONGEST_SLICE_MS, Math.max(SLICE_MS, BUSY_SHARE * (now - since)))
  })
  return nextSlice
}
