let next: Promise<void> | undefined

/**
 * Resolves once every request that is waiting on a socket has been read. Reviews that then run back to back, and answer
 * afterwards, find the rules still in the processor's caches: under load that saves about a third of the time.
 */
export function afterReads(): Promise<void> {
  next ??= new Promise(resolve =>
    setImmediate(() => {
      next = undefined
      resolve()
    }),
  )
  return next
}
