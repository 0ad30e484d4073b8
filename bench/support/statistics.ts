export function percentile(values: readonly number[], share: number): number {
  if (values.length === 0) throw new Error('nothing was measured')
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))]
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5)
}

/** Gives every contestant one turn a round, so that a slow minute of the machine hits all alike. */
export async function interleaved<Result>(rounds: number, turns: Record<string, () => Promise<Result>>) {
  const names = Object.keys(turns)
  const results = Object.fromEntries(names.map(name => [name, [] as Result[]]))
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) results[name].push(await turns[name]())
  }
  return results
}
