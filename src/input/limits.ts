import { getHeapStatistics } from 'node:v8'

export const MIB = 2 ** 20
const HEAP = getHeapStatistics().heap_size_limit

export const MAX_FILE_BYTES = Math.min(256, Math.floor(HEAP / 6 / MIB)) * MIB
export const MAX_DEPTH = 200
/** How many values aliases may add to one file. kubectl gives up at about the same size. */
export const MAX_ALIASED_VALUES = 400_000

// The heap limit includes the young generation, which holds nothing for long.
const RESERVE = 80 * MIB

/** Node aborts without a word about the file when its heap is full, so reading stops a little earlier. */
export function isMemoryShort(): boolean {
  return getHeapStatistics().used_heap_size > Math.max(HEAP - RESERVE, HEAP / 2)
}

export const HOW_TO_SHRINK = 'split the file, or raise --max-old-space-size in NODE_OPTIONS'
