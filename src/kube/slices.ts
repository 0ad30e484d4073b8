import { setImmediate as nextTurn } from 'node:timers/promises'

/** Lists, watches and publishing share the thread with reviews. Together they get one short slice of each turn. */

// About the longest that a review waits for them.
const SLICE_MS = 0.2

let sliceEnd = 0
let nextSlice: Promise<void> | undefined

export function isSliceOver(): boolean {
  return performance.now() > sliceEnd
}

/** Resolves once the requests that are waiting have been served. */
export function giveWay(): Promise<void> {
  nextSlice ??= nextTurn().then(() => {
    nextSlice = undefined
    sliceEnd = performance.now() + SLICE_MS
  })
  return nextSlice
}
